// Package verify holds the code to constraints.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/manifest"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Verdict is what became of a constraint.
type Verdict string

// The verdicts.
const (
	Kept       Verdict = "kept"
	Broken     Verdict = "broken"
	NotChecked Verdict = "not checked"

	DoesNotApply Verdict = "does not apply" // only an upstream's line
)

// A Result is what checking one line found. No level, waiver or baseline has been applied to it.
type Result struct {
	Constraint *constraint.Constraint
	Violations []finding.Finding // by position
	Offending  []*imports.Edge   // the imports that break a ban
	Problems   []string          // what is wrong with the line itself, so that it checks less than it says
	Flaws      []Flaw            // what is wrong with it, or may be, though it is checked in full
	Gaps       []string          // what kept the check from seeing everything, and the remedy
	Unread     []Unread          // gaps that have a position in the code
	Notes      []string          // what such a line never sees, and might have mattered here
	Skipped    bool              // it needs types, which were turned off

	// Inapplicable says that the line is an upstream's, and that what it is about is not in this repository.
	Inapplicable bool

	// Futile is one of Problems that the line would have in any repository, or "".
	Futile string

	Coverage
}

// A Flaw is a fault in a line that does not change its verdict.
type Flaw struct {
	Severity finding.Severity
	Message  string
}

// Unread is a place in the code that a line could not see past.
type Unread struct {
	Pos     token.Position
	Message string
}

// isPartial reports whether some of what the line is about may not have been seen.
func (r *Result) isPartial() bool { return len(r.Problems)+len(r.Gaps)+len(r.Unread) > 0 }

// Verdict sums up the result. A governs or lift line with no problem is Kept.
func (r *Result) Verdict() Verdict {
	switch {
	case len(r.Violations) > 0:
		return Broken
	case r.Inapplicable:
		return DoesNotApply
	case r.isPartial() || r.Skipped:
		return NotChecked
	}
	return Kept
}

// Options says how much to check. The zero value checks everything.
type Options struct {
	NoTypes bool   // skip the lines that need the Go toolchain
	Explain bool   // fill in each result's Coverage
	Share   *Share // nil for the whole repository

	// OnlyLine, if set, picks the lines of which only the problems are wanted, and not whether the code keeps them.
	OnlyLine func(*constraint.Constraint) bool
}

// A Share is what one pass of a run answers for.
type Share struct {
	OwnsLogs bool     // it reports what is absent, and what is wrong with a line
	Files    []string // sorted; it reports the offending code in these
	Package  *Package // the pass's own types, if it has any

	// Elsewhere, if set, says which of Files are left to others for the bans that need types.
	Elsewhere func(file string) bool
}

// checks says what judges each kind of line. Each gets all of its lines at once, so that they can share work.
var checks = []struct {
	run   func(*verifier, []*Result)
	kinds kinds
}{
	{(*verifier).checkFiles, kinds{constraint.File}},
	{(*verifier).checkModules, kinds{constraint.Module, constraint.Modules}},
	{(*verifier).checkSettings, kinds{constraint.Setting}},
	{(*verifier).checkCode, kinds{constraint.Code}},
	{(*verifier).checkUses, kinds{constraint.Use}},
	{(*verifier).checkText, kinds{constraint.Text, constraint.Matches}},
	{(*verifier).checkImports, importKinds},
	{(*verifier).checkTypes, kinds{constraint.Value, constraint.Members, constraint.Implements}},
}

type kinds []constraint.Kind

