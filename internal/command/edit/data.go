// Package edit works out the least change to a record or to adr.yaml. Nothing
// is serialised again, so comments, key order and quoting survive.
package edit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Data is the YAML or TOML of a file: all of it, or a page's frontmatter.
//
// Parsers say where a value starts but not where it ends. So each method tries
// the likely edits in turn, and returns the first after which the data reads as
// it should, with everything else the same.
type Data struct {
	File *source.File
	Root *node.Value

	span source.Span
	syntax
}

// Open parses a file's data. It fails if there is none, or if it is malformed.
func Open(f *source.File) (*Data, error) {
	d := &Data{File: f, span: source.Span{End: len(f.Text)}, syntax: yaml}
	isTOML := strings.EqualFold(path.Ext(f.Path), ".toml")
	if tree.IsProse(f.Path) {
		front, ok := markdown.Frontmatter(f.Text)
		if !ok || !front.Closed {
			return nil, fmt.Errorf("%s has no frontmatter that can be read", f.Path)
		}
		d.span, isTOML = front.Span, front.TOML
	}
	parse := node.YAML
	if isTOML {
		parse, d.syntax = node.TOML, toml
	}
	root, problems := parse(f, d.span.Start, d.span.End)
	if len(problems) > 0 {
		return nil, fmt.Errorf("%s: %s", problems[0].Pos, problems[0].Message)
	} else if !root.Is(node.Map) && !root.Is(node.Null) {
		return nil, fmt.Errorf("%s: this must be a map of keys, not %v", root.Pos, root.Kind)
	}
	d.Root = root
	return d, nil
}

// Set gives a key of the map m a value. A new key goes after the first of the
// keys in after that m has, or else last.
func (d *Data) Set(m *node.Value, key string, v *node.Value, after ...string) (source.Edit, error) {
	if i := fieldIndex(m, key); i >= 0 {
		return d.choose(m, key, v, d.replacements(m, m.Fields[i], v))
	}
	return d.choose(m, key, v, d.additions(m, key, v, after))
}

// Append adds an item to the list under a key of the map m. A lone value there
// becomes the list's first item.
func (d *Data) Append(m *node.Value, key string, item *node.Value, after ...string) (source.Edit, error) {
	old := m.Get(key)
	list := &node.Value{Kind: node.List, Items: append(slices.Clone(old.Each()), item), Flow: item.Is(node.Scalar)}
	var edits []source.Edit
	switch {
	case old.Empty():
		return d.Set(m, key, list, after...)
	case old.Is(node.List) && old.Flow:
		edits = d.insideBrackets(old, "]", d.inline(item))
	case old.Is(node.List):
		indent := d.indent(old.Pos.Offset)
		edits = insertions(d.lineEnds(old, len(indent)), block(&node.Value{Items: []*node.Value{item}}, indent))
	case isBlock(old):
		indent := d.indent(old.Pos.Offset)
		for _, end := range d.lineEnds(old, len(indent)) {
			first := "- " + strings.ReplaceAll(d.File.Text[old.Pos.Offset:end], "\n", "\n  ")
			edits = append(edits, source.Edit{Start: old.Pos.Offset, End: end, New: first + block(&node.Value{Items: []*node.Value{item}}, indent)})
		}
	default:
		for _, end := range d.valueEnds(old) {
			edits = append(edits, source.Edit{Start: old.Pos.Offset, End: end, New: "[" + d.File.Text[old.Pos.Offset:end] + ", " + d.inline(item) + "]"})
		}
		edits = append(edits, d.replacements(m, m.Fields[fieldIndex(m, key)], list)...)
	}
	return d.choose(m, key, list, edits)
}

// Delete removes a key that has lines of its own from the map m.
func (d *Data) Delete(m *node.Value, key string) (source.Edit, error) {
	var edits []source.Edit
	if i := fieldIndex(m, key); i >= 0 {
		f := m.Fields[i]
		for _, end := range d.lineEnds(f.Value, f.Pos.Column-1) {
			edits = append(edits, source.Edit{Start: source.LineBegin(d.File.Text, f.Pos.Offset) - 1, End: end})
		}
	}
	return d.choose(m, key, nil, edits)
}

