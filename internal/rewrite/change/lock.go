package change

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/adrvet/adrvet/internal/git"
)

const patience = time.Minute

// Lock waits until no other adrvet is changing the repository at root. Take it
// before reading what a plan depends on. If an earlier write was killed, Lock
// finishes or undoes it, and says so unless say is nil.
func Lock(ctx context.Context, root string, say func(note string)) (unlock func(), err error) {
	unlock, err = acquire(ctx, root)
	if err != nil || !hasJournal(root) {
		return unlock, err
	}
	note, err := recoverLocked(context.WithoutCancel(ctx), root)
	if err != nil {
		unlock()
		return nil, recoveryFailed(err)
	}
	if say != nil {
		say(note)
	}
	return unlock, nil
}

// acquire takes a lock that ends with the process, so that a crash leaves none behind.
func acquire(ctx context.Context, root string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	root = git.MainFolder(root) // the work trees of one repository draw on the same numbers
	// Windows and some network file systems cannot lock a folder.
	fallback := filepath.Join(os.TempDir(), fmt.Sprintf("adrvet-%x.lock", sha256.Sum256([]byte(root))))
	for _, lock := range []*flock.Flock{flock.New(root, flock.SetFlag(os.O_RDONLY)), flock.New(fallback)} {
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
		switch {
		case err == nil:
			return func() { _ = lock.Unlock() }, nil // exiting releases it anyway
		case errors.Is(err, context.DeadlineExceeded):
			return nil, fmt.Errorf("another program has kept %s locked for a minute", root)
		case errors.Is(err, context.Canceled):
			return nil, err
		}
	}
	return nil, fmt.Errorf("cannot lock %s: %w", root, err)
}
