package edit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// Text returns a value that every YAML or TOML reader takes for that text.
func Text(text string) *node.Value { return &node.Value{Kind: node.Scalar, Text: text} }

// Literal returns a value that is written without quotes: a date, a number or a boolean.
func Literal(text string) *node.Value { return &node.Value{Kind: node.Scalar, Text: text, Plain: true} }

// List returns a list of texts, which is written in brackets.
func List(texts ...string) *node.Value {
	list := &node.Value{Kind: node.List, Flow: true}
	for _, text := range texts {
		list.Items = append(list.Items, Text(text))
	}
	return list
}

// OneOrList returns a lone text as itself, several as a list, and none as nil.
func OneOrList(texts ...string) *node.Value {
	switch len(texts) {
	case 0:
		return nil
	case 1:
		return Text(texts[0])
	}
	return List(texts...)
}

// Map returns a map of the keys and texts that alternate in pairs, less those whose text is empty.
func Map(pairs ...string) *node.Value {
	m := &node.Value{Kind: node.Map}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			Put(m, pair[0], Text(pair[1]))
		}
	}
	return m
}

// Put adds a key to a map that is being built, unless the value is nil.
func Put(m *node.Value, key string, v *node.Value) {
	if v != nil {
		m.Fields = append(m.Fields, node.Field{Key: key, Value: v})
	}
}

// Render writes a map as a YAML document.
func Render(m *node.Value) string { return strings.TrimPrefix(block(m, ""), "\n") + "\n" }

var (
	plainText = lazy.Regexp(`^\pL(?:[ :#]?[\pL\pN_./()'+-])*$`)
	reserved  = strings.Fields("y n yes no on off true false null")
)

func yamlScalar(text string) string {
	if plainText().MatchString(text) && !slices.Contains(reserved, strings.ToLower(text)) && inert.Replace(text) == text {
		return text
	}
	return Quote(text)
}

// The word that opens a waiver or marks the index. Given as text, it must stay text.
const directive = "adrvet:"

// So must the mark of a prompt.
var inert = strings.NewReplacer(directive, `adrvet\u003A`, records.PromptMark, `TODO(adrvet)\u003A`)

// Quote writes a string with only the escapes that YAML and TOML share.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r) && r != unicode.ReplacementChar:
			out.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return `"` + inert.Replace(out.String()) + `"`
}

// A syntax is YAML or TOML.
type syntax struct {
	assign string
	scalar func(string) string
}

var (
	yaml = syntax{": ", yamlScalar}
	toml = syntax{" = ", Quote}

	bareKey = lazy.Regexp(`^[A-Za-z_][\w-]*$`)
)

func (s syntax) key(key string) string {
	if s.assign == toml.assign && bareKey().MatchString(key) {
		return key
	}
	return s.scalar(key)
}

// TOMLKey writes a key of a TOML table.
func TOMLKey(key string) string { return toml.key(key) }

// inline writes a value on one line.
func (s syntax) inline(v *node.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, s.inline(item))
	}
	for _, f := range v.Fields {
		parts = append(parts, s.key(f.Key)+s.assign+s.inline(f.Value))
	}
	switch {
	case v.Kind == node.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == node.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case v.Plain:
		return v.Text
	}
	return s.scalar(v.Text)
}

func isBlock(v *node.Value) bool { return !v.Flow && len(v.Items)+len(v.Fields) > 0 }

// block writes what follows a YAML key's colon, with each line at an indent.
func block(v *node.Value, indent string) string {
	if !isBlock(v) {
		return " " + yaml.inline(v)
	}
	var out strings.Builder
	for _, item := range v.Items {
		out.WriteString("\n" + indent + "- " + strings.TrimLeft(block(item, indent+"  "), "\n "))
	}
	for _, f := range v.Fields {
		out.WriteString("\n" + indent + yaml.key(f.Key) + ":" + block(f.Value, indent+"  "))
	}
	return out.String()
}

// same reports whether two values say the same, however they are written.
func same(a, b *node.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, same) && len(a.Fields) == len(b.Fields) &&
		!slices.ContainsFunc(a.Fields, func(f node.Field) bool { return b.Get(f.Key) == nil || !same(f.Value, b.Get(f.Key)) })
}

// with returns a copy of the tree in which key of the map m has the value v.
func with(tree, m *node.Value, key string, v *node.Value) *node.Value {
	c := *tree
	c.Items, c.Fields = slices.Clone(c.Items), slices.Clone(c.Fields)
	if tree == m {
		c.Kind, c.Fields = node.Map, slices.DeleteFunc(c.Fields, func(f node.Field) bool { return f.Key == key })
		Put(&c, key, v)
		return &c
	}
	for i, item := range c.Items {
		c.Items[i] = with(item, m, key, v)
	}
	for i, f := range c.Fields {
		c.Fields[i].Value = with(f.Value, m, key, v)
	}
	return &c
}