func fieldIndex(m *node.Value, key string) int {
	return slices.IndexFunc(m.Fields, func(f node.Field) bool { return f.Key == key })
}

// choose returns the first edit that gives key the value v and changes nothing else.
func (d *Data) choose(m *node.Value, key string, v *node.Value, edits []source.Edit) (source.Edit, error) {
	want := with(d.Root, m, key, v)
	for _, e := range edits {
		if e.Start < d.span.Start || e.End < e.Start || e.End > d.span.End {
			continue
		}
		got, err := Open(source.Decode(d.File.Path, []byte(d.File.Text[:e.Start]+e.New+d.File.Text[e.End:])))
		if err == nil && same(want, got.Root) {
			return e, nil
		}
	}
	return source.Edit{}, fmt.Errorf("%s: cannot write %q here without changing something else; edit it by hand", m.Pos, key)
}

var (
	emptyValue = lazy.Regexp(`^(?:[ \t]*(?:~|null|Null|NULL|""|''|\[ *\]|\{ *\}))?`)
	token      = lazy.Regexp(`^(?:"(?:[^"\\]|\\(?s:.))*"|'(?:[^']|'')*'|\*[\w-]+|\[[^\]]*\]|\{[^}]*\})`)
)

func (d *Data) replacements(m *node.Value, f node.Field, v *node.Value) []source.Edit {
	text, old := d.File.Text, f.Value
	if d.assign == toml.assign && old.Is(node.List) { // the parser places an array at its key
		moved := *old
		moved.Pos.Offset += max(0, strings.IndexByte(text[old.Pos.Offset:], '['))
		old = &moved
	}
	start := old.Pos.Offset
	var edits []source.Edit
	if d.assign == yaml.assign && (old.Empty() || isBlock(old)) {
		colon := f.Pos.Offset + strings.IndexByte(text[f.Pos.Offset:], ':') + 1
		end := colon + len(emptyValue().FindString(text[colon:]))
		if isBlock(old) {
			for _, end := range d.lineEnds(old, len(d.indent(f.Pos.Offset))) {
				edits = append(edits, source.Edit{Start: colon, End: end, New: block(v, d.indent(f.Pos.Offset)+"  ")})
			}
		} else if eol := source.LineEnd(text, end); isBlock(v) && !m.Flow {
			edits = append(edits, source.Edit{Start: colon, End: eol, New: text[end:eol] + block(v, d.indent(f.Pos.Offset)+"  ")})
		}
		edits = append(edits, source.Edit{Start: colon, End: end, New: " " + d.inline(v)})
	}
	// Inside the old quotes, if the new text can stand there.
	if i := strings.Index(text[start:source.LineEnd(text, start)], old.Text); i >= 0 && old.Text != "" && v.Is(node.Scalar) &&
		(d.inline(v) == v.Text || strings.ContainsAny(text[start:start+1], `"'`) && Quote(v.Text) == `"`+v.Text+`"`) {
		edits = append(edits, source.Edit{Start: start + i, End: start + i + len(old.Text), New: v.Text})
	}
	for _, end := range d.valueEnds(old) {
		edits = append(edits, source.Edit{Start: start, End: end, New: d.inline(v)})
	}
	return edits
}

// valueEnds returns the places where a value may end, nearest first.
func (d *Data) valueEnds(v *node.Value) []int {
	rest := d.File.Text[v.Pos.Offset:]
	var ends []int
	if v.Text != "" && strings.HasPrefix(rest, v.Text) {
		ends = append(ends, v.Pos.Offset+len(v.Text))
	}
	if t := token().FindString(rest); t != "" {
		ends = append(ends, v.Pos.Offset+len(t))
	}
	return append(ends, d.lineEnds(v, v.Pos.Column)...)
}

