package records

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
	"github.com/adrvet/adrvet/internal/dialect/relation"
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
			if relation.RepeatsTitle(e.Proviso, to.Title) {
				resolved.Proviso = ""
			}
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
	isNamed := func(to *Record) bool { return path.Base(to.Path) == e.Text+path.Ext(to.Path) }
	if i := slices.IndexFunc(found, isNamed); i >= 0 {
		return found[i : i+1] // "0007-use-x" is one record, though others have its number
	}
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

// Sorted sorts a list of records by number, in place, and drops repeats.
func Sorted(list []*Record) []*Record {
	slices.SortFunc(list, byNumber)
	return slices.Compact(list)
}

func byNumber(a, b *Record) int {
	return cmp.Or(
		a.Family()-b.Family(),
		len(a.Number)-len(b.Number), // 304.9 comes before 304.10
		strings.Compare(a.Number, b.Number),
		strings.Compare(a.Path, b.Path),
	)
}
