package edit

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// Import puts a v0 record's status, date and relations in its frontmatter,
// which is all that adr/v1 reads, except for the keys that were given.
// Whatever that replaces, or cannot express, is kept under "imported".
func (e *Record) Import(kind *contract.Kind, status records.Status, given *node.Value) {
	imported := Map("from", contract.V0)
	if written := e.statusToKeep(); written != "" {
		Put(imported, "status", Text(written))
	}
	if !strings.EqualFold(e.Front.Get("status").String(), string(status)) {
		e.SetKey("status", Text(string(status)))
	}
	if e.Dated() && e.Front.Get("date") == nil {
		e.SetKey("date", Literal(e.Date))
	}
	unmapped := Map()
	for _, field := range RelationFields {
		if given.Get(field) == nil {
			Put(unmapped, field, e.importRelation(kind, field))
		}
	}
	if !unmapped.Empty() {
		Put(imported, "unmapped", unmapped)
	}
	e.SetKey("imported", imported)
}

// statusToKeep returns the status as it was written, or "".
func (e *Record) statusToKeep() string {
	written := e.Get("status").String()
	if f := e.Field("status"); f != nil && f.Label {
		written, _, _ = strings.Cut(written, "\n") // the rest of a section stays in the body
	}
	reads, _, _ := e.Log.ReadStatus(written)
	if e.Status == records.Deprecated && reads != records.Deprecated {
		return string(records.Deprecated) // the title or a later line said it, and nothing else will
	}
	return written
}

// RelationFields are the fields by which a v0 record names others.
var RelationFields = []string{
	records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy, records.Extends,
}

// importRelation sets the key of one relation. It returns what would otherwise be lost, or nil.
func (e *Record) importRelation(kind *contract.Kind, field string) *node.Value {
	ids, lost := e.relationIDs(kind, field)
	old := e.Front.Get(field)
	if sameRefs(old, ids) && len(lost) == 0 {
		return nil
	}
	if len(ids) > 0 {
		e.SetKey(field, OneOrList(ids...))
	} else if !old.Empty() {
		e.SetKey(field, List())
	}
	if !old.Empty() {
		return old
	}
	return OneOrList(lost...)
}

// relationIDs returns the ids for an adr/v1 field, and the text of the relations that it cannot hold.
func (e *Record) relationIDs(kind *contract.Kind, field string) (ids, lost []string) {
	isBackLink := field == records.SupersededBy || field == records.AmendedBy
	allowed := isBackLink || kind.Edges[field] != nil
	for _, edge := range e.Edges {
		if V1Field(edge) != field {
			continue
		}
		to := edge.To
		hasIDInLog := to != nil && to.Log == e.Log && to.Number != "" && Means(e.Log.Find(to.Ref), to)
		switch {
		case !allowed || !hasIDInLog || to == e.Record || !Outright(edge):
			lost = append(lost, edge.Text)
		case field == records.Amends && edge.Section != "" && to.Section(edge.Section) != nil:
			ids = append(ids, to.ID+"#"+edge.Section)
		case !slices.Contains(ids, to.ID):
			ids = append(ids, to.ID)
		}
	}
	return ids, slices.Compact(lost) // a number that two records share gave two edges
}

// V1Field returns an edge's field under adr/v1, where "supersedes ADR-3 in part" is an amendment.
func V1Field(edge *records.Edge) string {
	switch {
	case edge.Partial && edge.Field == records.Supersedes:
		return records.Amends
	case edge.Partial && edge.Field == records.SupersededBy:
		return records.AmendedBy
	}
	return edge.Field
}

// sameRefs reports whether a value already names those ids, however it spells them.
func sameRefs(v *node.Value, ids []string) bool {
	return slices.EqualFunc(v.Each(), ids, func(item *node.Value, id string) bool {
		if item.String() == id {
			return true
		}
		written, ok := records.ParseRef(item.String())
		meant, _ := records.ParseRef(id)
		return ok && written == meant
	})
}
