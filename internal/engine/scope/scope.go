// Package scope is one pass of the rules: the part of a snapshot that it answers
// for, and what each rule found there once levels, waivers and the baseline apply.
package scope

import (
	"context"
	"go/token"
	"slices"
	"sync"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Settings is what the user asked of a run.
type Settings struct {
	BaselineFile string // absolute, or from the root; "" for the logs' own
	NoBaseline   bool
	Inventory    bool // run the surfaces' inventory commands
	AllHistory   bool // look at all of first-parent history, and not only at what changed since the base
	ShowIgnored  bool // list the mentions that signs leave alone
	Uncommitted  bool // look for drift in uncommitted edits too, which takes a "git diff"

	// A commit hook checks a change whose message, which may hold a waiver, git does not have yet.
	AwaitsMessage bool   // it is still to be written
	Message       string // it is written
	OnlyPaths     bool   // the caller wants no finding outside the paths, so a rule may spare the work

	// Through is the paths of a run that checks only some, if it wants the chains of imports through them too.
	Through []string

	// Progress, unless it is nil, is told how many commits a long look at history has read.
	Progress func(done, total int)
}

// A Part is what one pass answers for. Between them, the passes of a run cover each thing once.
type Part struct {
	OwnsLogs bool     // it reports on the logs, and on the repository as a whole
	Paths    []string // the other files, sorted
	HasTypes bool     // it is a Go package with its types

	// TypesInRun says that the run has every package that the rules could use, in this pass or in others.
	TypesInRun bool

	// ByPackage says that a Go driver makes the run, which is meant to cover every Go file.
	ByPackage bool

	// NoTypes says that no rule may run the go command.
	NoTypes bool

	// ForCacheKey says that the run finds what a Go driver's cache cannot see. The driver's own passes follow it.
	ForCacheKey bool

	// Unloaded is what the driver was asked to load for the run, and could not.
	Unloaded []Gap
}

// A Scope is a Part, loaded. The rules of a pass share it, and run at the same time.
type Scope struct {
	*snapshot.Snapshot
	Settings
	Part
	Context context.Context

	Logs    []*records.Log // empty unless OwnsLogs
	Files   []*cite.File   // the logs' own pages, and those of Paths that say anything about records
	Skipped []source.Skip

	// RuleIDs is every rule of the run. Only adrvet's own drivers know that, and
	// they also deliver the findings. Under any other it is nil.
	RuleIDs []string

	// History returns what the repository was at the base.
	History func() *history.History

	spent   func() map[baseline.Key]int
	byPath  map[string]*cite.File
	reports parallel.Memo[string, *Report]
	tokens  parallel.Memo[string, *token.File]

	mu       sync.Mutex
	outcomes []*Outcome
	ignored  []cite.Ignored
}

// New loads a part of a snapshot.
func New(ctx context.Context, snap *snapshot.Snapshot, settings Settings, part Part) (*Scope, error) {
	s := &Scope{Snapshot: snap, Settings: settings, Part: part, Context: ctx, byPath: map[string]*cite.File{}}
	s.History = sync.OnceValue(func() *history.History { return snap.History(ctx) })
	s.spent = sync.OnceValue(s.readSpent)

	// git answers, and the records are parsed, while the other files are searched.
	var loading sync.WaitGroup
	if part.OwnsLogs {
		go func() { s.History().Adds() }() // only the rules that ask it need wait
		loading.Go(func() {
			s.Logs = snap.Repo().Logs
			s.Files = snap.Pages()
			s.Skipped = snap.Relevant(snap.Source().Skipped)
		})
	}
	citing, skipped, err := snap.Citing(ctx, part.Paths)
	loading.Wait()
	if err != nil {
		return nil, err
	}

	s.Files = slices.Concat(s.Files, citing)
	s.Skipped = slices.Concat(s.Skipped, skipped)
	for _, f := range s.Files {
		s.byPath[f.Path] = f
	}
	return s, nil
}

// Covers reports whether this pass has read a file, even if it said nothing.
func (s *Scope) Covers(path string) bool {
	_, given := slices.BinarySearch(s.Paths, path)
	return s.byPath[path] != nil || (given && !s.Sketch().Has(path))
}

// Text returns any file of the repository, or nil if it cannot be read.
func (s *Scope) Text(path string) *scan.File {
	if f := s.byPath[path]; f != nil {
		return f.File
	}
	return s.Snapshot.Text(path)
}

// Baseline returns the findings that the run leaves out.
func (s *Scope) Baseline() *baseline.Set {
	if s.NoBaseline {
		return &baseline.Set{}
	}
	return s.Snapshot.Baseline(s.BaselineFile)
}

// Config returns the settings that apply to a file.
func (s *Scope) Config(path string) *contract.Config {
	path = s.actionable(source.Start(path)).Filename
	if r := s.Repo().At(path); r != nil {
		return r.Log.Config
	}
	logs := s.Repo().LogsFor(path)
	if len(logs) == 0 {
		return contract.Default()
	}
	for _, log := range logs {
		if log.Config.Path == path || slices.Contains(log.Pages, path) {
			return log.Config
		}
	}
	for _, log := range logs {
		if log.Config.Path != "" {
			return log.Config
		}
	}
	return logs[len(logs)-1].Config
}
