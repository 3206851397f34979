package records

// This file turns the records that a relation names into edges.

import (
	"cmp"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// addEdges adds the records that v.Text[at:] opens with. A successor that is no
// record, such as an issue, is still an edge, with only its Text.
func (r *Record) addEdges(v *node.Value, at int, kind relation.Kind) {
	found := r.addMentions(v, at, kind) || r.addNamed(v, at, kind)
	if isFlowList := strings.HasPrefix(v.Text[at:], "[") && strings.HasSuffix(v.Text, "]"); isFlowList && !found {
		items := &node.Value{Kind: node.Scalar, Pos: v.Pos, Text: strings.TrimSuffix(v.Text, "]")}
		found = r.addMentions(items, at+len("["), kind) // "[12, 13]", in fenced YAML
	}
	if found || kind.Field != SupersededBy || relation.IsPlaceholder(v.Text[at:]) {
		return
	}
	line := firstLine(v.Text[at:])
	r.addEdge(&Edge{Field: kind.Field, Text: line, Pos: r.within(v, at, at+len(line)), Partial: kind.Partial})
}

// addNamed adds an edge for a value such as "cold-storage", in a log whose records have only names.
func (r *Record) addNamed(v *node.Value, at int, kind relation.Kind) (found bool) {
	name := strings.TrimSpace(v.Text[at:])
	if r.Number != "" || !strings.Contains(name, "-") || name != outline.Slug(name) {
		return false
	}
	link := name + path.Ext(r.Path)
	r.addEdge(&Edge{Field: kind.Field, Text: name, Pos: r.within(v, at, len(v.Text)), Partial: kind.Partial, link: link})
	return true
}

// addMentions adds an edge to each record that v.Text[at:] opens with, and reads any relation that is joined on.
func (r *Record) addMentions(v *node.Value, at int, kind relation.Kind) (found bool) {
	mentions, end := relation.ReadList(v.Text[at:])
	for _, m := range mentions {
		e := &Edge{
			Ref:     m.Ref,
			Field:   kind.Field,
			Text:    m.Text,
			Pos:     r.within(v, at+m.Span.Start, at+m.Span.End),
			Section: m.Section,
			Partial: kind.Partial || m.Partial,
			link:    m.Link,
			part:    m.Part,
		}
		// A record's status is settled before its successor's title is known.
		namesOwnEnd := kind.Field == SupersededBy && !relation.MayBeTitle(m.Proviso)
		if kind.Field == Supersedes || namesOwnEnd {
			e.Proviso = m.Proviso
		}
		r.addEdge(e)
	}
	if len(mentions) == 0 {
		return false
	}
	if gap := relation.NextPhrase(v.Text[at+end:]); gap > 0 {
		r.readPhrase(v, at+end+gap)
	}
	return true
}

// addEdge keeps the first mention, since a record often states a relation twice.
func (r *Record) addEdge(e *Edge) {
	const recent = 32 // so that a huge list does not take quadratic time
	for _, old := range r.Edges[max(0, len(r.Edges)-recent):] {
		sameTarget := old.Ref == e.Ref && old.part == e.part && (e.Number != "" || old.Text == e.Text)
		otherSection := old.Section != "" && e.Section != "" && old.Section != e.Section
		if old.Field == e.Field && sameTarget && !otherSection {
			old.Section = cmp.Or(old.Section, e.Section)
			old.Partial = old.Partial || e.Partial
			old.Proviso = cmp.Or(old.Proviso, e.Proviso)
			old.link = cmp.Or(old.link, e.link)
			return
		}
	}
	e.From = r
	r.Edges = append(r.Edges, e)
}
