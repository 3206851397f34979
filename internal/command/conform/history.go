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
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/adrvet/adrvet/internal/git"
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

// A History is the earlier runs in a repository. While it is open, no other run can start there.
type History struct {
	Damage string // says which lines were skipped, if any

	root string
	lock *flock.Flock
	last map[string]entry
	torn bool // a run was killed in the middle of a line
}

// OpenHistory reads the history, in a folder that it has git ignore.
func OpenHistory(root string) (*History, error) {
	for name, want := range map[string]fs.FileMode{stateDir: fs.ModeDir, historyFile: 0, lockFile: 0, ignoreFile: 0} {
		if info, err := os.Lstat(filepath.Join(root, name)); err == nil && info.Mode().Type() != want {
			return nil, fmt.Errorf("%s is a link or the wrong kind of file; remove it", name)
		}
	}
	if err := os.MkdirAll(filepath.Join(root, stateDir), 0o777); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(root, ignoreFile)); err != nil {
		if err := os.WriteFile(filepath.Join(root, ignoreFile), []byte("*\n"), 0o666); err != nil {
			return nil, err
		}
	}
	h := &History{root: root, lock: flock.New(filepath.Join(root, lockFile)), last: map[string]entry{}}
	if locked, err := h.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errors.New("another adrvet conform is running in this repository")
	}
	if err := h.read(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

// Close lets another run start.
func (h *History) Close() error { return h.lock.Unlock() }

func (h *History) read() error {
	data, err := os.ReadFile(filepath.Join(h.root, historyFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var damaged []string
	number := 0
	for line := range bytes.Lines(data) {
		var e entry
		err := json.Unmarshal(line, &e)
		switch number++; {
		case e.Version > historyVersion:
			return fmt.Errorf("%s:%d: this adrvet reads version %d of the history, not %d; upgrade it, or delete the file", historyFile, number, historyVersion, e.Version)
		case err == nil && e.Version == historyVersion:
			h.last[e.Record] = e
		case len(bytes.TrimSpace(line)) > 0:
			damaged = append(damaged, fmt.Sprint(number))
		}
		h.torn = !bytes.HasSuffix(line, []byte("\n"))
	}
	if len(damaged) > 0 {
		h.Damage = fmt.Sprintf("skipped what is not an entry in %s, at line %s", historyFile, some(damaged))
	}
	return nil
}

// Append adds a line for each record of a run.
func (h *History) Append(run *Run) error {
	var lines bytes.Buffer
	if h.torn {
		lines.WriteByte('\n')
	}
	commit, _ := git.Run(context.TODO(), h.root, "rev-parse", "--verify", "HEAD") // there may be none
	now := time.Now().UTC().Truncate(time.Second)
	for _, res := range run.Results {
		e := entry{historyVersion, now, strings.TrimSpace(commit), res.key, res.Outcome, res.Attempts, res.Action, res.Issue, nil}
		for _, c := range res.Checks {
			e.Checks = append(e.Checks, entryCheck{c.Name, c.Outcome, c.Reason, c.Seconds})
		}
		if err := json.NewEncoder(&lines).Encode(e); err != nil {
			return err
		}
	}
	f, err := os.OpenFile(filepath.Join(h.root, historyFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = lines.WriteTo(f)
	return errors.Join(err, f.Close())
}
