package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// The keys by which a documentation site files a page. Every record has the same value.
var siteKeys = []string{"parent", "layout", "type", "template"}

// initialValue returns what the new record holds in a field of its model. It copies no one's name.
func (d *Draft) initialValue(f *records.Field, t title, hasHeading bool) *node.Value {
	derived := d.derivedValue(f.Key, t, hasHeading)
	request := prompt("fill in " + strings.Trim(outline.Plain(f.Name), ": "))
	switch {
	case f.Key == "status":
		return edit.Text(d.status())
	case derived != nil:
		return derived
	case f.Label && isRelation(f.Key):
		return edit.Text(d.noneWord(f.Key))
	case f.Label:
		return edit.Text(request)
	case f.Value.Is(node.List) || isRelation(f.Key):
		return edit.List()
	case slices.Contains(siteKeys, f.Key) && f.Value.Is(node.Scalar):
		return edit.Text(f.Value.Text)
	}
	return edit.Literal("# " + request)
}

// derivedValue returns the value of a field that follows from the record's title, number or date, or nil.
func (d *Draft) derivedValue(key string, t title, hasHeading bool) *node.Value {
	switch {
	case key == "date" || key == "created":
		return edit.Literal(d.Date)
	case key == "title" && !hasHeading && !t.inFrontmatter:
		return edit.Text(t.heading) // the key stands in for the heading
	case key == "title":
		return edit.Text(d.Title)
	case len(d.peers) == 0 || d.number == 0:
		return nil
	}
	last := d.lastPeer()
	written := last.Get(key).String()
	if written == last.Number { // "nav_order: 7"
		return edit.Literal(fmt.Sprint(d.number))
	}
	prefix, endsInDigits := strings.CutSuffix(written, last.Digits)
	looksLikeID := prefix == "" || written == last.ID || strings.HasPrefix(strings.ToUpper(written), "ADR")
	if endsInDigits && looksLikeID && !isRelation(key) { // "id: ADR-0007"
		return edit.Text(prefix + d.digits)
	}
	return nil
}

// isRelation reports whether a field names other records.
func isRelation(key string) bool {
	return key == "relations" || slices.Contains(edit.RelationFields, key)
}

// noneWord returns how the log says that a field has nothing to name: "none", "n/a" or a dash.
func (d *Draft) noneWord(key string) string {
	sayNone := filter(d.peers, func(r *records.Record) bool { return !r.Get(key).Empty() && edit.IsNone(r.Get(key)) })
	word := commonest(sayNone, func(r *records.Record) string { return r.Get(key).String() })
	return cmp.Or(word, "none")
}

// status returns the log's word for a record that is not decided yet.
func (d *Draft) status() string {
	word := d.Log.Config.Defaults.Get("status").String()
	if status, _, _ := d.Log.ReadStatus(word); status == records.Proposed {
		return word
	}
	return edit.StatusWord(&records.Record{Log: d.Log}, records.Proposed)
}
