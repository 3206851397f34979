package frozen

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// checkBody compares the text, less the lost constraints, which have been reported.
func (c comparison) checkBody(lost []*constraint.Constraint) {
	if frozentext.SameBody(c.old, c.now) {
		return // though reflowing may have changed where a label ends
	}
	for _, change := range frozentext.Body(c.old, c.now, c.hidden) {
		c := c.of(change.Words)
		isChanged := func(line *constraint.Constraint) bool { return line.Pos.Line == c.old.File.Pos(change.Old).Line }
		switch {
		case slices.ContainsFunc(lost, isChanged):
		case change.Kind == frozentext.Changed:
			c.reportLoss(change, "changed")
		case change.Kind == frozentext.Removed:
			c.reportLoss(change, "removed")
		default:
			c.checkAddition(change)
		}
	}
}

// reportLoss reports old text that is gone, at the start of the line that now stands in its place.
func (c comparison) reportLoss(change frozentext.Change, what string) {
	file := c.now.File
	lastByte := max(c.now.Body.End-1, 0)
	line := file.Pos(min(change.New, lastByte)).Line
	pos := file.Pos(file.LineStart(line))

	label := labelAt(c.old, change.Old)
	switch {
	case label == nil:
		c.errorf(pos, "%s is frozen, and the line %.60q was %s; restore it and append an amendment, or waive a typo fix",
			c.old, lineAt(c.old, change.Old), what)
	case c.now.Field(label.Key) == nil:
		c.fieldError(pos, label.Name, "removed")
	default:
		c.fieldError(pos, label.Name, "changed")
	}
}

func (c comparison) checkAddition(change frozentext.Change) {
	pos := c.now.File.Pos(change.New)
	text := lineAt(c.now, change.New)
	label := labelAt(c.now, change.New)
	isLabel := label != nil && label.Pos.Line == pos.Line
	isDateLabel := isLabel && label.Key == "date" // it looks like a dated note
	inCode := c.now.Outline().At(source.LineEnd(c.now.File.Text, change.New) - 1).Is(outline.Code)
	isNote := frozentext.IsNote(text) && !isDateLabel && !inCode
	isSuccession := frozentext.OpensWithSuccession(text) && c.statesEdge(pos.Line)
	switch {
	case change.Kind == frozentext.Appended, c.migrated(), isNote, isSuccession:
	// A frozen record may grow in these ways.
	case isLabel:
		c.fieldError(pos, label.Name, "added")
	case change.Kind == frozentext.Spliced:
		c.errorf(pos, "%s is frozen, and %.60q was put into its text; append an amendment instead", c.old, text)
	case !c.old.Imported() && c.insideSection(change):
		c.identify(c.Warnf(pos, "%s is frozen, and %.60q was added inside it; date the note, or append it as an amendment",
			c.old, text))
	}
}

// statesEdge reports whether a line of today's version names a record that it replaces or amends, or the reverse.
func (c comparison) statesEdge(line int) bool {
	return slices.ContainsFunc(successions(c.now), func(e *records.Edge) bool { return e.Pos.Line == line })
}

// insideSection reports whether added lines pass for part of an old section.
func (c comparison) insideSection(change frozentext.Change) bool {
	headings := c.now.Headings()
	first := slices.IndexFunc(headings, func(h source.Heading) bool { return h.Level > 1 })
	inPreamble := first >= 0 && change.New <= headings[first].Start
	opensSection := slices.ContainsFunc(headings, func(h source.Heading) bool { return h.Start == change.New })
	return !inPreamble && !opensSection
}

func lineAt(r *records.Record, offset int) string {
	return strings.TrimSpace(r.File.Text[offset:source.LineEnd(r.File.Text, offset)])
}

// labelAt returns the label whose value is on the line at offset, or nil. Of
// several there, none can be blamed.
func labelAt(r *records.Record, offset int) (found *records.Field) {
	lineEnd := source.LineEnd(r.File.Text, offset)
	for i, f := range r.Fields {
		value := valueSpan(f)
		if f.Label && value.Start <= lineEnd && offset <= value.End {
			if found != nil {
				return nil
			}
			found = &r.Fields[i]
		}
	}
	return found
}

func valueSpan(label records.Field) source.Span {
	start := label.Value.Pos.Offset
	return source.Span{Start: start, End: start + len(label.Value.Text)}
}

func lineSpan(r *records.Record, offset int) source.Span {
	return source.Span{Start: source.LineBegin(r.File.Text, offset), End: source.LineEnd(r.File.Text, offset)}
}

// nameSpan returns what stands before a label's value. In a table, that is only the name's own cell.
func nameSpan(r *records.Record, label records.Field) source.Span {
	start := label.Pos.Offset
	lead := r.File.Text[start:max(start, label.Value.Pos.Offset)]
	return source.Span{Start: start, End: start + strings.IndexAny(lead+"\n", "|\n")}
}

// hidden returns the parts of either version's body that may change.
func (c comparison) hidden(r *records.Record) []source.Span {
	var spans []source.Span
	if c.old.Title == c.now.Title && r.Heading.Text != "" {
		spans = append(spans, lineSpan(r, r.Heading.Pos.Offset)) // its number may be put right
	}
	for _, f := range r.Fields {
		if f.Label && (c.migrated() || c.isMutable(f.Key) || c.mayFill(f.Key, c.old.Get(f.Key))) {
			spans = append(spans, nameSpan(r, f), valueSpan(f))
		}
	}
	spans = append(spans, frozentext.MovedFolders(c.Repo().Source, c.old, c.now, r)...)
	return append(spans, c.changedSuccessions(r)...)
}

// changedSuccessions returns the lines such as "Amended by ADR-N" that have gained or lost a record.
func (c comparison) changedSuccessions(r *records.Record) []source.Span {
	sameEdge := func(a, b *records.Edge) bool { return a.Field == b.Field && a.Ref == b.Ref && a.Partial == b.Partial }
	if slices.EqualFunc(successions(c.old), successions(c.now), sameEdge) {
		return nil
	}
	var spans []source.Span
	for _, e := range successions(r) {
		line := r.File.Line(e.Pos.Line) + "\n"
		// A line may be in both versions, and hold the edge in only one.
		inBoth := strings.Contains(c.old.File.Text, line) && strings.Contains(c.now.File.Text, line)
		if !inBoth && frozentext.OpensWithSuccession(line) {
			spans = append(spans, lineSpan(r, e.Pos.Offset))
		}
	}
	return spans
}

func successions(r *records.Record) []*records.Edge {
	return r.Out(records.Supersedes, records.SupersededBy, records.Amends, records.AmendedBy)
}
