package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule/finding"
)

// A Ledger is the state of every capability.
type Ledger []Capability

// A Capability is one row of the ledger.
type Capability struct {
	Name        string    `json:"name"`
	State       string    `json:"state"`
	Description string    `json:"description"`
	DecidedBy   string    `json:"decided_by"` // the latest accepted add or cut
	Enacted     string    `json:"enacted,omitempty"`
	Specs       []string  `json:"living_specs"`
	Retired     []Target  `json:"retired"`
	Remaining   []Removal `json:"remaining"`
	Log         string    `json:"log"`

	from records.Capability
}

// A Target is a piece of surface that was retired.
type Target struct {
	Target    string `json:"target"`
	State     string `json:"state"`
	RetiredBy string `json:"retired_by"`
}

// A Removal is one thing that a cut or a retire has yet to remove.
type Removal struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Decision string `json:"decision"`
	Message  string `json:"message"`
}

// LedgerOf returns the capabilities of every log. The findings are those of citation-enactment.
func LedgerOf(repo *records.Repo, findings []finding.Finding) Ledger {
	ledger := Ledger{}
	indexes := map[*records.Log]*ledgerIndex{}
	for _, log := range repo.Logs {
		indexes[log] = indexLedger(log)
	}
	for i, f := range findings {
		for _, log := range repo.LogsFor(f.Pos.Filename) {
			indexes[log].worklist[f.Subject] = append(indexes[log].worklist[f.Subject], i)
		}
	}
	for _, log := range repo.Logs {
		for _, c := range log.Ledger() {
			ledger = append(ledger, indexes[log].capability(log, c, findings))
		}
	}
	return ledger
}

// A ledgerIndex is what a log has to say of each capability, gathered in one pass.
type ledgerIndex struct {
	specs    map[string][]string         // the ids of living specs, by capability
	retired  map[string][]records.Target // by capability
	worklist map[string][]int            // the indexes of findings, by the id of a decision
}

func indexLedger(log *records.Log) *ledgerIndex {
	index := &ledgerIndex{
		specs:    map[string][]string{},
		retired:  map[string][]records.Target{},
		worklist: map[string][]int{},
	}
	for _, r := range log.Records {
		if r.SpecState() == records.Living {
			for _, name := range covered(log, r) {
				index.specs[name] = append(index.specs[name], r.ID)
			}
		}
	}
	for _, t := range log.Retired() {
		for _, name := range covered(log, t.Decision) {
			index.retired[name] = append(index.retired[name], t)
		}
	}
	return index
}

// covered returns the capabilities that a record covers, each once.
func covered(log *records.Log, r *records.Record) []string {
	names := slices.Clone(r.Capabilities())
	if r.Covers("*") {
		for _, c := range log.Ledger() {
			names = append(names, c.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (index *ledgerIndex) capability(log *records.Log, from records.Capability, findings []finding.Finding) Capability {
	c := Capability{
		Name:        from.Name,
		State:       from.State,
		Description: from.Description,
		Specs:       []string{},
		Retired:     []Target{},
		Remaining:   []Removal{},
		Log:         log.Dir,
		from:        from,
	}
	if from.Decision != nil {
		c.DecidedBy = from.Decision.ID
	}
	c.Specs = append(c.Specs, index.specs[c.Name]...)
	removes := map[string]bool{} // by the id of a decision
	if cut := from.Cut(); cut != nil {
		c.Enacted = cut.Front.Get("enacted").String()
		removes[cut.ID] = true
	}
	for _, t := range index.retired[c.Name] {
		c.Retired = append(c.Retired, Target{Target: t.String(), State: t.State(), RetiredBy: t.Decision.ID})
		removes[t.Decision.ID] = true
	}
	var remaining []int
	for id := range removes {
		remaining = append(remaining, index.worklist[id]...)
	}
	slices.Sort(remaining)
	for _, i := range remaining {
		f := findings[i]
		c.Remaining = append(c.Remaining, Removal{
			Path:     f.Pos.Filename,
			Line:     f.Pos.Line,
			Column:   f.Pos.Column,
			Decision: f.Subject,
			Message:  f.Message,
		})
	}
	return c
}

// Write writes the table, then the retired surface and the worklists.
func (l Ledger) Write(p *Page) {
	severalLogs := slices.ContainsFunc(l, func(c Capability) bool { return c.Log != l[0].Log })
	var rows, targets [][]string
	for _, c := range l {
		log := "" // the table leaves out an empty column
		if severalLogs {
			log = p.path(c.Log)
		}
		toRemove := "-"
		if c.from.Cut() != nil || len(c.Retired) > 0 {
			toRemove = fmt.Sprint(len(c.Remaining))
		}
		specs := cmp.Or(strings.Join(c.Specs, ", "), "-")
		rows = append(rows, []string{log, c.Name, c.State, c.decision(), specs, toRemove, printable.OneLine(c.Description)})
		for _, t := range c.Retired {
			targets = append(targets, []string{t.Target, t.State, t.RetiredBy, c.Name})
		}
	}
	p.Table([]string{"LOG", "CAPABILITY", "STATE", "DECIDED BY", "LIVING SPECS", "TO REMOVE", "DESCRIPTION"}, rows)
	p.section("Retired surface", targets)
	for _, c := range l {
		var work []string
		for _, r := range c.Remaining {
			work = append(work, fmt.Sprintf("%s:%d:%d: %s", p.path(r.Path), r.Line, r.Column, r.Message))
		}
		p.section(fmt.Sprintf("To remove from %s: %s", c.Name, suggest.Count(len(work), "place")), oneColumn(work))
	}
}

func (c Capability) decision() string {
	switch {
	case c.Enacted != "":
		return c.DecidedBy + " cut, enacted"
	case c.DecidedBy != "":
		return c.DecidedBy + " " + c.from.Decision.Verb()
	case c.State == records.Active:
		return "adr.yaml"
	}
	return "no accepted add"
}