func (d *Data) additions(m *node.Value, key string, v *node.Value, after []string) []source.Edit {
	pair := d.key(key) + d.assign + d.inline(v)
	if m.Flow {
		return d.insideBrackets(m, "}", pair)
	}
	anchor, indent := m, ""
	if len(m.Fields) > 0 {
		indent = d.indent(m.Fields[0].Pos.Offset)
	}
	for _, name := range slices.Backward(after) {
		if earlier := m.Get(name); earlier != nil {
			anchor = earlier
		}
	}
	line := "\n" + indent + pair
	if d.assign == yaml.assign {
		line = "\n" + indent + d.key(key) + ":" + block(v, indent+"  ")
	}
	var edits []source.Edit
	if len(m.Fields) > 0 {
		if anchor == d.Root && d.assign == yaml.assign && d.span.Start == 0 {
			// In adr.yaml, below any closing comments, which belong to what is above them.
			edits = append(edits, insert(len(strings.TrimRight(d.File.Text, "\n")), line))
		}
		edits = append(edits, insertions(d.lineEnds(anchor, len(indent)), line)...)
		// A TOML table's own keys come before the tables inside it.
		first := source.LineBegin(d.File.Text, m.Fields[0].Pos.Offset)
		edits = append(edits, source.Edit{Start: first, End: first, New: line[1:] + "\n"})
	}
	if end := d.span.End; end > 0 && d.File.Text[end-1] != '\n' {
		return append(edits, source.Edit{Start: end, End: end, New: line})
	}
	return append(edits, source.Edit{Start: d.span.End, End: d.span.End, New: line[1:] + "\n"})
}

// Each try is a parse, so a value with absurdly many possible ends is refused.
const mostTries = 100

// lineEnds returns the ends of the lines on which a value may end: those from
// its last part onwards that no line indented past depth follows.
func (d *Data) lineEnds(v *node.Value, depth int) []int {
	text := d.File.Text[:d.span.End]
	var ends []int
	for end := min(lastPart(v), len(text)); len(ends) < mostTries; end++ {
		end = source.LineEnd(text, end)
		next := strings.TrimLeft(text[end:], "\n")
		if len(next)-len(strings.TrimLeft(next, " \t")) <= depth || strings.TrimSpace(next[:source.LineEnd(next, 0)]) == "" {
			ends = append(ends, end)
		}
		if end+1 >= len(text) {
			break
		}
	}
	return ends
}

// lastPart returns the offset of the last thing written inside a value.
func lastPart(v *node.Value) int {
	last := v.Pos.Offset
	for _, item := range v.Items {
		last = max(last, lastPart(item))
	}
	for _, f := range v.Fields {
		last = max(last, f.Pos.Offset, lastPart(f.Value))
	}
	return last
}

// insideBrackets returns the ways to add an entry to a list or map written in brackets.
func (d *Data) insideBrackets(v *node.Value, closer, entry string) []source.Edit {
	text := d.File.Text[:d.span.End]
	var edits []source.Edit
	for at := lastPart(v); at < len(text) && len(edits) < mostTries; at++ {
		if text[at:at+1] != closer {
			continue
		}
		last, gap := len(strings.TrimRight(text[:at], " \t\n")), " "
		if strings.Contains(text[last:at], "\n") {
			line := text[source.LineBegin(text, last):]
			gap = "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		switch {
		case v.Empty():
			edits = append(edits, insert(at, entry))
		case text[last-1] == ',':
			edits = append(edits, insert(last, gap+entry+","))
		default:
			edits = append(edits, insert(last, ","+gap+entry))
		}
		edits = append(edits, insert(at, entry), insert(at, ", "+entry)) // after a comment
	}
	return edits
}

// indent returns as many spaces as there are characters before offset on its line.
func (d *Data) indent(offset int) string {
	return strings.Repeat(" ", offset-source.LineBegin(d.File.Text, offset))
}

func insert(at int, text string) source.Edit { return source.Edit{Start: at, End: at, New: text} }

func insertions(places []int, text string) []source.Edit {
	edits := make([]source.Edit, len(places))
	for i, at := range places {
		edits[i] = insert(at, text)
	}
	return edits
}
