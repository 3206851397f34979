package verify

// This file divides the findings among the passes of a Go driver, so that each is reported once.

import (
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Share is what one pass of a run answers for.
type Share struct {
	OwnsLogs bool     // it reports what is absent, and what is wrong with a line
	Files    []string // sorted; it reports the offending code in these
	Package  *Package // the pass's own types, if it has any

	// Elsewhere, if set, says which of Files are left to others for the bans that need types.
	Elsewhere func(file string) bool

	through []string // if set, it reports only the chains of imports that pass through these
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
	slices.SortFunc(r.Unread, func(a, b Unread) int { return comparePositions(a.Pos, b.Pos) })
	r.Unread = slices.Compact(r.Unread)
	for _, list := range []*[]string{&r.Problems, &r.Gaps, &r.Notes} {
		*list = sorted(*list)
	}
}

// candidates returns the files among which a line is checked.
func (v *verifier) candidates(c *constraint.Constraint) []string {
	reportsOnlyFiles := c.Each && !v.OwnsLogs && !weighsValues(c) // what a folder lacks is reported at the line
	if isJudgedByFile(c) || reportsOnlyFiles {
		return v.Files
	}
	return v.snap.Files()
}
