package frozen

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/internal/revise"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/records"
)

var (
	succession = lazy.Regexp(`(?i)^\PL*(?:part(?:ial)?ly )?(?:amend|super[sc]e|replace[sd]|refine[sd]|revise[sd])`)
	// A note says that it is one, with a label, a date or the record behind it. "Updates go by mail" does not.
	note = lazy.Regexp(`(?i)^\PL*(?:note|warning|update[sd]?|addend\w*|errat\w*|amend\w*|deprecated|archived|previous status)[ \d]*(?:$|[^\pL\d ]|(?:on|by|in)\b)` +
		`|^.{0,40}(?:\d{4}-\d\d-\d\d|\b(?:amend(?:ed|ment)|super[sc]eded)\b)`)
)

func (c comparison) checkBody() {
	if revise.SameBody(c.old, c.now) {
		return // though reflowing may have changed where a label ends
	}
	for _, change := range revise.Body(c.old, c.now, c.hidden) {
		pos := c.now.File.Pos(min(change.New, max(c.now.Body.End-1, 0)))
		pos = c.now.File.Pos(c.now.File.LineStart(pos.Line))
		if change.Kind != revise.Changed && change.Kind != revise.Removed {
			c.checkAddition(change)
		} else if f := labelAt(c.old, change.Old); f != nil {
			c.fieldError(pos, f.Name, false, c.now.Field(f.Key) == nil)
		} else {
			what := map[revise.Kind]string{revise.Changed: "changed", revise.Removed: "removed"}[change.Kind]
			c.Errorf(pos, "%s is frozen, and the line %.60q was %s; restore it and append an amendment, or waive a typo fix",
				c.old, lineAt(c.old, change.Old), what).About(c.old.ID)
		}
	}
}

func (c comparison) checkAddition(change revise.Change) {
	pos, text := c.now.File.Pos(change.New), lineAt(c.now, change.New)
	f := labelAt(c.now, change.New)
	isLabel := f != nil && f.Pos.Line == pos.Line
	isNote := note().MatchString(text) && (!isLabel || f.Key != "date") || succession().MatchString(text) && c.statesEdge(pos.Line)
	switch {
	case change.Kind == revise.Appended, c.migrated(), isNote:
	case isLabel:
		c.fieldError(pos, f.Name, true, false)
	case change.Kind == revise.Spliced:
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
func (c comparison) insideSection(change revise.Change) bool {
	headings := c.now.Headings()
	i := slices.IndexFunc(headings, func(h markdown.Heading) bool { return h.Level > 1 })
	return (i < 0 || headings[i].Start < change.New) && !slices.ContainsFunc(headings, func(h markdown.Heading) bool { return h.Start == change.New })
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
func (c comparison) hidden(r *records.Record) (spans []markdown.Span) {
	text := r.File.Text
	wholeLine := func(offset int) {
		spans = append(spans, markdown.Span{Start: source.LineBegin(text, offset), End: source.LineEnd(text, offset)})
	}
	if c.old.Title == c.now.Title && r.Heading.Text != "" {
		wholeLine(r.Heading.Pos.Offset) // its number may be put right
	}
	for _, f := range r.Fields {
		if f.Label && (c.migrated() || c.isMutable(f.Key) || c.mayFill(f.Key, c.old.Get(f.Key))) {
			name, value := f.Pos.Offset, f.Value.Pos.Offset
			nameEnd := name + strings.IndexAny(text[name:max(name, value)]+"\n", "|\n") // in a table, other cells lie between
			spans = append(spans, markdown.Span{Start: name, End: nameEnd}, markdown.Span{Start: value, End: value + len(f.Value.Text)})
		}
	}
	spans = append(spans, c.movedFolders(r)...)
	sameEdge := func(a, b *records.Edge) bool { return a.Field == b.Field && a.Ref == b.Ref && a.Partial == b.Partial }
	if !slices.EqualFunc(successions(c.old), successions(c.now), sameEdge) {
		for _, e := range successions(r) {
			line := r.File.Line(e.Pos.Line) + "\n"
			kept := strings.Contains(c.old.File.Text, line) && strings.Contains(c.now.File.Text, line) // but may hold the edge in only one
			if !kept && succession().MatchString(line) {
				wholeLine(e.Pos.Offset) // "Amended by ADR-N" may gain another
			}
		}
	}
	return spans
}

var filePath = lazy.Regexp(`(?:[\w.-]+/)+[\w.-]*\.[A-Za-z]\w*`)

// movedFolders returns the folder of each path that has followed its file: the
// old version's is gone, and the new version's exists.
func (c comparison) movedFolders(r *records.Record) (spans []markdown.Span) {
	has := func(file string) bool { return c.Repo.Has(file) && !c.Repo.Gone(file) }
	names := func(version *records.Record, exists bool) map[string]bool {
		found := map[string]bool{}
		for _, file := range filePath().FindAllString(version.File.Text, -1) {
			if exists == (has(c.now.Log.Path(file)) || has(path.Join(path.Dir(c.now.Path), file))) {
				found[path.Base(file)] = true
			}
		}
		return found
	}
	gone, present := names(c.old, false), names(c.now, true)
	for _, m := range filePath().FindAllStringIndex(r.File.Text, -1) {
		if folder, name := path.Split(r.File.Text[m[0]:m[1]]); gone[name] && present[name] {
			spans = append(spans, markdown.Span{Start: m[0], End: m[0] + len(folder)})
		}
	}
	return spans
}

func successions(r *records.Record) []*records.Edge {
	return r.Out(records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy)
}
