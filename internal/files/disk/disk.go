// Package disk reads a repository's files, within limits and without leaving it.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"unicode"
	"unsafe"

	"github.com/adrvet/adrvet/records/source"
)

// Limits on what is read, far above real use.
const (
	MaxConfig = 1 << 20
	MaxRecord = 8 << 20
	MaxSource = 16 << 20
)

// ErrNotText is the error for a file that no rule would read, such as an image.
var ErrNotText = errors.New("not a text file")

var (
	errNoMark   = errors.New("it looks like UTF-16 with no byte-order mark; save it as UTF-8, or with the mark")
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
	raw, err := os.ReadFile(name)
	if err != nil {
		return nil, Cause(err)
	}
	if err := CheckText(raw); errors.Is(err, errNoMark) {
		return nil, err
	}
	// Nothing else holds raw. Not to copy it saves a tenth of the import graph's cost.
	return source.DecodeString(path, unsafe.String(unsafe.SliceData(raw), len(raw))), nil
}

// CheckText returns why a file that opens with these bytes cannot be read as text, or else nil.
// As for git, a NUL makes a file binary, unless it is a stray one, as in a string of a program.
// UTF-16 with no mark must not be passed over as an image is.
// It has a NUL for each ASCII character and, unlike a binary format, never a run of them.
func CheckText(head []byte) error {
	const sample = 8000
	head = head[:min(len(head), sample)]
	nuls := bytes.Count(head, []byte{0})
	switch {
	case nuls == 0 || source.Wide(head) || hasFewControls(head):
		return nil
	case nuls > max(len(head)/10, 4) && !bytes.Contains(head, []byte{0, 0, 0}):
		return errNoMark
	}
	return ErrNotText
}

// hasFewControls tells a text from a binary format, in which a tenth of the bytes or more are control characters.
func hasFewControls(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < ' ' && !unicode.IsSpace(rune(b)) {
			controls++
		}
	}
	return controls*50 < len(head)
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
