package cite

import (
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
)

// This file reads the ids of a log that spells them in its own way: DR-006, or ADR-410-1.

// prefixOf returns "DR-" for a record with the id DR-006, and "" for one whose id says "ADR".
func prefixOf(name records.Name) string {
	id := name.ID[strings.LastIndexByte(name.ID, ' ')+1:] // less the name of any upstream
	at := strings.IndexFunc(id, unicode.IsDigit)
	if at <= 0 || name.Number == "" || strings.Contains(strings.ToUpper(id[:at]), "ADR") {
		return ""
	}
	return id[:at]
}

// ids returns every id in a file, in order.
func (r *Resolver) ids(text *scan.File) []scan.ID {
	ids := text.IDs()
	if len(r.prefixes) == 0 {
		return ids
	}
	for prefix, model := range r.prefixes {
		for _, id := range text.PrefixedIDs(prefix) {
			id.Owner = model.Owner
			id.Series = model.Series
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b scan.ID) int { return a.Start - b.Start })
	return ids
}

// fitsPrefix reports whether an id such as DR-006 is one of ours. A short prefix has other
// uses, so a number that no record has must at least be as wide as the log's.
func (r *Resolver) fitsPrefix(c Citation) bool {
	if c.Prefix == "" || c.resolves() {
		return true
	}
	return c.Digits.End-c.Digits.Start == len(r.prefixes[c.Prefix].Digits)
}

// withPart extends ADR-410 to ADR-410-1, if the text goes on so and a log has that record.
func (f *File) withPart(id scan.ID) scan.ID {
	const longestPart = len("-123")
	rest, hyphenated := strings.CutPrefix(f.After(id.End, longestPart), "-")
	part := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	end := id.End + len("-") + len(part)
	if !hyphenated || part == "" || scan.IsWord(f.Text, end) {
		return id
	}
	for _, log := range f.Logs {
		for _, record := range log.Lookup(id.Ref) {
			if strings.HasSuffix(record.ID, "-"+part) && record.Number != id.Number {
				id.Ref = record.Ref
				id.End = end
				id.Digits.End = end
				return id
			}
		}
	}
	return id
}
