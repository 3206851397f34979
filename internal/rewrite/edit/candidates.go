package edit

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// The methods here list the edits that might make a change, the least intrusive first.
// They need not be right: [Data.choose] keeps only one that reads back.

// replacements returns the ways to give the field f of the map m the value v.
func (d *Data) replacements(m *node.Value, f node.Field, v *node.Value) []source.Edit {
	old := f.Value
	if !d.isYAML() && old.Is(node.List) {
		// The TOML parser places an array at its key.
		atBracket := *old
		atBracket.Pos.Offset += max(0, strings.IndexByte(d.File.Text[old.Pos.Offset:], '['))
		old = &atBracket
	}
	var edits []source.Edit
	noValueOnKeyLine := old.Empty() || isBlock(old)
	if d.isYAML() && noValueOnKeyLine {
		edits = d.afterColon(m, f, v)
	}
	if edit, ok := d.keepingQuotes(old, v); ok {
		edits = append(edits, edit)
	}
	for _, end := range d.valueEnds(old) {
		edits = append(edits, replace(old.Pos.Offset, end, d.inline(v)))
	}
	return edits
}

// emptyValue matches what may follow the colon of a key with no value: the " ~" of "key: ~ # none yet".
var emptyValue = lazy.Regexp(`^(?:[ \t]*(?:~|null|Null|NULL|""|''|\[ *\]|\{ *\}))?`)

// afterColon returns the ways to replace a YAML value that is empty, or that stands below its key.
func (d *Data) afterColon(m *node.Value, f node.Field, v *node.Value) []source.Edit {
	text := d.File.Text
	start := f.Pos.Offset + strings.IndexByte(text[f.Pos.Offset:], ':') + 1
	emptyEnd := start + len(emptyValue().FindString(text[start:]))
	indent := d.indent(f.Pos.Offset)
	asBlock := block(v, indent+"  ")

	var edits []source.Edit
	switch {
	case isBlock(f.Value):
		for _, end := range d.lineEnds(f.Value, len(indent)) {
			edits = append(edits, replace(start, end, asBlock))
		}
	case isBlock(v) && !m.Flow:
		lineEnd := source.LineEnd(text, emptyEnd)
		comment := text[emptyEnd:lineEnd]
		edits = append(edits, replace(start, lineEnd, comment+asBlock))
	}
	return append(edits, replace(start, emptyEnd, " "+d.inline(v)))
}

// keepingQuotes replaces only the text of a scalar, if the new text needs no escape: 'old' becomes 'new'.
func (d *Data) keepingQuotes(old, v *node.Value) (source.Edit, bool) {
	start := old.Pos.Offset
	written := d.File.Text[start:source.LineEnd(d.File.Text, start)]
	i := strings.Index(written, old.Text)
	if i < 0 || old.Text == "" || !v.Is(node.Scalar) {
		return source.Edit{}, false
	}
	needsNoQuotes := d.inline(v) == v.Text
	isQuoted := written[0] == '"' || written[0] == '\''
	fitsOldQuotes := isQuoted && Quote(v.Text) == `"`+v.Text+`"`
	return replace(start+i, start+i+len(old.Text), v.Text), needsNoQuotes || fitsOldQuotes
}

// extensions returns the ways to turn the field f of the map m into list, which has one item more.
func (d *Data) extensions(m *node.Value, f node.Field, list *node.Value) []source.Edit {
	old := f.Value
	item := list.Items[len(list.Items)-1]
	start := old.Pos.Offset
	indent := d.indent(start)
	bullet := block(&node.Value{Items: []*node.Value{item}}, indent)

	var edits []source.Edit
	switch {
	case old.Is(node.List) && old.Flow:
		return d.insideBrackets(old, ']', d.inline(item))
	case old.Is(node.List):
		return insertions(d.lineEnds(old, len(indent)), bullet)
	case isBlock(old):
		// A lone map is indented to become the first bullet.
		for _, end := range d.lineEnds(old, len(indent)) {
			first := "- " + strings.ReplaceAll(d.File.Text[start:end], "\n", "\n  ")
			edits = append(edits, replace(start, end, first+bullet))
		}
		return edits
	}
	// A lone value keeps its spelling if it can: 'old' becomes ['old', new].
	for _, end := range d.valueEnds(old) {
		edits = append(edits, replace(start, end, "["+d.File.Text[start:end]+", "+d.inline(item)+"]"))
	}
	return append(edits, d.replacements(m, f, list)...)
}

