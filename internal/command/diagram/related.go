package diagram

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// Related is the field of an edge that has no direction, and no bearing on what is in force.
const Related = "related"

// relatedTo returns the records that a record lists under "related" or "see also".
func relatedTo(r *records.Record) []*records.Record {
	var found []*records.Record
	for _, field := range r.Fields {
		if !strings.HasPrefix(field.Key, Related) && field.Key != "see_also" {
			continue
		}
		for _, value := range field.Value.Each() {
			for line := range strings.Lines(value.String()) {
				item, _ := outline.Content(outline.Line{Text: strings.TrimSpace(line)})
				for _, mention := range relation.LeadingMentions(item.Text) {
					found = append(found, meaning(r, mention)...)
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(other *records.Record) bool { return other == r })
}

// meaning returns the records that a mention in a record means. A link decides over a number.
func meaning(from *records.Record, mention relation.Mention) []*records.Record {
	linked := path.Join(path.Dir(from.Path), mention.Link)
	if i := slices.IndexFunc(from.Log.Records, func(r *records.Record) bool { return r.Path == linked }); i >= 0 {
		return from.Log.Records[i : i+1]
	}
	if mention.Ref.Number == "" {
		return nil
	}
	return from.Log.Find(mention.Ref)
}

// relatives returns, for each record of a log, those that it lists as related and those that list it.
func relatives(log *records.Log) map[*records.Record][]*records.Record {
	both := map[*records.Record][]*records.Record{}
	for _, r := range log.Records {
		for _, other := range relatedTo(r) {
			both[r] = append(both[r], other)
			both[other] = append(both[other], r)
		}
	}
	return both
}

// addRelated joins the related records that no other edge joins.
func (b *builder) addRelated(list []*records.Record) {
	type pair struct{ low, high string }
	pairOf := func(a, b string) pair { return pair{low: min(a, b), high: max(a, b)} }
	joined := map[pair]bool{}
	for _, e := range b.Edges {
		joined[pairOf(e.From, e.To)] = true
	}
	for _, r := range list {
		for _, other := range relatedTo(r) {
			edge := Edge{From: b.keys[r], To: b.keys[other], Field: Related}
			if ends := pairOf(edge.From, edge.To); edge.To != "" && !joined[ends] {
				joined[ends] = true
				b.Edges = append(b.Edges, edge)
			}
		}
	}
}
