package records

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records/node"
)

// The words for derived state. Nobody writes them in a record.
const (
	Active     = "active"
	Absent     = "absent"
	Present    = "present"
	Gone       = "gone"
	Living     = "living"
	Historical = "historical"
)

// A Capability is one row of the ledger.
type Capability struct {
	Name, Description string
	State             string  // Active or Absent
	Added             bool    // an add was accepted, or adr.yaml adopts it without one
	Decision          *Record // the latest accepted add or cut, or nil
}

// Cut returns the decision that made the capability absent, or nil.
func (c Capability) Cut() *Record {
	if c.State == Absent {
		return c.Decision
	}
	return nil
}

// Ledger returns the state of each declared capability.
func (l *Log) Ledger() []Capability { return l.ledger() }

func (l *Log) deriveLedger() []Capability {
	if !l.Typed() {
		return nil
	}
	decisions := map[string][]*Record{}
	for _, r := range l.Records {
		addsOrCuts := r.Verb() == "add" || r.Verb() == "cut"
		if addsOrCuts && r.Outcome() == Accepted {
			for _, name := range r.Capabilities() {
				decisions[name] = append(decisions[name], r)
			}
		}
	}
	var ledger []Capability
	for _, declared := range l.Config.Capabilities {
		ledger = append(ledger, l.deriveCapability(declared, decisions[declared.Name.Text]))
	}
	return ledger
}

// deriveCapability replays a capability's adds and cuts. They are in order of
// number, which decides when dates do not.
func (l *Log) deriveCapability(declared contract.Capability, decisions []*Record) Capability {
	c := Capability{Name: declared.Name.Text, Description: declared.Description, State: Absent}
	c.Added = l.Config.Adopted.Has(c.Name)
	for _, r := range decisions {
		c.Added = c.Added || r.Verb() == "add"
		if c.Decision == nil || !r.predates(c.Decision) {
			c.Decision = r
		}
	}
	active := c.Added || l.Config.Lint.Relaxed
	if c.Decision != nil {
		active = c.Decision.Verb() == "add"
	}
	if active {
		c.State = Active
	}
	return c
}

func (r *Record) predates(other *Record) bool {
	return r.Dated() && other.Dated() && r.Date < other.Date
}

func (l *Log) deriveCuts() map[string]*Record {
	cuts := map[string]*Record{}
	for _, c := range l.Ledger() {
		if cut := c.Cut(); cut != nil {
			cuts[c.Name] = cut
		}
	}
	return cuts
}

// HasCut reports whether any capability is cut.
func (l *Log) HasCut() bool { return len(l.cuts()) > 0 }

// Cuts returns the decisions that cut the record's capabilities, if every one
// of them is cut. A cut is not governed by itself.
func (r *Record) Cuts() []*Record {
	if r.Verb() == "cut" {
		return nil
	}
	var cuts []*Record
	for _, name := range r.Capabilities() {
		cut := r.Log.cuts()[name]
		if cut == nil {
			return nil
		}
		cuts = append(cuts, cut)
	}
	return Sorted(cuts)
}

// Enacted reports whether the record says that its removal is done.
func (r *Record) Enacted() bool { return !r.Front.Get("enacted").Empty() }

// SpecState returns Living or Historical for a spec that was accepted, else "".
func (r *Record) SpecState() string {
	if !r.Kind().IsSpec() || r.Outcome() != Accepted {
		return ""
	}
	cuts := r.Cuts()
	removed := cuts != nil && !slices.ContainsFunc(cuts, func(cut *Record) bool { return !cut.Enacted() })
	if removed || r.Standing().Stale() {
		return Historical
	}
	return Living
}

// A Target is a piece of surface that a decision retires, such as cli:ingest.
type Target struct {
	Surface, Name string
	Value         *node.Value
	Decision      *Record
}

func (t Target) String() string { return t.Value.String() }

// State returns Gone once the retirement is enacted, and Present until then.
func (t Target) State() string {
	if t.Decision.Enacted() {
		return Gone
	}
	return Present
}

// Targets returns what the record lists under targets. A malformed one has no Name.
func (r *Record) Targets() []Target {
	var targets []Target
	for _, v := range r.Front.Get("targets").Each() {
		surface, name, _ := strings.Cut(v.String(), ":")
		targets = append(targets, Target{Surface: surface, Name: strings.TrimSpace(name), Value: v, Decision: r})
	}
	return targets
}

// Retired returns the targets of every retire that was accepted and has not been superseded.
func (l *Log) Retired() []Target {
	var retired []Target
	for _, r := range l.Records {
		if r.Verb() != "retire" || r.Outcome() != Accepted {
			continue
		}
		replacedThenArchived := r.Status == Archived && len(r.Successors()) > 0
		if r.Standing() == Superseded || replacedThenArchived {
			continue
		}
		for _, target := range r.Targets() {
			if target.Surface != "" && target.Name != "" {
				retired = append(retired, target)
			}
		}
	}
	return retired
}
