package git

import (
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/records/source"
)

// Commits returns the commit that each name stands for, or "", in one process.
func Commits(ctx context.Context, dir string, names ...string) ([]string, error) {
	var input strings.Builder
	for _, name := range names {
		input.WriteString(strings.ReplaceAll(name, "\n", " ") + "^{commit}\n")
	}
	out, _, err := pipe(ctx, dir, input.String(), "cat-file", "--batch-check=%(objectname)")
	if err != nil {
		return nil, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) < len(names) {
		return nil, errors.New("git cat-file: the answer was cut short")
	}
	for i, line := range lines {
		if strings.Contains(line, " ") { // "NAME missing"
			lines[i] = ""
		}
	}
	return lines[:len(names)], nil
}

// IsBlob reports whether id names a file with this text.
func IsBlob(id, text string) bool {
	hash := sha1.New()
	if len(id) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00%s", len(text), text) // a hash takes everything
	return hex.EncodeToString(hash.Sum(nil)) == id
}

// Objects reads any number of a repository's objects through one process. It is safe for concurrent use.
type Objects struct {
	ctx context.Context
	dir string

	mu         sync.Mutex
	cmd        *exec.Cmd // nil while no process runs
	in         io.WriteCloser
	out        *bufio.Reader
	complaints strings.Builder
}

// NewObjects returns the objects of the repository around dir. A read starts the process, and Close ends it.
func NewObjects(ctx context.Context, dir string) *Objects { return &Objects{ctx: ctx, dir: dir} }

func (o *Objects) start() (err error) {
	cmd := Command(o.ctx, o.dir, "cat-file", "--batch=%(objectsize)")
	if o.in, err = cmd.StdinPipe(); err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	o.out = bufio.NewReader(out)
	cmd.Stderr = &o.complaints
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd = cmd
	return nil
}

// ErrTooLarge reports an object past the limit of a read.
var ErrTooLarge = errors.New("the object is too large")

// Read returns an object, unless it is missing or larger than limit.
func (o *Objects) Read(id string, limit int64) ([]byte, error) {
	if strings.ContainsAny(id, "\r\n") {
		return nil, fmt.Errorf("git cannot be asked for %q", id)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cmd == nil {
		if err := o.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(o.in, id); err != nil {
		return nil, err
	}
	header, err := o.out.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size int64
	if _, err := fmt.Sscanf(header, "%d\n", &size); err != nil {
		return nil, fmt.Errorf("git has no object %s", id)
	}
	if size > limit {
		_, err := io.CopyN(io.Discard, o.out, size+1) // so that the next read starts at a header
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrTooLarge, id), err)
	}
	data := make([]byte, size+1) // a line end follows
	_, err = io.ReadFull(o.out, data)
	return data[:size], err
}

// File returns a file as a revision has it, or as the index does if that is "". It is nil
// if there is none that can be read. If git itself failed, Close says so.
func (o *Objects) File(revision, path string, limit int64) *source.File {
	data, err := o.Read(revision+":./"+path, limit)
	if err != nil {
		return nil
	}
	return source.Decode(path, data)
}

// Close ends the process, until the next read.
func (o *Objects) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cmd == nil {
		return nil
	}
	err := errors.Join(o.in.Close(), o.cmd.Wait())
	o.cmd = nil
	if err != nil {
		return failure("cat-file", o.complaints.String(), err)
	}
	return nil
}

// A TreeEntry is what a commit holds at one path.
type TreeEntry struct {
	ID   string
	mode string
}

// IsFile reports whether the entry is a regular file, which may be executable.
func (e TreeEntry) IsFile() bool { return strings.HasPrefix(e.mode, "100") }

// IsLink reports whether the entry is a symbolic link.
func (e TreeEntry) IsLink() bool { return e.mode == "120000" }

// IsSubmodule reports whether the entry is a commit of another repository.
func (e TreeEntry) IsSubmodule() bool { return e.mode == "160000" }

// ListTree returns what a commit holds below a folder, by path. Given paths, it lists only those.
func ListTree(ctx context.Context, dir, commit string, paths ...string) (map[string]TreeEntry, error) {
	out, err := Run(ctx, dir, append([]string{"ls-tree", "-r", "-z", "--", commit}, paths...)...)
	lines := Fields(out)
	entries := make(map[string]TreeEntry, len(lines))
	for _, line := range lines {
		about, file, _ := strings.Cut(line, "\t") // "100644 blob ID\tPATH"
		mode, rest, _ := strings.Cut(about, " ")
		_, id, _ := strings.Cut(rest, " ")
		entries[file] = TreeEntry{ID: id, mode: mode}
	}
	return entries, err
}
