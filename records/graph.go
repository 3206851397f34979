package records

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/page"
)

// link resolves a record's edges. A reference to a family becomes an edge to each member.
func (repo *Repo) link(r *Record) {
	written := r.Edges
	r.Edges = nil
	for _, e := range written {
		targets := repo.targets(e)
		if len(targets) == 0 {
			r.Edges = append(r.Edges, e)
		}
		isAmbiguous := len(targets) > 1 && targets[0].Key() == targets[1].Key()
		for _, to := range targets {
			resolved := *e
			resolved.To = to
			resolved.ambiguous = isAmbiguous
			r.Edges = append(r.Edges, &resolved)
			to.Incoming = append(to.Incoming, &resolved)
		}
	}
}

// targets returns the records that an edge points at. It clears a Ref that turns out to be no record's.
func (repo *Repo) targets(e *Edge) []*Record {
	from := e.From
	if e.link != "" {
		linked := path.Join(path.Dir(from.Path), e.link)
		if to := repo.At(linked); to != nil {
			return []*Record{to}
		}
		if repo.Has(linked) {
			e.Ref = Ref{} // some other numbered page
			return nil
		}
		for _, to := range repo.Named(path.Base(e.link)) {
			if to.Log == from.Log {
				return []*Record{to}
			}
		}
		if !from.Typed() && namesAnotherRecord(e.link, from.Log) {
			e.Ref = Ref{}
			return nil
		}
	}
	if !from.Typed() && !from.Log.Uses(e.Ref) {
		e.Ref = Ref{} // another project's numbers
	}
	member := e.Ref
	member.Number += "." + e.part
	if e.part != "" && from.Log.Find(member) != nil {
		e.Ref = member
	}
	found := from.Log.Find(e.Ref)
	// An archived record may name the current one that replaced it.
	for _, log := range repo.LogsFor(from.Path) {
		if len(found) == 0 && !from.Typed() {
			found = log.Find(e.Ref)
		}
	}
	found = withLetterOf(e.Text, found)
	// Where each folder counts from 1, a number means the record in the same folder.
	if len(found) > 1 && found[0].Number == e.Number {
		elsewhere := func(to *Record) bool { return path.Dir(to.Path) != path.Dir(from.Path) }
		if near := slices.DeleteFunc(slices.Clone(found), elsewhere); len(near) == 1 {
			return near
		}
	}
	return found
}

// namesAnotherRecord reports whether a dead link has neither a log's folder nor the title of the
// record with its number, as "old-log/0001-fax.md" has not. It is of a log that is gone.
func namesAnotherRecord(link string, log *Log) bool {
	name, _ := ParseName(path.Base(link))
	folder := path.Base(path.Dir(link))
	if name.Slug == "" || folder == "." || folder == ".." || naming.IsLog(folder) {
		return false
	}
	mayBeMeant := func(r *Record) bool { return r.Slug == name.Slug || path.Base(path.Dir(r.Path)) == folder }
	namesakes := log.Find(name.Ref)
	return namesakes != nil && !slices.ContainsFunc(namesakes, mayBeMeant)
}

// withLetterOf chooses among ADR-7 and ADR-7a by the letter that an id ends in, if it has one.
func withLetterOf(id string, found []*Record) []*Record {
	for _, r := range found {
		if r.Letter != "" && r.Folder == "" && strings.HasSuffix(strings.ToLower(id), r.Number+r.Letter) {
			return []*Record{r}
		}
	}
	return found
}

// Successors returns the records that replace the whole of this one: those that
// it names, and the accepted ones that name it.
func (r *Record) Successors() []*Record {
	var found []*Record
	for _, e := range r.Edges {
		if e.Field == SupersededBy && e.To != nil && e.To != r && !e.Partial {
			found = append(found, e.To)
		}
	}
	for _, e := range r.Incoming {
		replacesWhole := e.Field == Supersedes && e.From != r && !e.Partial && !e.ambiguous
		if replacesWhole && e.From.Outcome() == Accepted && !r.outlives(e.From) {
			found = append(found, e.From)
		}
	}
	return Sorted(found)
}

// SuccessorNumbers returns the number of every successor that the record names,
// even for a part of it, and of every accepted record that supersedes it whole.
func (r *Record) SuccessorNumbers() []string {
	numbers := []string{}
	add := func(number string) {
		if number != "" && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	for _, e := range r.Out(SupersededBy) {
		if e.To == nil {
			add(e.Number)
		} else {
			add(cmp.Or(e.To.Number, e.To.ID))
		}
	}
	for _, s := range r.Successors() {
		add(cmp.Or(s.Number, s.ID))
	}
	return numbers
}

// outlives reports whether the record says that much of it outlives its successor.
func (r *Record) outlives(successor *Record) bool {
	if r.Status.Stale() {
		return false
	}
	// "Accepted; the retry rule is superseded by ADR-9" knows its successor, and still says accepted.
	statusNamesIt := !r.Typed() && page.HasWord(r.Get("status").String(), successor.ID)
	return statusNamesIt || r.declaresPartlySuperseded() || slices.ContainsFunc(r.Edges, func(e *Edge) bool {
		partlyReplaced := e.Field == SupersededBy && e.Partial
		return e.To == successor && (e.Field == AmendedBy || partlyReplaced)
	})
}

// Heirs follows supersession to its end, and returns the records there that are not stale.
func (r *Record) Heirs() []*Record {
	l := r.Log
	l.heirsMu.Lock()
	defer l.heirsMu.Unlock()
	if l.heirs == nil {
		// Filled in order, so that a cycle gives the same answer on every run.
		l.heirs = map[*Record][]*Record{}
		for _, other := range l.Records {
			l.follow(other)
		}
	}
	return l.heirs[r]
}

// follow computes the heirs of a record, and remembers them.
func (l *Log) follow(r *Record) []*Record {
	if found, ok := l.heirs[r]; ok {
		return found
	}
	l.heirs[r] = nil // ends a cycle
	var found []*Record
	for _, next := range r.Successors() {
		if next.Standing().Stale() {
			found = append(found, l.follow(next)...)
		} else {
			found = append(found, next)
		}
	}
	l.heirs[r] = Sorted(found)
	return l.heirs[r]
}

// Sorted sorts a list of records by number, in place, and drops repeats.
func Sorted(list []*Record) []*Record {
	slices.SortFunc(list, func(a, b *Record) int {
		return cmp.Or(
			a.Family()-b.Family(),
			len(a.Number)-len(b.Number), // 304.9 comes before 304.10
			strings.Compare(a.Number, b.Number),
			strings.Compare(a.Path, b.Path),
		)
	})
	return slices.Compact(list)
}
