// Package edit works out the least change to a record or to adr.yaml. Nothing
// is serialised again, so comments, key order and quoting survive.
package edit

import (
	"fmt"
	"slices"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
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
	isTOML := outline.FormatOf(f.Path) == outline.TOML
	if tree.IsProse(f.Path) {
		front, ok := outline.Frontmatter(f.Text)
		if !ok || !front.Closed {
			return nil, fmt.Errorf("%s has no frontmatter that can be read", f.Path)
		}
		d.span = front.Span
		isTOML = front.TOML
	}
	parse := node.YAML
	if isTOML {
		parse = node.TOML
		d.syntax = toml
	}
	root, problems := parse(f, d.span.Start, d.span.End)
	if len(problems) > 0 {
		return nil, fmt.Errorf("%s: %s", problems[0].Pos, problems[0].Message)
	}
	if !root.Is(node.Map) && !root.Is(node.Null) {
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
	if old.Empty() {
		return d.Set(m, key, list, after...)
	}
	return d.choose(m, key, list, d.extensions(m, m.Fields[fieldIndex(m, key)], list))
}

// Delete removes a key that has lines of its own from the map m.
func (d *Data) Delete(m *node.Value, key string) (source.Edit, error) {
	var candidates []source.Edit
	if i := fieldIndex(m, key); i >= 0 {
		f := m.Fields[i]
		endOfLineAbove := source.LineBegin(d.File.Text, f.Pos.Offset) - 1
		for _, end := range d.lineEnds(f.Value, f.Pos.Column-1) {
			candidates = append(candidates, replace(endOfLineAbove, end, ""))
		}
	}
	return d.choose(m, key, nil, candidates)
}

func fieldIndex(m *node.Value, key string) int {
	return slices.IndexFunc(m.Fields, func(f node.Field) bool { return f.Key == key })
}

// choose returns the first candidate that gives key the value v and changes nothing else.
func (d *Data) choose(m *node.Value, key string, v *node.Value, candidates []source.Edit) (source.Edit, error) {
	want := withKey(d.Root, m, key, v)
	for _, e := range candidates {
		insideData := d.span.Start <= e.Start && e.Start <= e.End && e.End <= d.span.End
		if !insideData {
			continue
		}
		edited := d.File.Text[:e.Start] + e.New + d.File.Text[e.End:]
		got, err := Open(source.Decode(d.File.Path, []byte(edited)))
		if err == nil && same(want, got.Root) {
			return e, nil
		}
	}
	err := fmt.Errorf("%s: cannot write %q here without changing something else; edit it by hand", m.Pos, key)
	return source.Edit{}, err
}
