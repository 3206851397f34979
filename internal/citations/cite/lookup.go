package cite

import (
	"slices"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
)

// maxNamesakes is how many records with one number a citation is checked against.
// Each of them is an error already, and more would cost time for every citation.
const maxNamesakes = 20

type lookupKey struct {
	log    *records.Log
	ref    records.Ref
	prefix string
}

// lookup returns the records of a log that an id means. The caller must not alter the list.
func (r *Resolver) lookup(log *records.Log, id scan.ID) []*records.Record {
	return r.lookups.Get(lookupKey{log, id.Ref, id.Prefix}, func() []*records.Record {
		var found []*records.Record
		namesakes := map[string]int{}
		for _, record := range log.Lookup(id.Ref) {
			hasPrefix := id.Prefix == "" || prefixOf(record.Name) == id.Prefix
			if hasPrefix && namesakes[record.Key()] < maxNamesakes {
				namesakes[record.Key()]++
				found = append(found, record)
			}
		}
		return slices.Clip(found)
	})
}

// holders returns what an id means in each of some logs that has it.
func (r *Resolver) holders(logs []*records.Log, id scan.ID) [][]*records.Record {
	var families [][]*records.Record
	for _, log := range logs {
		if family := r.lookup(log, id); len(family) > 0 {
			families = append(families, family)
		}
	}
	return families
}