// additions returns the ways to add a key to the map m, below the first of the keys in after that it has.
func (d *Data) additions(m *node.Value, key string, v *node.Value, after []string) []source.Edit {
	entry := d.key(key) + d.assign + d.inline(v)
	if m.Flow {
		return d.insideBrackets(m, '}', entry)
	}
	indent := ""
	if len(m.Fields) > 0 {
		indent = d.indent(m.Fields[0].Pos.Offset)
	}
	if d.isYAML() {
		entry = d.key(key) + ":" + block(v, indent+"  ")
	}
	atLineEnd := "\n" + indent + entry
	atLineStart := indent + entry + "\n"

	text := d.File.Text
	var edits []source.Edit
	if len(m.Fields) > 0 {
		above := firstOf(m, after)
		endsYAMLFile := above == d.Root && d.isYAML() && d.span.Start == 0
		if endsYAMLFile {
			// Below any closing comments, which belong to what is above them.
			edits = append(edits, insert(len(strings.TrimRight(text, "\n")), atLineEnd))
		}
		edits = append(edits, insertions(d.lineEnds(above, len(indent)), atLineEnd)...)
		// A TOML table's own keys come before the tables inside it.
		edits = append(edits, insert(source.LineBegin(text, m.Fields[0].Pos.Offset), atLineStart))
	}
	end := d.span.End
	if end > 0 && text[end-1] != '\n' {
		return append(edits, insert(end, atLineEnd))
	}
	return append(edits, insert(end, atLineStart))
}

// firstOf returns the value of the first of the keys that the map m has, or else m.
func firstOf(m *node.Value, keys []string) *node.Value {
	for _, key := range keys {
		if v := m.Get(key); v != nil {
			return v
		}
	}
	return m
}

// insideBrackets returns the ways to add an entry to a list or map written in brackets.
// It tries each closing bracket, since some may be quoted: [a, "]"].
func (d *Data) insideBrackets(v *node.Value, closer byte, entry string) []source.Edit {
	text := d.File.Text[:d.span.End]
	var edits []source.Edit
	for at := lastPart(v); at < len(text) && len(edits) < maxCandidates; at++ {
		if text[at] != closer {
			continue
		}
		lastEntryEnd := len(strings.TrimRight(text[:at], " \t\n"))
		gap := " "
		if strings.Contains(text[lastEntryEnd:at], "\n") { // each entry has its own line
			gap = "\n" + leadingSpace(text[source.LineBegin(text, lastEntryEnd):])
		}
		switch {
		case v.Empty():
			edits = append(edits, insert(at, entry))
		case text[lastEntryEnd-1] == ',':
			edits = append(edits, insert(lastEntryEnd, gap+entry+","))
		default:
			edits = append(edits, insert(lastEntryEnd, ","+gap+entry))
		}
		// What looked like the last entry may be a comment.
		edits = append(edits, insert(at, entry), insert(at, ", "+entry))
	}
	return edits
}

func replace(start, end int, text string) source.Edit {
	return source.Edit{Start: start, End: end, New: text}
}

func insert(at int, text string) source.Edit { return replace(at, at, text) }

func insertions(places []int, text string) []source.Edit {
	edits := make([]source.Edit, len(places))
	for i, at := range places {
		edits[i] = insert(at, text)
	}
	return edits
}
