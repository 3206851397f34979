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
)

// Commits returns the commit that each name stands for, or "", in one process.
func Commits(ctx context.Context, dir string, names ...string) ([]string, error) {
	var input strings.Builder
	for _, name := range names {
		input.WriteString(strings.ReplaceAll(name, "\n", " ") + "^{commit}\n")
	}
	out, err := pipe(ctx, dir, input.String(), "cat-file", "--batch-check=%(objectname)")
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

// Blobs reads any number of objects through one process. It is safe for concurrent use.
type Blobs struct {
	mu         sync.Mutex
	cmd        *exec.Cmd
	in         io.WriteCloser
	out        *bufio.Reader
	complaints strings.Builder
}

// OpenBlobs starts the process, which Close ends.
func OpenBlobs(ctx context.Context, dir string) (*Blobs, error) {
	cmd := Command(ctx, dir, "cat-file", "--batch=%(objectsize)")
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	b := &Blobs{cmd: cmd, in: in, out: bufio.NewReader(out)}
	cmd.Stderr = &b.complaints
	return b, cmd.Start()
}

// ErrTooLarge reports an object past the limit of a read.
var ErrTooLarge = errors.New("the object is too large")

// Read returns an object, unless it is missing or larger than limit.
func (b *Blobs) Read(id string, limit int64) ([]byte, error) {
	if strings.ContainsAny(id, "\r\n") {
		return nil, fmt.Errorf("git cannot be asked for %q", id)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, err := fmt.Fprintln(b.in, id); err != nil {
		return nil, err
	}
	header, err := b.out.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size int64
	if _, err := fmt.Sscanf(header, "%d\n", &size); err != nil {
		return nil, fmt.Errorf("git has no object %s", id)
	}
	if size > limit {
		_, err := io.CopyN(io.Discard, b.out, size+1) // so that the next read starts at a header
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrTooLarge, id), err)
	}
	data := make([]byte, size+1) // a line end follows
	_, err = io.ReadFull(b.out, data)
	return data[:size], err
}

// Close ends the process.
func (b *Blobs) Close() error {
	if err := errors.Join(b.in.Close(), b.cmd.Wait()); err != nil {
		return failure("cat-file", b.complaints.String(), err)
	}
	return nil
}
