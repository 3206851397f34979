package frozen

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

func (c comparison) checkBody() {
	if frozentext.SameBody(c.old, c.now) {
		return // though reflowing may have changed where a label ends
	}
	for _, change := range frozentext.Body(c.old, c.now, c.hidden) {
		pos := c.now.File.Pos(min(change.New, max(c.now.Body.End-1, 0)))
		pos = c.now.File.Pos(c.now.File.LineStart(pos.Line))
		if change.Kind != frozentext.Changed && change.Kind != frozentext.Removed {
			c.checkAddition(change)
		} else if f := labelAt(c.old, change.Old); f != nil {
			c.fieldError(pos, f.Name, false, c.now.Field(f.Key) == nil)
		} else {
			what := map[frozentext.Kind]string{frozentext.Changed: "changed", frozentext.Removed: "removed"}[change.Kind]
			c.Errorf(pos, "%s is frozen, and the line %.60q was %s; restore it and append an amendment, or waive a typo fix",
				c.old, lineAt(c.old, change.Old), what).About(c.old.ID)
		}
	}
}

func (c comparison) checkAddition(change frozentext.Change) {
	pos, text := c.now.File.Pos(change.New), lineAt(c.now, change.New)
	f := labelAt(c.now, change.New)
	isLabel := f != nil && f.Pos.Line == pos.Line
	isNote := frozentext.IsNote(text) && (!isLabel || f.Key != "date") || frozentext.OpensWithSuccession(text) && c.statesEdge(pos.Line)
	switch {
	case change.Kind == frozentext.Appended, c.migrated(), isNote:
	case isLabel:
		c.fieldError(pos, f.Name, true, false)
	case change.Kind == frozentext.Spliced:
		c.Errorf(pos, "%s is frozen, and %.60q was put into its text; append an amendment instead", c.old, text).About(c.old.ID)
	case !c.old.Imported() && c.insideSection(change):
		c.Warnf(pos, "%s is frozen, and %.60q was added inside it; date the note, or append it as an amendment", c.old, text).About(c.old.ID)
	}
}

// statesEdge reports whether a line of today's version names a record that it replaces or amends, or the reverse.
func (c comparison) statesEdge(line int) bool {
	return slices.ContainsFunc(successions(c.now), func(e *records.Edge) bool { return e.Pos.Line == line })
}

// insideSection reports whether added lines pass for part of an old section.
func (c comparison) insideSection(change frozentext.Change) bool {
	headings := c.now.Headings()
	i := slices.IndexFunc(headings, func(h source.Heading) bool { return h.Level > 1 })
	return (i < 0 || headings[i].Start < change.New) && !slices.ContainsFunc(headings, func(h source.Heading) bool { return h.Start == change.New })
}

func lineAt(r *records.Record, offset int) string {
	return strings.TrimSpace(r.File.Text[offset:source.LineEnd(r.File.Text, offset)])
}

// labelAt returns the label whose value is on the line at offset, or nil. Of
// several there, none can be blamed.
func labelAt(r *records.Record, offset int) (found *records.Field) {
	for i, f := range r.Fields {
		if v := f.Value; f.Label && v.Pos.Offset <= source.LineEnd(r.File.Text, offset) && offset <= v.Pos.Offset+len(v.Text) {
			if found != nil {
				return nil
			}
			found = &r.Fields[i]
		}
	}
	return found
}

// hidden returns the parts of either version's body that may change.
func (c comparison) hidden(r *records.Record) (spans []source.Span) {
	text := r.File.Text
	wholeLine := func(offset int) {
		spans = append(spans, source.Span{Start: source.LineBegin(text, offset), End: source.LineEnd(text, offset)})
	}
	if c.old.Title == c.now.Title && r.Heading.Text != "" {
		wholeLine(r.Heading.Pos.Offset) // its number may be put right
	}
	for _, f := range r.Fields {
		if f.Label && (c.migrated() || c.isMutable(f.Key) || c.mayFill(f.Key, c.old.Get(f.Key))) {
			name, value := f.Pos.Offset, f.Value.Pos.Offset
			nameEnd := name + strings.IndexAny(text[name:max(name, value)]+"\n", "|\n") // in a table, other cells lie between
			spans = append(spans, source.Span{Start: name, End: nameEnd}, source.Span{Start: value, End: value + len(f.Value.Text)})
		}
	}
	spans = append(spans, frozentext.MovedFolders(c.Repo().Source, c.old, c.now, r)...)
	sameEdge := func(a, b *records.Edge) bool { return a.Field == b.Field && a.Ref == b.Ref && a.Partial == b.Partial }
	if !slices.EqualFunc(successions(c.old), successions(c.now), sameEdge) {
		for _, e := range successions(r) {
			line := r.File.Line(e.Pos.Line) + "\n"
			kept := strings.Contains(c.old.File.Text, line) && strings.Contains(c.now.File.Text, line) // but may hold the edge in only one
			if !kept && frozentext.OpensWithSuccession(line) {
				wholeLine(e.Pos.Offset) // "Amended by ADR-N" may gain another
			}
		}
	}
	return spans
}

func successions(r *records.Record) []*records.Edge {
	return r.Out(records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy)
}
