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
	imported, unmapped := Map("from", contract.V0), Map()
	if f := e.Field("status"); f != nil && !f.Value.Empty() {
		line, _, _ := strings.Cut(f.Value.String(), "\n")
		if !f.Label {
			line = f.Value.String()
		}
		Put(imported, "status", Text(line))
	}
	if !strings.EqualFold(e.Front.Get("status").String(), string(status)) {
		e.SetKey("status", Text(string(status)))
	}
	if e.Dated() && e.Front.Get("date") == nil {
		e.SetKey("date", Literal(e.Date))
	}
	for _, field := range []string{records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy, records.Extends} {
		ids, lost := e.carried(kind, field)
		old := e.Front.Get(field)
		if given.Get(field) != nil || sameRefs(old, ids) && len(lost) == 0 {
			continue
		}
		if !old.Empty() {
			Put(unmapped, field, old)
		} else {
			Put(unmapped, field, OneOrList(lost...))
		}
		if len(ids) > 0 {
			e.SetKey(field, OneOrList(ids...))
		} else if !old.Empty() {
			e.SetKey(field, List())
		}
	}
	if !unmapped.Empty() {
		Put(imported, "unmapped", unmapped)
	}
	e.SetKey("imported", imported)
}

// carried returns the ids for an adr/v1 edge, and the text of the relations that have none.
func (e *Record) carried(kind *contract.Kind, field string) (ids, lost []string) {
	amendment := map[string]string{records.Supersedes: records.Amends, records.SupersededBy: records.AmendedBy}
	allowed := kind.Edges[field] != nil || field == records.SupersededBy || field == records.AmendedBy
	for _, edge := range e.Edges {
		typed := edge.Field
		if edge.Partial && amendment[typed] != "" {
			typed = amendment[typed] // replacing a part is amending
		}
		switch to := edge.To; {
		case typed != field:
		case !allowed || to == nil || to == e.Record || to.Log != e.Log || to.Number == "":
			lost = append(lost, edge.Text)
		case edge.Section != "" && to.Section(edge.Section) != nil && field == records.Amends:
			ids = append(ids, to.ID+"#"+edge.Section)
		case !slices.Contains(ids, to.ID):
			ids = append(ids, to.ID)
		}
	}
	return ids, lost
}

func sameRefs(v *node.Value, ids []string) bool {
	return slices.EqualFunc(v.Each(), ids, func(item *node.Value, id string) bool {
		written, ok := records.ParseRef(item.String())
		meant, _ := records.ParseRef(id)
		return item.String() == id || ok && written == meant
	})
}
