package cite

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Citation is a mention of a record in a file that is not one.
type Citation struct {
	scan.ID
	File    *File
	Text    string            // the id, as in "ADR-007"
	Records []*records.Record // what it resolves to: a whole family, or nothing
	ByPath  bool              // it is the record's path, not its id
	Outer   *records.Log      // another log, if the file's own lacks the number

	meanings [][]*records.Record
	named    *records.Log // of the upstream that its words or its link name
}

// Pos returns where the citation begins.
func (c Citation) Pos() token.Position { return c.File.Pos(c.Start) }

// resolves reports whether some record has the cited number.
func (c Citation) resolves() bool { return len(c.Records) > 0 }

var clausePart = lazy.Regexp(`^ \(?(D\d+\.\d+)\b`)

// WholeSection returns the cited section with any part of it: "D4.2", where Section is "D4".
func (c Citation) WholeSection() string {
	const reach = len(" (D99.99)")
	if m := clausePart().FindStringSubmatch(c.File.After(c.End, reach)); c.Clause && m != nil {
		return m[1]
	}
	return c.Section
}

// CitedSection returns the section that the id names, or else the fragment of its link.
func (c Citation) CitedSection() string {
	_, fragment, _ := strings.Cut(c.Link, "#")
	if rest, hasFragment := strings.CutPrefix(c.File.After(c.End, longestLine), "#"); c.ByPath && hasFragment {
		fragment = rest[:strings.IndexAny(rest+" ", " \n)>\"'`")]
	}
	return cmp.Or(c.Section, strings.TrimRight(fragment, ".,"))
}

// Amenders returns the accepted records that replace the cited section, or one that holds it.
func (c Citation) Amenders() []*records.Record {
	section := c.CitedSection()
	if section == "" || len(c.Records) != 1 {
		return nil
	}
	old := c.Records[0]
	var amenders []*records.Record
	for _, e := range old.In(records.Amends, records.Supersedes) {
		isDecided := e.From != old && e.From.Outcome() == records.Accepted
		if isDecided && e.Section != "" && holds(old, e.Section, section) {
			amenders = append(amenders, e.From)
		}
	}
	return records.Sorted(amenders)
}

// holds reports whether one section of a record is another, or lies around it. A clause need not be a heading.
func holds(r *records.Record, outer, inner string) bool {
	around, within := r.Section(outer), r.Section(inner)
	if around == nil || within == nil {
		return strings.EqualFold(outer, inner)
	}
	return around.Start <= within.Start && within.Start < around.End
}

// SectionIn reports whether a record has the cited section, as a heading, a clause or an anchor.
func (c Citation) SectionIn(r *records.Record) bool {
	if r.Unreadable || r.Section(c.Section) != nil || r.HasNumberedDecision(c.WholeSection()) {
		return true
	}
	whole := strings.TrimRight(c.Section, "abcdefgh") // D5b may be the second point under D5
	if c.Clause && whole != c.Section && (r.Section(whole) != nil || r.HasNumberedDecision(whole)) {
		return true
	}
	needsNoHeading := c.Clause || len(r.Outline().Sections) == 0 || r.Outline().Format == outline.TOML
	if needsNoHeading && r.Mentions(c.Section) {
		return true
	}
	return outline.DeclaresAnchor(r.File.Text, c.Section)
}

// Beside reports whether the same comment or paragraph also cites one of the records.
func (c Citation) Beside(list []*records.Record) bool {
	return citesAny(c.File.Citations, c.File.Passage(c.Start), list...)
}

// citesAny reports whether a citation that begins in span is of one of the records.
func citesAny(citations []Citation, span source.Span, wanted ...*records.Record) bool {
	for _, c := range startingIn(citations, span) {
		for _, record := range c.Records {
			if slices.Contains(wanted, record) {
				return true
			}
		}
	}
	return false
}

// startingIn returns the citations that begin in span. They are in the order of the text.
func startingIn(citations []Citation, span source.Span) []Citation {
	compare := func(c Citation, offset int) int { return c.Start - offset }
	first, _ := slices.BinarySearchFunc(citations, span.Start, compare)
	end, _ := slices.BinarySearchFunc(citations, span.End, compare)
	return citations[first:end]
}

// TellsHistory reports whether the comment or paragraph speaks of how the record came or went.
func (c Citation) TellsHistory() bool {
	if c.Beside(c.predecessors()) {
		return true
	}
	passage := c.File.Passage(c.Start)
	return fold(c.File.Text[passage.Start:passage.End]).has(looksBack)
}

// predecessors returns the records that the cited ones replaced, whichever side says so.
func (c Citation) predecessors() []*records.Record {
	var older []*records.Record
	for _, r := range c.Records {
		for _, edge := range r.In(records.SupersededBy) {
			older = append(older, edge.From)
		}
		for _, edge := range r.Out(records.Supersedes) {
			older = append(older, edge.To)
		}
	}
	return older
}
