package citationstale

import (
	"slices"

	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// repoint returns the fix that cites a record's one heir in its place, or nil.
func repoint(c cite.Citation, heirs []*records.Record, known trails) *finding.Fix {
	if len(heirs) != 1 {
		return nil
	}
	old, heir := c.Records[0], heirs[0]
	sameSeries := heir.Number != "" && heir.Series == old.Series
	// A section or a link belongs to the old record, and a history must stay true.
	tiedToOld := c.ByPath || c.Link != "" || c.Section != ""
	if !sameSeries || tiedToOld || c.TellsHistory() || edit.MayBeName(c.File.File, c.ID) {
		return nil
	}
	leavesDoubt := func(r *records.Record) bool { return !known.leadsOutright(r, heir) }
	wouldMeanHeir := edit.Means(suite.WouldFind(c, heir.Number), heir)
	if !edit.Means(c.Records, old) || slices.ContainsFunc(c.Records, leavesDoubt) || !wouldMeanHeir {
		return nil
	}

	digits := heir.Digits
	written := c.File.Text[c.Digits.Start:c.Digits.End]
	unpadded := len(written) < len(old.Digits) && written[0] != '0' // "ADR-7" for ADR-007
	if unpadded {
		digits = heir.Number
	}
	return &finding.Fix{
		Message: "Cite " + heir.ID,
		Unsafe:  true,
		File:    c.File.File.File,
		Edits:   []source.Edit{{Start: c.Digits.Start, End: c.End, New: digits}},
	}
}

// trails remembers which records lead outright to which heirs, so that a long chain is walked once.
type trails map[trail]bool

type trail struct{ from, heir *records.Record }

// leadsOutright reports whether each step from a record to its heir is stated outright.
func (known trails) leadsOutright(r, heir *records.Record) bool {
	t := trail{from: r, heir: heir}
	if leads, ok := known[t]; ok {
		return leads
	}
	known[t] = false // ends a cycle
	known[t] = slices.ContainsFunc(edit.OutrightSuccessors(r), func(next *records.Record) bool {
		return next == heir || known.leadsOutright(next, heir)
	})
	return known[t]
}
