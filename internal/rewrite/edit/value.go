package edit

import (
	"slices"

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

// same reports whether two values say the same, however they are written.
func same(a, b *node.Value) bool {
	if a.Kind != b.Kind || a.Text != b.Text || len(a.Fields) != len(b.Fields) {
		return false
	}
	for _, f := range a.Fields {
		if other := b.Get(f.Key); other == nil || !same(f.Value, other) {
			return false
		}
	}
	return slices.EqualFunc(a.Items, b.Items, same)
}

// withKey returns a copy of the tree in which key of the map m has the value v. A nil v removes the key.
func withKey(tree, m *node.Value, key string, v *node.Value) *node.Value {
	clone := *tree
	clone.Items = slices.Clone(tree.Items)
	clone.Fields = slices.Clone(tree.Fields)
	if tree == m {
		clone.Kind = node.Map // an empty file reads as null
		clone.Fields = slices.DeleteFunc(clone.Fields, func(f node.Field) bool { return f.Key == key })
		Put(&clone, key, v)
		return &clone
	}
	for i, item := range clone.Items {
		clone.Items[i] = withKey(item, m, key, v)
	}
	for i, f := range clone.Fields {
		clone.Fields[i].Value = withKey(f.Value, m, key, v)
	}
	return &clone
}