// Check returns a result for each line, in order, whatever the status of its
// record. The lines must come from the snapshot's own [constraint.Set]. It fails only if the context ends.
func Check(
	ctx context.Context, snap *snapshot.Snapshot, list []*constraint.Constraint, opts Options,
) ([]*Result, error) {
	if len(list) == 0 {
		return nil, nil
	}
	v := newVerifier(ctx, snap, opts)
	results := make([]*Result, len(list))
	byKind := map[constraint.Kind][]*Result{}
	for i, written := range list {
		c := v.fit(written)
		if c == nil {
			results[i] = &Result{Constraint: written, Inapplicable: true}
			continue
		}
		r := &Result{Constraint: c, Skipped: opts.NoTypes && c.IsDeclaration()}
		r.explains = opts.Explain
		results[i] = r
		if folder := v.folderWithoutIn(c); folder != "" {
			r.problemf(`there is no package %s; write "in %[1]s" to check that folder, or "./%[1]s" for its package`, folder)
			continue // checked as it stands, the line would apply everywhere
		}
		if v.OwnsLogs {
			v.validate(r)
		}
		if c.Checks() && !r.Skipped && v.concerns(c) {
			byKind[c.Kind] = append(byKind[c.Kind], r)
		}
	}
	for _, check := range checks {
		var lines []*Result
		for _, kind := range check.kinds {
			lines = append(lines, byKind[kind]...)
		}
		if len(lines) > 0 && ctx.Err() == nil {
			check.run(v, lines)
		}
	}

	for i, r := range results {
		r.excuse()
		v.keepOwn(r)
		if opts.Explain && r.Constraint.Checks() && !r.Skipped {
			v.account(r)
		}
		r.Constraint = list[i]
	}
	return results, ctx.Err()
}

// A verifier is one call of Check.
type verifier struct {
	Share
	ctx  context.Context
	snap *snapshot.Snapshot
	set  *constraint.Set

	paths    parallel.Memo[pathKey, constraint.Path]
	domains  parallel.Memo[domainKey, *domain]
	noTypes  bool
	standard func() (string, error)
	onlyLine func(*constraint.Constraint) bool

	history        func() *history.History
	manifests      func() *manifest.Repo
	goCode         func() *goCode
	goFolders      func() []string
	goRequirements func() []string
}

func newVerifier(ctx context.Context, snap *snapshot.Snapshot, opts Options) *verifier {
	v := &verifier{ctx: ctx, snap: snap, set: snap.Constraints(), Share: Share{OwnsLogs: true, Files: snap.Files()}}
	v.standard = sync.OnceValues(func() (string, error) { return goload.Standard(ctx) })
	v.history = sync.OnceValue(func() *history.History { return snap.History(ctx) })
	v.noTypes = opts.NoTypes
	v.manifests = sync.OnceValue(func() *manifest.Repo { return manifest.Open(snap.Files(), snap.Source().Read) })
	v.goCode = sync.OnceValue(v.newGoCode)
	v.goFolders = sync.OnceValue(v.findGoFolders)
	v.goRequirements = sync.OnceValue(v.findGoRequirements)
	v.onlyLine = func(c *constraint.Constraint) bool { return opts.OnlyLine != nil && opts.OnlyLine(c) }
	if opts.Share != nil {
		v.Share = *opts.Share
	}
	return v
}

type pathKey struct {
	log  *records.Log
	file string
}

// concerns reports whether this share may have anything to report of a line.
// A ban is judged file by file. What is required takes a view of all files, which
// the share that owns the logs has, and so does the share in which a wrong value or set would be reported.
func (v *verifier) concerns(c *constraint.Constraint) bool {
	if v.onlyLine(c) {
		return v.OwnsLogs && len(c.Names)+len(c.Chains) > 0 // which must be looked up
	}
	if v.OwnsLogs || isJudgedByFile(c) {
		return true
	}
	pointsAtCode := c.Each || c.IsDeclaration() || weighsValues(c) || c.Kind == constraint.Cycles
	return pointsAtCode && slices.ContainsFunc(v.Files, func(file string) bool { return c.Applies(v.path(c, file)) })
}

func isJudgedByFile(c *constraint.Constraint) bool { return c.Bans() && c.Kind != constraint.Cycles }

