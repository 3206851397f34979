package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// IsSection reports whether a field's name is a heading, as in "## Status".
func (e *Record) IsSection(f *records.Field) bool {
	return f.Label && e.Outline().At(f.Pos.Offset).Is(outline.Heading)
}

// What may end a label's line to break it in Markdown. The empty one stands for two spaces.
var lineBreaks = []string{"", `\`, "<br>", "<br/>", "<br />"}

// Relabel writes a label in the markup of one that the record has.
// Like "* **Status**: Accepted", it writes "* **Supersedes**: ADR-2".
func (e *Record) Relabel(like *records.Field, name, value string) string {
	text := e.File.Text
	start := source.LineBegin(text, like.Pos.Offset)
	upToValue := text[start:max(start, like.Value.Pos.Offset)]
	before, between, found := strings.Cut(upToValue, like.Name)
	isColumnHead := strings.Contains(between, "\n") && strings.Contains(between, "|")
	if !found || isColumnHead {
		return "- " + name + ": " + value
	}
	// Leave out the other labels of a line such as "Date: 2020-01-01 | Status: accepted".
	if earlier := text[start:like.Pos.Offset]; strings.ContainsFunc(earlier, unicode.IsLetter) {
		before = strings.TrimPrefix(before, earlier)
	}
	after := text[valueEnd(like):source.LineEnd(text, valueEnd(like))]
	isTableRow := strings.HasPrefix(strings.TrimSpace(before), "|")
	if isTableRow {
		after = " |"
	} else if !slices.Contains(lineBreaks, strings.TrimSpace(after)) {
		after = ""
	}
	return before + name + between + value + after
}

// addField adds a field that the record lacks, beside its status or its date.
// With neither, it goes where the record or its log would keep it.
func (e *Record) addField(name, value string) {
	neighbour := cmp.Or(e.Field("status"), e.Field("date"))
	key := records.Key(name)
	asLabel := neighbour != nil && e.isLabelToCopy(neighbour)
	if asLabel && key == "status" {
		asLabel = !e.IsSection(neighbour) && !e.logHasStatusSections()
	}
	switch {
	case asLabel:
		e.addLabel(neighbour, name, value)
	case e.inFrontmatter():
		e.SetKey(key, Text(value), "status")
	case key == "status":
		e.addLines(e.headerEnd(), "\n\n"+e.sectionHeading(name)+"\n\n"+value)
	default:
		e.addLines(e.headerEnd(), "\n\n"+name+" "+value)
	}
}

// addLabel adds a label below another. Below a section or a table of columns, it adds a sentence.
func (e *Record) addLabel(like *records.Field, name, value string) {
	end := source.LineEnd(e.File.Text, valueEnd(like))
	valueIsBelowName := like.Pos.Line != like.Value.Pos.Line
	if e.IsSection(like) || valueIsBelowName {
		e.addLines(e.paragraphEnd(end), "\n\n"+name+" "+value)
	} else {
		e.addLines(end, "\n"+e.Relabel(like, name, value))
	}
}

// logHasStatusSections reports whether the log's usual status is a section.
func (e *Record) logHasStatusSections() bool {
	return trueOfMost(e.Log, func(r *records.Record) bool { return Of(r).IsSection(r.Field("status")) })
}

// inFrontmatter reports whether the record's status is, or should be, a key.
func (e *Record) inFrontmatter() bool {
	if f := e.Field("status"); f != nil {
		return !f.Label
	}
	if e.Front != nil {
		return true
	}
	statusIsKey := func(r *records.Record) bool { return !r.Field("status").Label }
	return !e.Shared && trueOfMost(e.Log, statusIsKey)
}

// trueOfMost reports whether something holds of most of the records that have a status.
func trueOfMost(log *records.Log, holds func(*records.Record) bool) bool {
	var yes, no int
	for _, r := range log.Records {
		switch {
		case r.Field("status") == nil:
		case holds(r):
			yes++
		default:
			no++
		}
	}
	return yes > no
}
