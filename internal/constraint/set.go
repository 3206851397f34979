package constraint

import (
	"slices"
	"sync"

	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/records"
)

// A Set is the constraints of every record in a repository. Get it from a snapshot.
type Set struct {
	// Modules returns the repository's Go modules.
	Modules func() gofiles.Modules

	repo    *records.Repo
	all     []*Constraint
	blocks  map[*records.Record]Blocks
	endedBy map[*Constraint]*records.Record
}

// Read parses the blocks of every record, but those of an archive with its own numbers.
func Read(repo *records.Repo) *Set {
	s := &Set{
		Modules: sync.OnceValue(func() gofiles.Modules { return gofiles.FindModules(repo.Files, repo.Read) }),
		repo:    repo,
		blocks:  map[*records.Record]Blocks{},
		endedBy: map[*Constraint]*records.Record{},
	}
	for _, log := range repo.AllLogs() {
		for _, r := range log.Records {
			if blocks := Parse(r); !blocks.isEmpty() {
				s.blocks[r] = blocks
				s.all = append(s.all, blocks.Constraints...)
			}
		}
	}
	for _, c := range s.all {
		s.adopt(c)
		if amender := amenderOf(c); amender != nil {
			s.endedBy[c] = amender
		}
		if c.Verb == Lift && c.Record.Outcome() == records.Accepted {
			for _, lifted := range s.Lifted(c) {
				s.endedBy[lifted] = c.Record
			}
		}
	}
	return s
}

// adopt ties a line to the repository's files, and gives each name both its import path and its folder.
func (s *Set) adopt(c *Constraint) {
	c.Source = &s.repo.Source
	for i := range c.Names {
		name := &c.Names[i]
		if name.Dir != "" {
			name.Package = s.Modules().ImportPath(name.Dir)
		} else {
			name.Dir = s.Modules().Dir(name.Package, c.Record.Log.Root)
		}
	}
}

// All returns every line that could be read, whatever its record's status. The caller must not alter the list.
func (s *Set) All() []*Constraint { return s.all }

// Blocks returns what a record's blocks say, with the lines that could not be read.
func (s *Set) Blocks(r *records.Record) Blocks { return s.blocks[r] }

// Of returns the lines of one record, whatever its status. The caller must not alter the list.
func (s *Set) Of(r *records.Record) []*Constraint { return s.blocks[r].Constraints }

// InForce returns the governs, forbid and require lines that bind, in the given logs or else in all.
func (s *Set) InForce(logs ...*records.Log) []*Constraint {
	return slices.DeleteFunc(slices.Clone(s.all), func(c *Constraint) bool {
		inOtherLog := len(logs) > 0 && !slices.Contains(logs, c.Record.Log)
		return inOtherLog || !s.Binds(c)
	})
}

// Binds reports whether a line is in force: its record is, and no other has ended it.
func (s *Set) Binds(c *Constraint) bool {
	return c.Verb != Lift && c.Record.Enforceable() && s.endedBy[c] == nil
}

// EndedBy returns the accepted record that lifted a line or amended its section, or nil.
// The end is lasting, as a supersession is: it stands even once that record is replaced.
func (s *Set) EndedBy(c *Constraint) *records.Record { return s.endedBy[c] }

// LiftsFrom returns the records that a lift line names. An upstream's own upstreams are not ours, whatever their names.
func (s *Set) LiftsFrom(lift *Constraint) []*records.Record {
	if lift.Lifts.Upstream == "" {
		return lift.Record.Log.Find(lift.Lifts.Ref)
	}
	if u := s.repo.Upstream(lift.Lifts.Upstream); u != nil && lift.Record.Log.Upstream == "" {
		return u.Log.Find(lift.Lifts.Ref)
	}
	return nil
}

// Lifted returns the lines of other records that a lift line repeats.
func (s *Set) Lifted(lift *Constraint) []*Constraint {
	var found []*Constraint
	for _, r := range s.LiftsFrom(lift) {
		for _, c := range s.Of(r) {
			if r != lift.Record && c.key == lift.Lifts.Line.key {
				found = append(found, c)
			}
		}
	}
	return found
}

// amenderOf returns an accepted record that replaces the section that holds a line, or nil.
func amenderOf(c *Constraint) *records.Record {
	for _, e := range c.Record.In(records.Amends, records.Supersedes) {
		decided := e.From != c.Record && e.From.Outcome() == records.Accepted
		if decided && e.Section != "" && inSection(c, e.Section) {
			return e.From
		}
	}
	return nil
}

func inSection(c *Constraint, name string) bool {
	h := c.Record.Section(name)
	return h != nil && h.Start <= c.Pos.Offset && c.Pos.Offset < h.End
}

// MovedUnder compares two versions of a line. It returns the amendment
// whose section holds the line now and did not before, or nil.
func MovedUnder(old, now *Constraint) *records.Edge {
	for _, e := range now.Record.In(records.Amends, records.Supersedes) {
		if e.Section != "" && inSection(now, e.Section) && !inSection(old, e.Section) {
			return e
		}
	}
	return nil
}
