package records

import (
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/page"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Truncation is unquoted frontmatter text that YAML ends early, at a " #".
type Truncation struct {
	Value *node.Value
	Span  source.Span // of the whole text that the author wrote
}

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
		if t, ok := r.truncation(v); ok && holdsFreeText(Key(key)) {
			found = append(found, t)
		}
	}
	if r.Front != nil && r.Body.Start > 0 {
		visit(r.Front, "")
	}
	return found
}

func (r *Record) truncation(v *node.Value) (Truncation, bool) {
	text := r.File.Text
	start := v.Pos.Offset
	end := start + len(v.Text)
	unquoted := v.Plain || v.Kind == node.Null
	onOneLine := end <= len(text) && text[start:end] == v.Text
	if !unquoted || !onOneLine {
		return Truncation{}, false
	}
	lost, ok := page.LostToComment(text[end:source.LineEnd(text, end)])
	for start < len(text) && text[start] == ' ' {
		start++
	}
	return Truncation{Value: v, Span: source.Span{Start: start, End: end + lost}}, ok
}

// holdsFreeText reports whether a key holds words. After a name from a closed list, a "#" is a comment.
func holdsFreeText(key string) bool {
	switch key {
	case "", "contract", "kind", "verb", "capability", "status", "date", "level",
		"enacted", "canary", "paraphrase", "precedent", "targets", DecidedBy:
		return false
	}
	kind := relation.OfKey(key)
	return kind.Field == "" || kind.Partial
}

// MisplacedContract finds a line near the top that declares adr/v1 and does not
// count, because it is misspelt or outside the frontmatter.
func (r *Record) MisplacedContract() (token.Position, bool) {
	if r.Unreadable || r.Shared {
		return token.Position{}, false
	}
	offset, ok := page.ContractLine(r.Outline())
	if !ok {
		return token.Position{}, false
	}
	return r.File.Pos(offset), true
}

// readPastSlips reads frontmatter whose only faults are no-break spaces, or colons in an unquoted value,
// as in "title: Cache: the plan". They are still reported, but do not cost the record its status.
// It returns nil if there is another fault.
func readPastSlips(f *source.File, front source.Span) *node.Value {
	spaced := lexicon.BreakSpaces(f.Text[:front.End])
	masked := []byte(spaced)
	for _, line := range outline.Lines(spaced, front) {
		_, value, _ := strings.Cut(line.Text, ": ")
		isPlain := line.Indent() == 0 && strings.IndexAny(strings.TrimSpace(value), `"'[{`) != 0
		if isPlain {
			copy(masked[line.End()-len(value):], strings.ReplaceAll(value, ":", ";"))
		}
	}
	values, _ := node.YAML(source.Decode(f.Path, masked), front.Start, front.End)
	if !values.Is(node.Map) {
		return nil
	}
	for _, field := range values.Fields {
		v := field.Value
		written := f.Text[v.Pos.Offset:min(len(f.Text), v.Pos.Offset+len(v.Text))]
		if strings.ReplaceAll(lexicon.BreakSpaces(written), ":", ";") == v.Text {
			v.Text = written
		}
	}
	return values
}
