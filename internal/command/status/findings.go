package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/rule/finding"
)

// violations lists the constraints that the code breaks.
func (s *survey) violations() {
	findings := s.take(ofRule("violation"))
	var files []string
	for _, f := range findings {
		files = append(files, s.path(f.Pos.Filename))
	}
	files = slices.Compact(files)
	const mostFiles = 5
	if len(files) > mostFiles {
		files = nil // a check of everything shows them too
	}
	s.add(view.Chore{
		Kind:  "violations",
		Title: "Records whose constraints are broken",
		Items: tally(findings, func(f finding.Finding) view.Item {
			id, rest, _ := strings.Cut(f.Subject, " ") // the constraint follows
			if s.snap.Repo().Upstream(id) != nil {
				number, _, _ := strings.Cut(rest, " ")
				id += " " + number
			}
			return view.Item{Name: id, Text: fmt.Sprintf("%s:%d: %s", s.path(f.Pos.Filename), f.Pos.Line, f.Message)}
		}),
		Advice:   "Change the code, or amend the record. See each place:",
		Commands: []string{s.command(append([]string{"check", "--verbose"}, files...)...)},
	})
}

func hasSafeFix(f finding.Finding) bool { return f.Fix != nil && !f.Fix.Unsafe }

func (s *survey) safeFixes() {
	s.add(view.Chore{
		Kind:     "fixes",
		Title:    "Findings that have a safe fix",
		Items:    tally(s.take(hasSafeFix), byRule),
		Advice:   "Repair them:",
		Commands: []string{s.command("check", "--fix")},
	})
}

// otherFindings counts what no command settles, errors first.
func (s *survey) otherFindings() {
	errors := s.take(func(f finding.Finding) bool { return f.Severity == finding.Error })
	describe := func(f finding.Finding) view.Item {
		return view.Item{Name: f.Rule, Text: string(f.Severity) + ": " + f.Message}
	}
	s.add(view.Chore{
		Kind:     "other",
		Title:    "Other findings, to settle by hand",
		Items:    slices.Concat(tally(errors, describe), tally(s.findings, describe)),
		Advice:   "See each place:",
		Commands: []string{s.command("check")},
	})
}
