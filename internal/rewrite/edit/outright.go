package edit

// This file tells what a record says outright from what a reader may fairly guess.
// A guess is enough for a warning, and never for an edit.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// Outright reports whether an edge leaves no doubt of which record it means, nor of what it says about it.
func Outright(e *records.Edge) bool {
	if e.To == nil || !namesOnlyTarget(e) {
		return false
	}
	return e.From.Typed() || (isAboutItsRecord(e) && !e.Unclear())
}

// OutrightSuccessors returns those of a record's successors that one side or the other names outright.
func OutrightSuccessors(r *records.Record) []*records.Record {
	stated := map[*records.Record]bool{}
	for _, e := range r.Out(records.SupersededBy) {
		stated[e.To] = stated[e.To] || (!e.Partial && Outright(e))
	}
	for _, e := range r.In(records.Supersedes) {
		stated[e.From] = stated[e.From] || (!e.Partial && Outright(e))
	}
	return slices.DeleteFunc(r.Successors(), func(successor *records.Record) bool { return !stated[successor] })
}

// reach is how far from a mention its sentence is looked for.
const reach = 600

// textFrom returns the line of an edge, from its mention on.
func textFrom(e *records.Edge) string {
	text := e.From.File.Text
	line, _, _ := strings.Cut(text[e.Pos.Offset:min(len(text), e.Pos.Offset+reach)], "\n")
	return line
}

// afterMentions returns what an edge's line says after the records that it names, or "".
func afterMentions(e *records.Edge) string {
	line := textFrom(e)
	mentions := relation.LeadingMentions(line)
	if len(mentions) == 0 {
		return ""
	}
	return line[mentions[len(mentions)-1].Span.End:]
}

// namesOnlyTarget reports whether an edge gives its target's file, or a number that no other record has.
func namesOnlyTarget(e *records.Edge) bool {
	if said, ok := records.ParseRef(e.Text); ok && said.Family() != e.To.Family() {
		return false // [ADR-2](0003-x.md)
	}
	givesFile := !e.To.Shared && strings.Contains(textFrom(e), urlEscapes.Replace(path.Base(e.To.Path)))
	if givesFile && !e.From.Typed() {
		return true
	}
	return Means(e.From.Log.Find(e.Ref), e.To)
}

// Means reports whether the records that a number finds include r, and no other with its number.
func Means(found []*records.Record, r *records.Record) bool {
	isTwin := func(other *records.Record) bool { return other.Number == r.Number && !isSame(other, r) }
	isIt := func(other *records.Record) bool { return isSame(other, r) }
	return !slices.ContainsFunc(found, isTwin) && slices.ContainsFunc(found, isIt)
}

// Another record, and then the verb: "Extended by ADR 2, which added tokens. Superseded by ".
var otherSubject = lazy.Regexp(`(?is)(?:\bADRs?\W{0,2}\d|\]\(|\b0\d{2,}\b).*` +
	`(?:super[sc]e|replace|obsolete|deprecated|amend|refine|revise|extends|in favou?r)`)

// isAboutItsRecord reports whether the verb before an edge can only have its own record for a subject.
func isAboutItsRecord(e *records.Edge) bool {
	r := e.From
	text := r.File.Text
	at := e.Pos.Offset
	lineStart := source.LineBegin(text, at)
	inFrontmatter := at < r.Body.Start
	if inFrontmatter || e.Pos.Line == r.Heading.Pos.Line {
		_, afterName, _ := strings.Cut(text[lineStart:at], ":") // a key, or the record's own id
		return !otherSubject().MatchString(afterName)
	}

	start := max(passageStart(r.Outline(), at), at-reach)
	for i := range r.Fields {
		f := &r.Fields[i]
		holdsEdge := f.Label && f.Value.Pos.Offset <= at && at < valueEnd(f)
		if holdsEdge && relation.OfKey(f.Key).Field == e.Field {
			return true
		}
		if holdsEdge {
			start = max(start, f.Value.Pos.Offset)
		}
	}
	return !otherSubject().MatchString(text[start:at])
}

// passageStart returns where the paragraph or list item at an offset begins. A nested item goes with its parent.
func passageStart(page *outline.Page, at int) int {
	b := page.At(at)
	if b == nil {
		return source.LineBegin(page.Text, at)
	}
	for b.Within(outline.Item) != nil {
		b = b.Within(outline.Item)
	}
	return b.Start
}
