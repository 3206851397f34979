package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Record collects edits to a record as it was read. No two may be to the same field.
type Record struct {
	*records.Record

	edits    []source.Edit
	newLines []source.Edit // kept apart, to go after an edit that ends the line above
	newFront *node.Value   // the frontmatter to give a page that has none
	err      error
}

// Of starts a set of edits to a record.
func Of(r *records.Record) *Record {
	e := &Record{Record: r, newFront: Map()}
	if len(r.Problems) > 0 {
		e.err = fmt.Errorf("%s: %s", r.Problems[0].Pos, r.Problems[0].Message)
	}
	return e
}

// Edits returns the edits, or the first reason why one could not be made.
func (e *Record) Edits() ([]source.Edit, error) {
	var front []source.Edit
	if !e.newFront.Empty() {
		front = []source.Edit{insert(0, "---\n"+Render(e.newFront)+"---\n\n")}
	}
	return slices.Concat(front, e.edits, e.newLines), e.err
}

// Replace replaces a span of the record's text.
func (e *Record) Replace(s source.Span, text string) {
	e.edits = append(e.edits, replace(s.Start, s.End, text))
}

func (e *Record) insert(at int, text string) { e.edits = append(e.edits, insert(at, text)) }

func (e *Record) addLines(at int, lines string) { e.newLines = append(e.newLines, insert(at, lines)) }

// SetKey sets a key of the frontmatter, which is added if the record has none.
func (e *Record) SetKey(key string, v *node.Value, after ...string) {
	if e.Front == nil {
		Put(e.newFront, key, v)
		return
	}
	e.InData(func(d *Data) (source.Edit, error) { return d.Set(e.table(d, key), key, v, after...) })
}

// AppendKey adds an item to a list in the frontmatter.
func (e *Record) AppendKey(key string, item *node.Value) {
	e.InData(func(d *Data) (source.Edit, error) { return d.Append(e.table(d, key), key, item) })
}

// startsKey matches inserted text that is a new key, as "\nstatus: x" is and ", x" and "\n- x" are not.
var startsKey = lazy.Regexp(`^\n?[^\s,\]-]`)

// InData makes any edit to the frontmatter.
func (e *Record) InData(change func(*Data) (source.Edit, error)) {
	var made source.Edit
	d, err := Open(e.File)
	if err == nil {
		made, err = change(d)
	}
	e.err = cmp.Or(e.err, err)
	addsKey := made.Start == made.End && startsKey().MatchString(made.New)
	if addsKey {
		e.addLines(made.Start, made.New)
	} else {
		e.edits = append(e.edits, made)
	}
}

// table returns the map that a key belongs in. A TOML record may keep its fields in its first table, as [adr].
func (e *Record) table(d *Data, key string) *node.Value {
	fieldsAreAtTop := e.format() != outline.TOML || d.Root.Get(key) != nil || d.Root.Get("status") != nil
	if fieldsAreAtTop {
		return d.Root
	}
	for _, f := range d.Root.Fields {
		if f.Value.Is(node.Map) {
			return f.Value
		}
	}
	return d.Root
}

// SetField replaces the value of a field, wherever the record keeps it.
func (e *Record) SetField(f *records.Field, v *node.Value) {
	text := e.File.Text
	at := f.Value.Pos.Offset
	switch {
	case !f.Label:
		e.SetKey(f.Name, v)
	case f.Value.Text != "":
		e.Replace(source.Span{Start: at, End: valueEnd(f)}, v.Text)
	case e.IsSection(f): // "## Status", with nothing below
		e.insert(e.HeadingEnd(at), "\n\n"+v.Text)
	case at > 0 && text[at-1] != ' ': // "Status:"
		e.insert(at, " "+v.Text)
	case strings.HasPrefix(text[at:], "|"): // "| Status | |"
		e.insert(at, v.Text+" ")
	default:
		e.insert(at, v.Text)
	}
}

// valueEnd returns the offset after a label's value.
func valueEnd(f *records.Field) int { return f.Value.Pos.Offset + len(f.Value.Text) }
