package change

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"syscall"

	"github.com/adrvet/adrvet/internal/files/tree"
)

// journalName is the file, in the root, that exists only while a plan is being written.
var journalName = tree.Scratch("journal")

const journalVersion = 1

// A journal says what a write will do, before it does any of it. That is enough
// to undo it from any point, in the same process or after a kill. Its paths start
// at the root, and are free of links.
type journal struct {
	Version int      `json:"adrvet_journal"`
	ID      string   `json:"id"`      // in the names of its scratch files
	Folders []string `json:"folders"` // that it makes, parents first
	Steps   []step   `json:"steps"`
}

// doneMark follows the journal's JSON once every file is in place.
const doneMark = "done\n"

// A step puts one file in place.
type step struct {
	Source string `json:"source,omitempty"` // where it was; "" for a new file
	Target string `json:"target"`
	OldSum string `json:"old,omitempty"`
	NewSum string `json:"new"`
}

func (s step) moves() bool { return s.Source != "" && s.Source != s.Target }

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// staged names the file that holds a step's new text until it is put in place.
func (j *journal) staged(i int) string {
	return path.Join(path.Dir(j.Steps[i].Target), tree.Scratch(fmt.Sprintf("%s-%d-new", j.ID, i)))
}

// backup names the file that keeps a step's old text. With it, undoing needs no room on the disk.
func (j *journal) backup(i int) string {
	return path.Join(path.Dir(j.Steps[i].Source), tree.Scratch(fmt.Sprintf("%s-%d-old", j.ID, i)))
}

func (j *journal) encode() []byte {
	data, _ := json.Marshal(j) // strings and a number cannot fail
	return append(data, '\n')
}

// undo puts back each file that was replaced, and removes all that the write made.
// It returns the files that it left alone, since something else has changed them.
// It may be run again if it is cut short.
func (j *journal) undo(root *os.Root) (changedSince []string, err error) {
	for i, s := range j.Steps {
		changed, stepErr := j.undoStep(root, i)
		if changed {
			changedSince = append(changedSince, s.Target)
		}
		err = errors.Join(err, stepErr)
	}
	if err != nil {
		return changedSince, err // the backups stay, for another try
	}
	if err := j.removeScratch(root); err != nil {
		return changedSince, err
	}
	for _, folder := range slices.Backward(j.Folders) {
		if info, err := root.Lstat(folder); err == nil && info.IsDir() {
			_ = root.Remove(folder) // it stays if something else is in it now
		}
	}
	return changedSince, remove(root, journalName)
}

func (j *journal) undoStep(root *os.Root, i int) (changedSince bool, err error) {
	s := j.Steps[i]
	neverPlaced := exists(root, j.staged(i))
	if neverPlaced {
		return false, nil
	}
	now, err := root.ReadFile(s.Target)
	if err != nil && !isAbsent(err) {
		return false, err
	}
	isThere := err == nil
	isOurs := isThere && sum(now) == s.NewSum
	if isThere && !isOurs {
		return sum(now) != s.OldSum, nil
	}

	needsSource := isOurs && s.Source == s.Target
	if s.moves() {
		needsSource = !exists(root, s.Source)
	}
	if needsSource {
		if !exists(root, j.backup(i)) {
			return isOurs, nil // it was cleaned away, and the new text is better than none
		}
		if err := root.Rename(j.backup(i), s.Source); err != nil {
			return false, err
		}
	}
	if isOurs && s.Source != s.Target {
		return false, root.Remove(s.Target)
	}
	return false, nil
}

// finish removes what a completed write no longer needs.
func (j *journal) finish(root *os.Root) error {
	if err := j.removeScratch(root); err != nil {
		return err
	}
	return remove(root, journalName)
}

func (j *journal) removeScratch(root *os.Root) error {
	var err error
	for i, s := range j.Steps {
		err = errors.Join(err, remove(root, j.staged(i)))
		if s.Source != "" {
			err = errors.Join(err, remove(root, j.backup(i)))
		}
	}
	return err
}

func exists(root *os.Root, name string) bool {
	_, err := root.Lstat(name)
	return err == nil
}

// remove removes a file, if it is there.
func remove(root *os.Root, name string) error {
	if !exists(root, name) {
		return nil
	}
	return root.Remove(name)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
