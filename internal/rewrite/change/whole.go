package change

// This file writes the files that are made whole, such as a baseline, a report or a tool's settings.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Rewriter returns a file's new bytes. A file that does not exist is given as an
// empty one. It must fail if it does not recognise the old text.
type Rewriter func(old *source.File) ([]byte, error)

// Rewrite creates a file or replaces all of it. It fails if the file is there and cannot be read.
func (p *Plan) Rewrite(path string, rewrite Rewriter) error {
	if _, err := p.resolve(path); err != nil {
		return err
	}
	old, err := p.read(path, math.MaxInt32)
	isNew := errors.Is(err, fs.ErrNotExist)
	if isNew {
		old = source.Decode(path, nil)
	} else if err != nil {
		return fmt.Errorf("%s was not overwritten, since it cannot be read: %w", path, err)
	}
	data, err := rewrite(old)
	if err != nil {
		return err
	}
	if isNew {
		return p.Create(path, data)
	}
	return p.replace(old, data)
}

// At returns an empty plan for the folder root, without listing its files.
func At(root string) *Plan {
	read := func(path string, limit int64) (*source.File, error) { return disk.Read(root, path, limit) }
	return New(records.Source{Root: root, Read: read})
}

// Save rewrites one file below root, for a caller that does not hold the [Lock].
func Save(ctx context.Context, root, path string, rewrite Rewriter, say func(note string)) error {
	unlock, err := Lock(ctx, root, say)
	if err != nil {
		return err
	}
	defer unlock()

	p := At(root)
	if err := p.Rewrite(path, rewrite); err != nil {
		return err
	}
	return p.Commit(ctx)
}
