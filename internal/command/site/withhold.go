package site

// This file keeps what a forbidden pattern matched, which may be a secret, out of the site.

import (
	"context"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/show"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// forbidden is the patterns that matched in each file, whether or not that was excused.
type forbidden map[string][]constraint.Pattern

func forbiddenIn(details []view.Detail) forbidden {
	matched := forbidden{}
	for _, d := range details {
		for _, shown := range d.Constraints {
			if c := shown.Parsed(); c != nil && c.Verb == constraint.Forbid {
				matched.add(c.Patterns, shown.Violations)
			}
		}
	}
	return matched
}

func (f forbidden) add(patterns []constraint.Pattern, violations []view.Remark) {
	for _, v := range violations {
		for _, p := range patterns {
			if !slices.Contains(f[v.Path], p) {
				f[v.Path] = append(f[v.Path], p)
			}
		}
	}
}

// mask takes the matches out of a text that is from a file, or may quote it. A pattern is for one line at a time.
func (f forbidden) mask(file, text string) string {
	lines := strings.Split(text, "\n")
	for _, p := range f[file] {
		for i, line := range lines {
			lines[i] = p.Regexp.ReplaceAllLiteralString(line, "[withheld]")
		}
	}
	return strings.Join(lines, "\n")
}

// maskedRecords returns each record that has a match, masked. A line skips its own log's pages, but not another's.
func (f forbidden) maskedRecords(snap *snapshot.Snapshot) snapshot.Overlay {
	masked := snapshot.Overlay{}
	for file := range f {
		if r := snap.Repo().At(file); r != nil && r.File != nil {
			masked[file] = []byte(f.mask(file, r.File.Text))
		}
	}
	return masked
}

// describeAgain describes the masked records, but keeps the verdicts that they had: a mask mends no breach.
func describeAgain(ctx context.Context, masked *snapshot.Snapshot, before []view.Detail) ([]view.Detail, error) {
	type key struct{ path, id string }
	lines := map[key]view.Constraints{}
	for _, d := range before {
		lines[key{d.Path, d.ID}] = d.Constraints
	}
	details, err := show.All(ctx, masked)
	for i, d := range details {
		details[i].Constraints = lines[key{d.Path, d.ID}]
	}
	return details, err
}
