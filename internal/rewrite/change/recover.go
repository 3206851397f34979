package change

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/git"
)

// Recover is how a command that only reads begins. It waits for a write that is
// under way, and deals with one that was killed as [Lock] does.
func Recover(ctx context.Context, root string, say func(note string)) error {
	if !hasJournal(root) {
		return nil
	}
	unlock, err := Lock(ctx, root, say)
	if err != nil {
		return err
	}
	unlock()
	return nil
}

func hasJournal(root string) bool {
	_, err := os.Lstat(filepath.Join(root, journalName))
	return err == nil
}

// recoverLocked finishes or undoes the write of a command that was killed, and returns a note that says which.
func recoverLocked(ctx context.Context, dir string) (string, error) {
	// One that came with a checkout is not ours, and must not decide what a check sees.
	if _, err := git.Run(ctx, dir, "cat-file", "-e", "HEAD:./"+journalName); err == nil {
		return "", errors.New("it was committed; look over the files that it lists, and delete it")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()

	j, done, err := readJournal(root)
	if err != nil {
		return "", err
	}
	const lead = "an earlier command was killed while it wrote; "
	if done {
		return lead + "its change is now finished", j.finish(root)
	}
	changedSince, err := j.undo(root)
	note := lead + "its change is now undone"
	if len(changedSince) > 0 {
		note += ", except in " + suggest.Join(changedSince, "and") + ", which something else has changed since"
	}
	return note, err
}

var errNotJournal = errors.New("this adrvet cannot read it; look over the files that it lists, and delete it")

// readJournal also reports whether every file was put in place.
func readJournal(root *os.Root) (j *journal, done bool, err error) {
	if info, err := root.Lstat(journalName); err != nil || !info.Mode().IsRegular() {
		return nil, false, errNotJournal
	}
	data, err := root.ReadFile(journalName)
	if err != nil {
		return nil, false, err
	}
	j = &journal{}
	line, rest, isWhole := bytes.Cut(data, []byte("\n"))
	if !isWhole {
		return j, false, nil // the kill came before anything else was written
	}
	if json.Unmarshal(line, j) != nil || !j.isValid() {
		return nil, false, errNotJournal
	}
	return j, string(rest) == doneMark, nil
}

// isValid reports whether a commit could have written the journal.
func (j *journal) isValid() bool {
	mayWrite := func(name string) bool { return fs.ValidPath(name) && !belongsToGit(name) }
	for _, s := range j.Steps {
		badSource := s.Source != "" && !mayWrite(s.Source)
		if badSource || !mayWrite(s.Target) {
			return false
		}
	}
	for _, folder := range j.Folders {
		if !mayWrite(folder) {
			return false
		}
	}
	return j.Version == journalVersion && !strings.ContainsAny(j.ID, `/\`)
}

func recoveryFailed(err error) error {
	return fmt.Errorf("%s tells of a write that was cut short, and that cannot be undone: %w", journalName, err)
}
