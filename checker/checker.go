// Package checker runs analyzers on a repository in any language, as "adrvet check" does.
package checker

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Repository is an unchanging view of a repository, and is safe for concurrent
// use. It reads each file at most once, so open it again to see a change on disk.
type Repository struct {
	snap *snapshot.Snapshot
}

// Open returns the repository that holds a folder. Its base is the default branch.
func Open(ctx context.Context, dir string) (*Repository, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	snap, err := snapshot.Open(ctx, tree.Root(dir), snapshot.Options{})
	if err != nil {
		return nil, err
	}
	return &Repository{snap}, nil
}

// With returns the repository as it would be if some files had other contents.
// The keys are slash paths from the root, and nil contents delete a file. Nothing
// is written, and what the change cannot affect is not read again.
func (r *Repository) With(files map[string][]byte) (*Repository, error) {
	overlay := snapshot.Overlay{}
	for path, contents := range files {
		if !fs.ValidPath(path) || path == "." {
			return nil, fmt.Errorf("%q is not a clean slash path from the root of the repository", path)
		}
		overlay[path] = bytes.Clone(contents)
	}
	return &Repository{r.snap.With(overlay)}, nil
}

// A Result is what a run found.
type Result struct {
	Findings []finding.Finding // by position, less those that are turned off, waived or in the baseline
	Notes    []string          // what was not checked
}

// Check runs analyzers, such as those of analyzers.All, on the whole repository.
func (r *Repository) Check(ctx context.Context, analyzers ...*analysis.Analyzer) (*Result, error) {
	if len(analyzers) == 0 {
		return nil, errors.New("no analyzers were given, so nothing would be checked")
	}
	if err := bind.Validate(analyzers); err != nil {
		return nil, err
	}
	res, err := check.Run(ctx, r.snap, check.Options{Rules: analyzers, Paths: r.snap.Files()})
	if err != nil {
		return nil, err
	}
	return &Result{Findings: res.Findings, Notes: res.Notes}, nil
}
