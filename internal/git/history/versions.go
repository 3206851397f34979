package history

import (
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// Versions reads pages as they were before any commit, through one git process.
type Versions struct{ blobs *git.Blobs }

// Versions starts the process, which [Versions.Close] ends.
func (h *History) Versions() (*Versions, error) {
	blobs, err := git.OpenBlobs(h.ctx, h.repo.Root)
	return &Versions{blobs: blobs}, err
}

// Before returns a file as a commit found it, or nil if there was none that can be read.
func (v *Versions) Before(c *Commit, path string) *source.File {
	if path == "" || strings.Contains(path, "\n") {
		return nil
	}
	data, err := v.blobs.Read(c.Parent()+":./"+path, disk.MaxRecord)
	if err != nil {
		return nil // if git itself failed, Close says so
	}
	return source.Decode(path, data)
}

// Close ends the process.
func (v *Versions) Close() error { return v.blobs.Close() }
