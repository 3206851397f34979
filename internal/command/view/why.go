package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/cite"
	"github.com/adrvet/adrvet/records"
)

// A Why is the records behind some code.
type Why struct {
	Path       string    `json:"path"`
	Line       int       `json:"line,omitempty"`
	Decisions  []*Reason `json:"decisions"`    // in force; by their strongest cause, then by number
	Nearby     []*Reason `json:"nearby"`       // in force, and cited only by other files of the folder
	NotInForce []*Reason `json:"not_in_force"` // cited, but proposed, or stale with no successor
	Missing    []Place   `json:"missing"`      // citations of no record

	Verbose bool `json:"-"` // its page shows every line for the whole repository
}

// A Reason is a record that binds the code, or the successor of one that it cites.
type Reason struct {
	Brief
	Summary   string   `json:"summary"`
	Because   []Cause  `json:"because"` // strongest first
	Ties      []Tie    `json:"ties"`    // the evidence for every cause but Cited
	Via       []string `json:"via"`     // the stale records that were cited in its place
	AmendedBy []Brief  `json:"amended_by"`
	DecidedBy []Brief  `json:"decided_by"`
	CutBy     []string `json:"cut_by"`
	Citations []Place  `json:"citations"`
}

// Evidence is all that ties some code to records.
type Evidence struct {
	Citations []cite.Citation // in the code itself
	Ties      []Tie           // of the other causes
	Nearby    []cite.Citation // in the other files of its folder
}

// WhyOf follows the evidence to the records that stand today.
func WhyOf(path string, line int, evidence Evidence) Why {
	why := Why{
		Path:       path,
		Line:       line,
		Decisions:  []*Reason{},
		Nearby:     []*Reason{},
		NotInForce: []*Reason{},
		Missing:    []Place{},
	}
	for _, c := range evidence.Citations {
		if len(c.Records) == 0 {
			why.Missing = append(why.Missing, placeOf(c))
		}
	}

	binding := reasons{}
	binding.addCitations(evidence.Citations)
	binding.addTies(evidence.Ties)
	for _, r := range binding.sorted() {
		if r.record.InForce() {
			why.Decisions = append(why.Decisions, r)
		} else {
			why.NotInForce = append(why.NotInForce, r)
		}
	}

	nearby := reasons{}
	nearby.addCitations(evidence.Nearby)
	for _, r := range nearby.sorted() {
		if r.record.InForce() && binding[r.record] == nil {
			r.Because = []Cause{} // it does not bind
			why.Nearby = append(why.Nearby, r)
		}
	}
	return why
}

// reasons gathers evidence by record.
type reasons map[*records.Record]*Reason

func (all reasons) of(r *records.Record) *Reason {
	if all[r] == nil {
		all[r] = reasonOf(r)
	}
	return all[r]
}

func (all reasons) addCitations(citations []cite.Citation) {
	for _, c := range citations {
		for _, cited := range c.Records {
			for _, r := range standingFor(cited) {
				all.of(r).addCitation(cited, placeOf(c))
			}
		}
	}
}

func (all reasons) addTies(ties []Tie) {
	for _, tie := range ties {
		for _, r := range standingFor(tie.Record) {
			if r.InForce() {
				all.of(r).addTie(tie)
			}
		}
	}
}

// sorted orders the reasons by their strongest cause, and then by number.
func (all reasons) sorted() []*Reason {
	byPath := func(a, b *records.Record) int { return strings.Compare(a.Path, b.Path) }
	var list []*Reason
	for _, r := range records.Sorted(slices.SortedFunc(maps.Keys(all), byPath)) {
		list = append(list, all[r])
	}
	slices.SortStableFunc(list, func(a, b *Reason) int { return a.rank() - b.rank() })
	return list
}

// addCitation notes a place that cites the reason's record, or one that it replaced.
func (r *Reason) addCitation(cited *records.Record, at Place) {
	r.addTie(Tie{Cause: Cited, Record: cited})
	isRepeat := len(r.Citations) > 0 && r.Citations[len(r.Citations)-1] == at
	if !isRepeat {
		r.Citations = append(r.Citations, at)
	}
}

// standingFor returns a stale record's heirs, or else the record itself.
func standingFor(r *records.Record) []*records.Record {
	if heirs := r.Heirs(); r.Standing().Stale() && len(heirs) > 0 {
		return heirs
	}
	return []*records.Record{r}
}

func reasonOf(r *records.Record) *Reason {
	// A record that is superseded and still stands was replaced only in part, which is to amend it.
	var amenders, deciders []*records.Record
	for _, e := range r.In(records.Amends, records.Supersedes) {
		amenders = append(amenders, e.From)
	}
	for _, e := range r.Out(records.AmendedBy, records.SupersededBy) {
		amenders = append(amenders, e.To)
	}
	for _, e := range r.Out(records.DecidedBy) {
		deciders = append(deciders, e.To)
	}
	return &Reason{
		Brief:     BriefOf(r),
		Summary:   gist(r),
		Ties:      []Tie{},
		Via:       []string{},
		AmendedBy: othersInForce(r, amenders),
		DecidedBy: othersInForce(r, deciders),
		CutBy:     records.IDs(r.Cuts()),
		Citations: []Place{},
	}
}

// othersInForce returns the records, other than r, that stand today for those in a list. The list may hold nil.
func othersInForce(r *records.Record, list []*records.Record) []Brief {
	var current []*records.Record
	for _, other := range list {
		if other != nil {
			current = append(current, standingFor(other)...)
		}
	}
	briefs := []Brief{}
	for _, other := range records.Sorted(current) {
		if other != r && other.InForce() {
			briefs = append(briefs, BriefOf(other))
		}
	}
	return briefs
}
