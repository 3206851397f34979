package conform

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records/source"
)

const (
	stateDir       = ".adrvet"
	historyFile    = stateDir + "/conform.jsonl"
	lockFile       = stateDir + "/conform.lock"
	ignoreFile     = stateDir + "/.gitignore"
	historyVersion = 1
)

// An entry is one line of the history: one record in one run.
type entry struct {
	Version  int          `json:"version"`
	Time     time.Time    `json:"time"`
	Commit   string       `json:"commit,omitempty"`
	Record   string       `json:"record"` // its id, and its path if another has that id
	Outcome  Outcome      `json:"outcome"`
	Attempts int          `json:"attempts"`
	Action   Action       `json:"action,omitempty"`
	Issue    int          `json:"issue,omitempty"`
	Checks   []entryCheck `json:"checks"`
}

type entryCheck struct {
	Check   string  `json:"check"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Seconds float64 `json:"seconds"`
}

func newEntry(res *Result, when time.Time, commit string) entry {
	e := entry{
		Version:  historyVersion,
		Time:     when,
		Commit:   commit,
		Record:   res.key,
		Outcome:  res.Outcome,
		Attempts: res.Attempts,
		Action:   res.Action,
		Issue:    res.Issue,
	}
	for _, c := range res.Checks {
		e.Checks = append(e.Checks, entryCheck{Check: c.Name, Outcome: c.Outcome, Reason: c.Reason, Seconds: c.Seconds})
	}
	return e
}

// A history is the earlier runs in a repository. While it is open, no other run can start there.
type history struct {
	root     string
	lock     *flock.Flock
	last     map[string]entry // of each record
	damage   string           // says which lines were skipped, if any
	cutShort bool             // a run was killed in the middle of the last line
}

// openHistory locks and reads the history.
func openHistory(ctx context.Context, root string) (*history, error) {
	if err := makeStateDir(ctx, root); err != nil {
		return nil, err
	}
	h := &history{root: root, lock: flock.New(filepath.Join(root, lockFile)), last: map[string]entry{}}
	locked, err := h.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errors.New("another adrvet conform is running in this repository")
	}
	if err := h.read(); err != nil {
		return nil, errors.Join(err, h.close())
	}
	return h, nil
}

// makeStateDir makes the history's folder, and has git ignore it.
func makeStateDir(ctx context.Context, root string) error {
	// A link could lead a write out of the repository.
	const regular fs.FileMode = 0
	types := map[string]fs.FileMode{stateDir: fs.ModeDir, historyFile: regular, lockFile: regular, ignoreFile: regular}
	for name, want := range types {
		info, err := os.Lstat(filepath.Join(root, name))
		if err == nil && info.Mode().Type() != want {
			return fmt.Errorf("%s is a link or the wrong kind of file; remove it", name)
		}
	}
	if _, err := os.Stat(filepath.Join(root, ignoreFile)); err == nil {
		return nil
	}
	ignoreAll := func(*source.File) ([]byte, error) { return []byte("*\n"), nil }
	return change.Save(ctx, root, ignoreFile, ignoreAll, nil)
}

// close lets another run start.
func (h *history) close() error { return h.lock.Unlock() }

func (h *history) read() error {
	data, err := os.ReadFile(filepath.Join(h.root, historyFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var damaged []string
	number := 0
	for line := range bytes.Lines(data) {
		number++
		var e entry
		err := json.Unmarshal(line, &e)
		switch {
		case e.Version > historyVersion:
			return fmt.Errorf("%s:%d: this adrvet reads version %d of the history, not %d; upgrade it, or delete the file",
				historyFile, number, historyVersion, e.Version)
		case err == nil && e.Version == historyVersion:
			h.last[e.Record] = e
		case len(bytes.TrimSpace(line)) > 0:
			damaged = append(damaged, strconv.Itoa(number))
		}
		h.cutShort = !bytes.HasSuffix(line, []byte("\n"))
	}
	if len(damaged) > 0 {
		h.damage = fmt.Sprintf("skipped what is not an entry in %s, at line %s", historyFile, firstFew(damaged))
	}
	return nil
}

// append adds a line for each record of a run.
func (h *history) append(ctx context.Context, run *Run) error {
	var lines bytes.Buffer
	if h.cutShort {
		lines.WriteByte('\n')
	}
	commit, _ := git.Run(ctx, h.root, "rev-parse", "--verify", "HEAD") // there may be none
	now := time.Now().UTC().Truncate(time.Second)
	for _, res := range run.recorded() {
		if err := json.NewEncoder(&lines).Encode(newEntry(res, now, strings.TrimSpace(commit))); err != nil {
			return err
		}
	}
	addLines := func(old *source.File) ([]byte, error) {
		kept, err := old.Apply()
		return append(kept, lines.Bytes()...), err
	}
	return change.Save(ctx, h.root, historyFile, addLines, nil)
}
