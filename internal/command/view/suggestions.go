package view

import (
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/constraint/verify"
)

// Suggestions is the lines that records could have, the broken ones first.
type Suggestions []Suggestion

// A Suggestion is one line, where it came from, and whether the code keeps it.
type Suggestion struct {
	Record     string         `json:"record"`
	Text       string         `json:"text"`
	Evidence   Quotation      `json:"evidence"`
	Verdict    verify.Verdict `json:"verdict"` // kept or broken
	Violations []Remark       `json:"violations"`
}

// A Quotation is a sentence of a record.
type Quotation struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Sentence string `json:"sentence"`
}

// With returns those that have a verdict.
func (list Suggestions) With(verdict verify.Verdict) Suggestions {
	return slices.DeleteFunc(slices.Clone(list), func(s Suggestion) bool { return s.Verdict != verdict })
}

func (list Suggestions) Write(p *Page) {
	if len(list) == 0 {
		p.Linef("Nothing to suggest: no sentence states a new rule in names that the repository confirms.")
		p.Linef("Write a line yourself and prove it with adrvet try, or give adrvet guide to a coding agent.")
		return
	}
	broken, kept := list.With(verify.Broken), list.With(verify.Kept)
	if len(broken) > 0 {
		p.Linef("Broken today: either the code or the record is wrong")
		broken.writeEach(p)
		p.gap()
		p.Linef("If the record is right, fix the code, and the line will be among the kept.")
		p.Linef("If the code is right, change the decision: adrvet amend or adrvet supersede.")
	}
	if len(kept) > 0 {
		p.gap()
		p.Linef("Kept today")
		kept.writeEach(p)
	}
	p.gap()
	p.Linef("%s: %d broken, %d kept. Nothing binds until it is written: adrvet suggest --write",
		suggest.Count(len(list), "proposal"), len(broken), len(kept))
}

func (list Suggestions) writeEach(p *Page) {
	for _, s := range list {
		p.gap()
		s.Write(p)
	}
}

func (s Suggestion) Write(p *Page) {
	const longestSentence, mostViolations = 240, 3
	p.Linef("  %s  %s", s.Record, s.Text)
	p.Linef("    %s:%d", p.path(s.Evidence.Path), s.Evidence.Line)
	p.Linef("    > %s", Clip(s.Evidence.Sentence, longestSentence))
	for _, line := range p.remarks("", s.Violations, mostViolations) {
		p.Linef("    %s", line)
	}
}
