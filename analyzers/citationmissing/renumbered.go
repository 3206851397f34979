package citationmissing

import (
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/git/history"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// pastNumbers returns a function that reads history once a citation needs it. That gives nil without --history.
func pastNumbers(p *rule.Pass) func() *history.Numbers {
	return sync.OnceValue(func() *history.Numbers {
		s := suite.Scope(p) // the public API has the base, and not each commit
		if !s.AllHistory {
			return nil
		}
		numbers, err := s.History().Numbers()
		if err != nil {
			p.Notef("citation-missing could not look for renumbered records: %v", err)
		}
		return numbers
	})
}

// mayHaveExisted reports whether history has been read, and may hold a record with the cited number.
func mayHaveExisted(past *history.Numbers, c cite.Citation) bool {
	hadNumber := func(log *records.Log) bool { return past.Fate(log, c.Ref, "").Others }
	return past != nil && slices.ContainsFunc(c.File.Logs, hadNumber)
}

// A renumbering is what history knows of a cited number, which some record has given up.
type renumbering struct{ history.Fate }

// findRenumbering returns nil if no record has given up the number.
func findRenumbering(past *history.Numbers, c cite.Citation) *renumbering {
	if past == nil {
		return nil
	}
	var letter string
	if !c.ByPath {
		letter = c.File.Text[c.Digits.End:c.End]
	}
	var all renumbering
	for _, log := range c.File.Logs {
		fate := past.Fate(log, c.Ref, letter)
		all.Renumbered = append(all.Renumbered, fate.Renumbered...)
		all.Others = all.Others || fate.Others
		if fate.Digits != "" {
			all.Digits = fate.Digits
		}
	}
	if all.Renumbered == nil {
		return nil
	}
	all.Others = all.Others || c.Records != nil || c.Outer != nil
	return &all
}

func (r *renumbering) String() string {
	ids := records.IDs(r.Renumbered)
	switch {
	case r.Others:
		return "was the number of what is now " + suggest.Join(ids, "and") + ", and may have been another record's too"
	case len(ids) > 1 && r.digits() == "":
		return "was the number of what are now " + suggest.Join(ids, "and") + "; cite the one that you mean"
	}
	return "has been renumbered as " + suggest.Join(ids, "and")
}

// digits returns the number of the one record or of the one family that the records are now, or "".
func (r *renumbering) digits() string {
	first := r.Renumbered[0]
	if len(r.Renumbered) == 1 {
		return first.Digits
	}
	isOutsider := func(other *records.Record) bool { return other.Family() != first.Family() }
	if slices.ContainsFunc(r.Renumbered, isOutsider) {
		return ""
	}
	whole, _, _ := strings.Cut(first.Digits, ".")
	return whole
}

// fix returns the edit that cites the new number, or nil unless that is certain to mean what the old one did.
func (r *renumbering) fix(c cite.Citation) *finding.Fix {
	digits := r.digits()
	// A link would still lead to the old file.
	if r.Others || digits == "" || c.ByPath || c.Link != "" || r.isToldOf(c) || !r.wouldBeMeant(c, digits) {
		return nil
	}
	digits = edit.Digits(c.File.Text[c.Digits.Start:c.Digits.End], r.Digits, digits)
	change, ok := edit.Recite(c.File.File, c.ID, digits)
	if !ok {
		return nil
	}
	// A dated page meant the same record that its number now leads to. Any other doubt is of which record was meant.
	mayMeanAnother := c.Example() || (c.Doubtful() && !c.Historical())
	return &finding.Fix{
		Message: "Cite the new number, " + digits,
		Unsafe:  mayMeanAnother,
		File:    c.File.File.File,
		Edits:   []source.Edit{change},
	}
}

// isToldOf reports whether the text gives the old number on purpose: "ADR-12 (formerly ADR-7)".
func (r *renumbering) isToldOf(c cite.Citation) bool {
	return c.Beside(r.Renumbered) || edit.TellsOfRenumbering(c.File.File, c.ID)
}

// wouldBeMeant reports whether other digits, in the citation's place, would find the records and no twin of theirs.
func (r *renumbering) wouldBeMeant(c cite.Citation, digits string) bool {
	found := suite.WouldFind(c, records.Number(digits))
	return !slices.ContainsFunc(r.Renumbered, func(record *records.Record) bool { return !edit.Means(found, record) })
}
