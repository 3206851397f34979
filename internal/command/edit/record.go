package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Record collects edits to a record as it was read. No two may be to the same field.
type Record struct {
	*records.Record

	edits []source.Edit
	added []source.Edit // new lines, which go after whatever fills the line above
	fresh *node.Value   // the frontmatter to give a page that has none
	err   error
}

// Of starts a set of edits to a record.
func Of(r *records.Record) *Record {
	e := &Record{Record: r, fresh: Map()}
	if len(r.Problems) > 0 {
		e.err = fmt.Errorf("%s: %s", r.Problems[0].Pos, r.Problems[0].Message)
	}
	return e
}

// Edits returns the edits, or the first reason why one could not be made.
func (e *Record) Edits() ([]source.Edit, error) {
	var front []source.Edit
	if !e.fresh.Empty() {
		front = []source.Edit{insert(0, "---\n"+Render(e.fresh)+"---\n\n")}
	}
	return slices.Concat(front, e.edits, e.added), e.err
}

// Replace replaces a span of the record's text.
func (e *Record) Replace(s source.Span, text string) {
	e.edits = append(e.edits, source.Edit{Start: s.Start, End: s.End, New: text})
}

func (e *Record) insert(at int, text string) { e.edits = append(e.edits, insert(at, text)) }

func (e *Record) add(at int, lines string) { e.added = append(e.added, insert(at, lines)) }

// SetKey sets a key of the frontmatter, which is added if the record has none.
func (e *Record) SetKey(key string, v *node.Value, after ...string) {
	if e.Front == nil {
		Put(e.fresh, key, v)
		return
	}
	e.InData(func(d *Data) (source.Edit, error) { return d.Set(e.table(d, key), key, v, after...) })
}

// AppendKey adds an item to a list in the frontmatter.
func (e *Record) AppendKey(key string, item *node.Value) {
	e.InData(func(d *Data) (source.Edit, error) { return d.Append(e.table(d, key), key, item) })
}

var newKey = lazy.Regexp(`^\n?[^\s,\]-]`)

// InData makes any edit to the frontmatter.
func (e *Record) InData(change func(*Data) (source.Edit, error)) {
	var made source.Edit
	d, err := Open(e.File)
	if err == nil {
		made, err = change(d)
	}
	if e.err = cmp.Or(e.err, err); made.Start == made.End && newKey().MatchString(made.New) {
		e.add(made.Start, made.New)
	} else {
		e.edits = append(e.edits, made)
	}
}

// table returns the map that a key belongs in: in a TOML record, the first table.
func (e *Record) table(d *Data, key string) *node.Value {
	i := slices.IndexFunc(d.Root.Fields, func(f node.Field) bool { return f.Value.Is(node.Map) })
	if i >= 0 && isTOML(e.Record) && d.Root.Get(key) == nil && d.Root.Get("status") == nil {
		return d.Root.Fields[i].Value
	}
	return d.Root
}

// isTOML reports whether the whole record is TOML.
func isTOML(r *records.Record) bool { return strings.HasSuffix(strings.ToLower(r.Path), ".toml") }

// SetField replaces the value of a field, wherever the record keeps it.
func (e *Record) SetField(f *records.Field, v *node.Value) {
	at, text := f.Value.Pos.Offset, e.File.Text
	switch {
	case !f.Label:
		e.SetKey(f.Name, v)
	case f.Value.Text != "":
		e.Replace(source.Span{Start: at, End: at + len(f.Value.Text)}, v.Text)
	case e.IsSection(f):
		e.insert(e.HeadingEnd(at), "\n\n"+v.Text)
	case at > 0 && text[at-1] != ' ':
		e.insert(at, " "+v.Text)
	case strings.HasPrefix(text[at:], "|"):
		e.insert(at, v.Text+" ")
	default:
		e.insert(at, v.Text)
	}
}

// IsSection reports whether a field's name is a heading.
func (e *Record) IsSection(f *records.Field) bool {
	start := source.LineBegin(e.File.Text, f.Pos.Offset)
	return f.Label && (strings.ContainsAny(e.File.Text[start:start+1], "#=") ||
		f.Name == strings.TrimSpace(e.File.Line(f.Pos.Line)) && markdown.IsRule(e.File.Line(f.Pos.Line+1)))
}

