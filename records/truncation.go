package records

import (
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// A Truncation is unquoted frontmatter text that YAML ends early, at a " #".
type Truncation struct {
	Value *node.Value
	Span  source.Span // of the whole text that the author wrote
}

var (
	cutShort = lazy.Regexp(`^[ \t]+#[^\s#].*?(?:\s+# .*)?$`)
	realNote = lazy.Regexp(`\s+# .*$|\s+$`)
)

// Truncations finds values such as "via: PR #612". A space after the "#" marks a real comment.
func (r *Record) Truncations() []Truncation {
	var found []Truncation
	var visit func(v *node.Value, key string)
	visit = func(v *node.Value, key string) {
		for _, f := range v.Fields {
			visit(f.Value, f.Key)
		}
		for _, item := range v.Items {
			visit(item, key)
		}
		text, start := r.File.Text, v.Pos.Offset
		end := start + len(v.Text)
		if !v.Plain && v.Kind != node.Null || end > len(text) || text[start:end] != v.Text || !r.freeText(key) {
			return
		}
		if rest := text[end:source.LineEnd(text, end)]; cutShort().MatchString(rest) {
			for start < len(text) && text[start] == ' ' {
				start++
			}
			found = append(found, Truncation{v, source.Span{Start: start, End: end + len(realNote().ReplaceAllString(rest, ""))}})
		}
	}
	if r.Front != nil && r.Body.Start > 0 {
		visit(r.Front, "")
	}
	return found
}

// freeText reports whether a key holds words. After a name from a closed list, a "#" is a comment.
func (r *Record) freeText(key string) bool {
	switch key = Key(key); key {
	case "contract", "kind", "verb", "capability", "status", "date", "level", "enacted", "canary", "paraphrase", "precedent", "targets", "":
		return false
	}
	return relations[key] == "" && key != DecidedBy
}
