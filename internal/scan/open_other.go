//go:build !unix

package scan

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

type folder struct{}

type file struct {
	*os.File
	info os.FileInfo
}

func (folder) open(root, name string) (file, error) {
	name = filepath.Join(root, filepath.FromSlash(name))
	info, err := os.Lstat(name)
	if err != nil {
		return file{}, err
	}
	if !info.Mode().IsRegular() {
		return file{}, errNotText
	}
	f, err := os.Open(name)
	return file{f, info}, err
}

func (folder) close() {}

func (f file) read(into []byte) (int, error) {
	n, err := f.Read(into)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func (f file) size() (int64, error) { return f.info.Size(), nil }

func (f file) close() { _ = f.Close() }
