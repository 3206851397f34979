//go:build !unix

package scan

import (
	"errors"
	"io"
	"os"
)

type regular struct {
	file *os.File
	size int64
}

func openRegular(name string) (regular, error) {
	info, err := os.Lstat(name)
	if err != nil {
		return regular{}, err
	}
	if !info.Mode().IsRegular() {
		return regular{}, errNotText
	}
	file, err := os.Open(name)
	return regular{file, info.Size()}, err
}

func (f regular) read(into []byte) (int, error) {
	n, err := f.file.Read(into)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func (f regular) close() { _ = f.file.Close() }
