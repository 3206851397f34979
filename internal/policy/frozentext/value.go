package frozentext

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// Values compares the field values of two versions of a record.
type Values struct {
	whole map[*node.Value]string // what the author wrote, where a "#" cut it short
}

// NewValues returns the comparison of two versions.
func NewValues(versions ...*records.Record) Values {
	v := Values{whole: map[*node.Value]string{}}
	for _, r := range versions {
		for _, t := range r.Truncations() {
			v.whole[t.Value] = r.File.Text[t.Span.Start:t.Span.End]
		}
	}
	return v
}

// Same reports whether two values say the same, however they are quoted,
// wrapped or ordered. A lone value is a list of one, and an empty one is absent.
func (v Values) Same(old, now *node.Value) bool {
	switch {
	case old.Is(node.List) || now.Is(node.List):
		lost, added := unmatched(old, now, v.Same)
		return len(lost)+len(added) == 0
	case old.Is(node.Map) && now.Is(node.Map):
		isNew := func(f node.Field) bool { return old.Get(f.Key) == nil && !f.Value.Empty() }
		return !slices.ContainsFunc(now.Fields, isNew) && everyKey(old, now, v.Same)
	case v.whole[old] != "" && plain(v.whole[old]) == plain(now.String()):
		return true // the value was quoted, to keep what follows its "#"
	case old.Empty() || now.Empty():
		return old.Empty() && now.Empty()
	}
	return old.Kind == now.Kind && plain(old.Text) == plain(now.Text)
}

// Keeps reports whether now has all that old had, and perhaps more keys, entries or lines.
func (v Values) Keeps(old, now *node.Value) bool {
	switch {
	case old.Is(node.List) || now.Is(node.List):
		lost, _ := v.Lost(old, now)
		return len(lost) == 0
	case old.Is(node.Map) && now.Is(node.Map):
		return everyKey(old, now, v.Keeps)
	}
	wasEmpty := old.Empty() && v.whole[old] == ""
	gainedLines := strings.HasPrefix(now.String(), old.String()+"\n")
	return wasEmpty || gainedLines || v.Same(old, now)
}

// Lost returns the entries of a list that another does not keep, and its entries that are new.
func (v Values) Lost(old, now *node.Value) (lost, added []*node.Value) {
	return unmatched(old, now, v.Same, v.Keeps)
}

// everyKey reports whether a test holds between each value of old, and that of the same key in now.
func everyKey(old, now *node.Value, holds func(old, now *node.Value) bool) bool {
	return !slices.ContainsFunc(old.Fields, func(f node.Field) bool { return !holds(f.Value, now.Get(f.Key)) })
}

// unmatched pairs the entries of two lists by each test in turn, and returns those left over.
func unmatched(old, now *node.Value, tests ...func(old, now *node.Value) bool) (lost, added []*node.Value) {
	lost, added = slices.Clone(old.Each()), slices.Clone(now.Each())
	for _, matches := range tests {
		lost = slices.DeleteFunc(lost, func(entry *node.Value) bool {
			i := slices.IndexFunc(added, func(other *node.Value) bool { return matches(entry, other) })
			if i >= 0 {
				added = slices.Delete(added, i, i+1)
			}
			return i >= 0
		})
	}
	return lost, added
}

// linkTarget matches the "](queue.md)" of a link.
var linkTarget = lazy.Regexp(`\]\([^)]*\)`)

// plain drops what may change in a value: its wrapping, its link targets and the paths of records.
func plain(text string) string {
	text = linkTarget().ReplaceAllStringFunc(text, func(target string) string {
		if isProse(target[1:]) {
			return target
		}
		return "]"
	})
	return printable.OneLine(byNumber(text))
}
