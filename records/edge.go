package records

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/node"
)

// The edges that every log may have. adr.yaml can declare more.
const (
	Supersedes   = "supersedes"
	SupersededBy = "superseded_by"
	Amends       = "amends"
	AmendedBy    = "amended_by"
	Extends      = "extends"
	Reinstates   = "reinstates"
	ReinstatedBy = "reinstated_by"
	DecidedBy    = "decided_by"
	Basis        = "basis"
)

// An Edge is one record's reference to another.
type Edge struct {
	Ref             // empty when Text names no record by number
	Field    string // "supersedes", "basis", ...
	Source   string // of a basis entry: "precedent" or "evidence"
	Text     string // as written
	Pos      token.Position
	Section  string // after the "#"
	Partial  bool   // it leaves the older record in force
	Proviso  string // words after a supersession that limit it, or that may; see [Edge.Unclear]
	From, To *Record

	link string // the target of a Markdown link
	part string // the 2 of "ADR-410-2"

	ambiguous bool // To shares its number with another record, which may be the one meant
}

// Dangling reports whether the edge names a record that does not exist.
func (e *Edge) Dangling() bool { return e.To == nil && e.Number != "" }

// Unclear reports whether a supersession may be of the whole record or of a part:
// words that adrvet cannot place follow it, and the older record does not say that it has ended.
func (e *Edge) Unclear() bool {
	older := e.From
	if e.Field == Supersedes {
		older = e.To
	}
	return e.Proviso != "" && !e.Partial && older != nil && !older.Status.Stale()
}

// Out returns the record's edges in the given fields.
func (r *Record) Out(fields ...string) []*Edge { return inFields(r.Edges, fields) }

// In returns the edges of other records that point here from the given fields.
func (r *Record) In(fields ...string) []*Edge { return inFields(r.Incoming, fields) }

func inFields(edges []*Edge, fields []string) []*Edge {
	var found []*Edge
	for _, e := range edges {
		if slices.Contains(fields, e.Field) {
			found = append(found, e)
		}
	}
	return found
}

func (r *Record) readEdges() {
	if !r.Typed() {
		r.readRelations()
		return
	}
	fields := map[string]bool{
		Supersedes: true, SupersededBy: true, Amends: true, AmendedBy: true, Extends: true, DecidedBy: true,
	}
	for _, kind := range r.Log.Config.Kinds {
		for field := range kind.Edges {
			fields[field] = true
		}
	}
	for _, f := range r.Front.Fields {
		for _, item := range f.Value.Each() {
			if f.Key == Basis {
				r.readBasis(item)
			} else if fields[f.Key] {
				r.Edges = append(r.Edges, r.typedEdge(f.Key, item))
			}
		}
	}
}

// readBasis reads a precedent, and evidence that is nothing but a record's id.
func (r *Record) readBasis(entry *node.Value) {
	for _, source := range []string{"precedent", "evidence"} {
		for _, item := range entry.Get(source).Each() {
			e := r.typedEdge(Basis, item)
			e.Source = source
			isID := e.Number != "" && strings.Contains(strings.ToUpper(e.Text), "ADR")
			if source == "precedent" || isID {
				r.Edges = append(r.Edges, e)
			}
		}
	}
}

// typedEdge reads a frontmatter value such as "ADR-7" or "ADR-7#D2".
func (r *Record) typedEdge(field string, v *node.Value) *Edge {
	for len(v.Items) == 1 {
		v = v.Items[0] // unquoted, [[ADR-7]] is a list in a list
	}
	e := &Edge{Field: field, Text: v.String(), Pos: v.Pos, From: r}
	if v.Is(node.Map) && len(v.Fields) == 1 {
		// Unquoted, "ADR-7#D2: Title" is a map.
		e.Text = strings.TrimSpace(v.Fields[0].Key + ": " + v.Fields[0].Value.String())
		return e
	}
	id, section, _ := strings.Cut(e.Text, "#")
	e.Ref, _ = ParseRef(id)
	e.Section = strings.TrimSpace(section)
	e.Partial = e.Section != ""
	return e
}
