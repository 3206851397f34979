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
			c := shown.Parsed()
			if c == nil || c.Verb != constraint.Forbid {
				continue
			}
			for _, v := range shown.Violations {
				matched.add(v.Path, c.Patterns)
			}
		}
	}
	return matched
}

func (f forbidden) add(file string, patterns []constraint.Pattern) {
	for _, p := range patterns {
		if !slices.Contains(f[file], p) {
			f[file] = append(f[file], p)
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

// maskLine masks a constraint, which is a part of its record's text.
func (f forbidden) maskLine(record string, c view.Constraint) view.Constraint {
	c.Text = f.mask(record, c.Text)
	c.Reason = f.mask(record, c.Reason)
	c.Notes = slices.Clone(c.Notes)
	for i, note := range c.Notes {
		c.Notes[i] = f.mask(record, note)
	}
	return c
}

// maskBreach masks what a line of a record says of a file. A line with patterns quotes them, and never the file.
func (f forbidden) maskBreach(record string, c view.Constraint, breach view.Remark) string {
	message := f.mask(record, breach.Message)
	if len(c.Parsed().Patterns) > 0 {
		return message
	}
	return f.mask(breach.Path, message)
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