// HeadingEnd returns the end of the heading at an offset, with any underline.
func (e *Record) HeadingEnd(at int) int {
	text := e.File.Text
	end := source.LineEnd(text, at)
	if end < len(text) && markdown.IsRule(text[end+1:source.LineEnd(text, end+1)]) {
		return source.LineEnd(text, end+1)
	}
	return end
}

// Relabel writes a label in the markup of one that the record has.
func (e *Record) Relabel(like *records.Field, name, value string) string {
	text := e.File.Text
	start, valueEnd := source.LineBegin(text, like.Pos.Offset), like.Value.Pos.Offset+len(like.Value.Text)
	before, between, found := strings.Cut(text[start:max(start, like.Value.Pos.Offset)], like.Name)
	if !found || strings.Contains(between, "\n") && strings.Contains(between, "|") {
		return "- " + name + ": " + value // a table with a column for each
	}
	if lead := text[start:like.Pos.Offset]; strings.ContainsFunc(lead, unicode.IsLetter) {
		before = strings.TrimPrefix(before, lead) // it shares its line with other labels
	}
	after := text[valueEnd:source.LineEnd(text, valueEnd)]
	if strings.HasPrefix(strings.TrimSpace(before), "|") {
		after = " |"
	} else if !slices.Contains([]string{"", `\`, "<br>", "<br/>", "<br />"}, strings.TrimSpace(after)) {
		after = ""
	}
	return before + name + between + value + after
}

// addLabel adds a label below another. Below a section or a table of columns, it adds a sentence.
func (e *Record) addLabel(like *records.Field, name, value string) {
	end := source.LineEnd(e.File.Text, like.Value.Pos.Offset+len(like.Value.Text))
	if e.IsSection(like) || like.Pos.Line != like.Value.Pos.Line {
		e.add(e.paragraphEnd(end), "\n\n"+name+" "+value)
	} else {
		e.add(end, "\n"+e.Relabel(like, name, value))
	}
}

func (e *Record) paragraphEnd(at int) int {
	text := e.File.Text[:e.Body.End]
	for at = source.LineEnd(text, at); at+1 < len(text); at = source.LineEnd(text, at+1) {
		if next := text[at+1 : source.LineEnd(text, at+1)]; strings.TrimSpace(next) == "" || next[0] == '#' {
			break
		}
	}
	return at
}

// addField adds a field that the record lacks, beside its status or its date.
// With neither, it goes where the record or its log would keep it.
func (e *Record) addField(name, value string) {
	like := cmp.Or(e.Field("status"), e.Field("date"))
	key := records.Key(name)
	switch {
	case like != nil && like.Label && (key != "status" || !e.IsSection(like) && !e.logHasSections()):
		e.addLabel(like, name, value)
	case e.inFrontmatter():
		e.SetKey(key, Text(value), "status")
	case key == "status":
		e.add(e.headerEnd(), "\n\n"+Heading(e.Path, e.sectionLevel(), name)+"\n\n"+value)
	default:
		e.add(e.headerEnd(), "\n\n"+name+" "+value)
	}
}

// logHasSections reports whether the log's usual status is a section.
func (e *Record) logHasSections() bool {
	return most(e.Log, func(r *records.Record) bool { return Of(r).IsSection(r.Field("status")) })
}

// inFrontmatter reports whether the record's status is, or should be, a key.
func (e *Record) inFrontmatter() bool {
	if f := e.Field("status"); f != nil {
		return !f.Label
	}
	return e.Front != nil || !e.Shared && most(e.Log, func(r *records.Record) bool { return !r.Field("status").Label })
}

// most reports whether something holds of most of the records that have a status.
func most(log *records.Log, holds func(*records.Record) bool) bool {
	lead := 0
	for _, r := range log.Records {
		if r.Field("status") != nil && holds(r) {
			lead++
		} else if r.Field("status") != nil {
			lead--
		}
	}
	return lead > 0
}

// headerEnd returns the end of the text before the first section.
func (e *Record) headerEnd() int {
	lines := markdown.Prose(e.File.Text[:e.Body.End], e.Body.Start)
	end := e.Body.End
	for i, line := range lines {
		if level, _ := markdown.HeadingAt(lines, i); level > 0 && line.Start > e.Heading.Pos.Offset {
			end = line.Start
			break
		}
	}
	return len(strings.TrimRight(e.File.Text[:end], "\n"))
}

// sectionLevel returns the level of the record's own sections.
func (e *Record) sectionLevel() int {
	if e.Shared {
		return e.Headings()[0].Level + 1
	}
	return 2
}
