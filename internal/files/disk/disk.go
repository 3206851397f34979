// Package disk reads a repository's files, within limits and without leaving it.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/adrvet/adrvet/records/source"
)

// Limits on what is read, far above real use.
const (
	MaxConfig = 1 << 20
	MaxRecord = 8 << 20
	MaxSource = 16 << 20
)

var (
	errOutside  = errors.New("a symbolic link leads out of the repository")
	errDangling = errors.New("a symbolic link leads nowhere")
)

// Read reads the regular file at path below root, following only those links
// that stay below root. Its errors do not repeat the path.
func Read(root, path string, limit int64) (*source.File, error) {
	name, info, err := stat(root, filepath.Join(root, filepath.FromSlash(path)))
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, TooLarge(limit)
	}
	raw := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(raw)
	raw.Reset()
	raw.Grow(int(info.Size()) + bytes.MinRead)
	if err := readInto(raw, name); err != nil {
		return nil, Cause(err)
	}
	return source.Decode(path, raw.Bytes()), nil
}

// scratch holds a file's bytes until they are decoded, so that only its text takes new memory.
var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func readInto(buffer *bytes.Buffer, name string) error {
	// A regular file never blocks. Saying so spares the system calls with which os finds that out.
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = buffer.ReadFrom(f)
	return err
}

// stat describes a file or, if it is a link, its target, whose name it returns.
func stat(root, name string) (string, fs.FileInfo, error) {
	info, err := os.Lstat(name)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return name, info, err
	}
	target, err := Resolve(root, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, errDangling
	}
	if err != nil {
		return "", nil, err
	}
	info, err = os.Stat(target)
	return target, info, err
}

// Resolve follows the links in name, and fails if they lead out of root.
func Resolve(root, name string) (string, error) {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return "", err
	}
	if rel, err := filepath.Rel(root, target); err != nil || !filepath.IsLocal(rel) {
		return "", errOutside
	}
	return target, nil
}

// IsLink reports whether the file at path below root is a symbolic link.
func IsLink(root, path string) bool {
	info, err := os.Lstat(filepath.Join(root, filepath.FromSlash(path)))
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// TooLarge returns the error for a file past a limit.
func TooLarge(limit int64) error {
	return fmt.Errorf("larger than the limit of %d MiB", limit>>20)
}

// Cause strips the operation and the absolute path from a file error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
