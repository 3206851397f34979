// Package node is a tree of YAML or TOML values that keeps each scalar as it
// was written, with its position. Decoding would turn 010 into 8.
package node

import (
	"go/token"
	"strings"
)

// A Kind is the shape of a value.
type Kind int

// The shapes.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nothing", "text", "a list", "a map"}[k]
}

// A Value is a node of the tree. Its methods treat nil as an absent value.
type Value struct {
	Kind   Kind
	Pos    token.Position
	Text   string   // of a Scalar
	Items  []*Value // of a List
	Fields []Field  // of a Map, in file order
	Plain  bool     // a Scalar without quotes or a block indicator
	Flow   bool     // a List or Map written in brackets
}

// A Field is one entry of a map.
type Field struct {
	Key   string
	Pos   token.Position
	Value *Value
}

// A Problem is a fault found while reading.
type Problem struct {
	Pos     token.Position
	Message string
	Warning bool
}

// Get returns the value of a map's key, or nil.
func (v *Value) Get(key string) *Value {
	if v != nil {
		for _, f := range v.Fields {
			if f.Key == key {
				return f.Value
			}
		}
	}
	return nil
}

// Is reports whether the value is present and has the given shape.
func (v *Value) Is(k Kind) bool { return v != nil && v.Kind == k }

// String returns a scalar's text without surrounding space, and "" for anything else.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return strings.TrimSpace(v.Text)
}

// Each returns a list's items, or a lone value as a list of one.
func (v *Value) Each() []*Value {
	switch {
	case v.Is(List):
		return v.Items
	case v.Empty():
		return nil
	}
	return []*Value{v}
}

// Strings returns the text of each scalar in Each.
func (v *Value) Strings() []string {
	var texts []string
	for _, item := range v.Each() {
		if text := item.String(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Empty reports whether the value is absent, null, blank or without entries.
func (v *Value) Empty() bool {
	if v == nil {
		return true
	}
	return v.String() == "" && len(v.Items) == 0 && len(v.Fields) == 0
}

// Bool reads a boolean in any of YAML's spellings.
func (v *Value) Bool() (value, ok bool) {
	switch strings.ToLower(v.String()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Missing returns the keys for which a map has no text.
func (v *Value) Missing(keys ...string) []string {
	var missing []string
	for _, key := range keys {
		if v.Get(key).String() == "" {
			missing = append(missing, key)
		}
	}
	return missing
}