// weighsValues reports whether a line that requires something may find it with the wrong value.
func weighsValues(c *constraint.Constraint) bool {
	return c.Kind == constraint.Matches || c.Kind == constraint.Module || c.Kind == constraint.Setting
}

// keepOwn drops from a result what another share reports.
func (v *verifier) keepOwn(r *Result) {
	if v.onlyLine(r.Constraint) {
		r.Violations = nil
	}
	r.Violations = slices.DeleteFunc(r.Violations, func(f finding.Finding) bool {
		if f.Pos == r.Constraint.Pos {
			return !v.OwnsLogs
		}
		_, isOwn := slices.BinarySearch(v.Files, f.Pos.Filename)
		return !isOwn
	})
	finding.Sort(r.Violations)
	if !v.OwnsLogs {
		r.Problems, r.Flaws = nil, nil
		if r.Constraint.Verb == constraint.Require {
			r.Gaps, r.Unread = nil, nil
		}
	}
	slices.SortFunc(r.Unread, func(a, b Unread) int {
		return cmp.Or(strings.Compare(a.Pos.Filename, b.Pos.Filename), a.Pos.Offset-b.Pos.Offset)
	})
	r.Unread = slices.Compact(r.Unread)
	for _, list := range []*[]string{&r.Problems, &r.Gaps, &r.Notes} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
}

func (v *verifier) path(c *constraint.Constraint, file string) constraint.Path {
	log := c.Record.Log
	return v.paths.Get(pathKey{log: log, file: file}, func() constraint.Path { return v.set.Path(log, file) })
}

// eachFile works on some files at once, and stops early if the context ends. Check reports that.
func (v *verifier) eachFile(n int, do func(i int)) {
	_ = parallel.EachUntil(v.ctx, n, func(_, i int) { do(i) })
}

// candidates returns the files among which a line is checked.
func (v *verifier) candidates(c *constraint.Constraint) []string {
	reportsOnlyFiles := c.Each && !v.OwnsLogs && !weighsValues(c) // what a folder lacks is reported at the line
	if isJudgedByFile(c) || reportsOnlyFiles {
		return v.Files
	}
	return v.snap.Files()
}

// violate reports what the code does, and the decision that it goes against.
func (r *Result) violate(pos, end token.Position, what string) {
	c := r.Constraint
	message := what + against(c)
	f := finding.Finding{Rule: "violation", Severity: finding.Error, Pos: pos, End: end, Message: message}
	f.Subject = c.Record.ID + " " + c.Key()
	if pos != c.Pos {
		f.See(c.Pos, "the constraint")
	}
	r.Violations = append(r.Violations, f)
}

// against ends the message of a violation.
func against(c *constraint.Constraint) string {
	record := c.Record.ID
	if c.Record.Title != "" {
		record += fmt.Sprintf(" (%s)", c.Record.Title)
	}
	text := fmt.Sprintf(", but %s says `%s`", record, c)
	if c.Reason != "" {
		text += ": " + c.Reason
	}
	return text
}

// Offence returns what the code does in one of the result's violations, without the line that it breaks.
func (r *Result) Offence(violation finding.Finding) string {
	return strings.TrimSuffix(violation.Message, against(r.Constraint))
}

func (r *Result) problemf(format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
}

func (r *Result) flawf(severity finding.Severity, format string, args ...any) {
	r.Flaws = append(r.Flaws, Flaw{Severity: severity, Message: fmt.Sprintf(format, args...)})
}

func (r *Result) gapf(format string, args ...any) {
	r.Gaps = append(r.Gaps, fmt.Sprintf(format, args...))
}

// describe puts a verb before each thing of a line.
func describe[Thing fmt.Stringer](verb string, things []Thing) []string {
	phrases := make([]string, len(things))
	for i, thing := range things {
		phrases[i] = verb + " " + thing.String()
	}
	return phrases
}

// after returns the position some bytes further along a line.
func after(pos token.Position, length int) token.Position {
	pos.Offset += length
	pos.Column += length
	return pos
}
