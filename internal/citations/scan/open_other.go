//go:build !linux

package scan

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// A file is read through package os.
type file struct {
	*os.File
	info os.FileInfo
}

type folder struct{}

func (folder) close() {}

func (folder) open(root, name string) (file, error) {
	name = filepath.Join(root, filepath.FromSlash(name))
	info, err := os.Lstat(name)
	if err != nil {
		return file{}, err
	}
	if !info.Mode().IsRegular() {
		return file{}, disk.ErrNotText
	}
	f, err := os.Open(name)
	return file{File: f, info: info}, err
}

func (f file) readAt(into []byte, offset int64) (int, error) {
	n, err := f.ReadAt(into, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func (f file) size() (int64, error) { return f.info.Size(), nil }

func (f file) close() { _ = f.Close() }
