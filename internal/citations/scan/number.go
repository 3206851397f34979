package scan

// This file reads the number of an id, and the numbers that follow it in a list.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

const (
	mostDigits    = 6  // before any dot; more make a timestamp or a hash
	longestNumber = 12 // with its dot, as in 7.2
)

// readNumber fills in the id from the number at start, and reports whether it is a record's number.
func (f *File) readNumber(id *ID, start int) bool {
	text := f.Text
	limit := min(len(text), start+longestNumber)
	end := skipDigits(text, start, limit)
	if end == start || end-start > mostDigits {
		return false
	}
	hasPart := end+1 < limit && text[end] == '.' && isDigit(text[end+1]) // ADR-7.2
	if hasPart {
		end = skipDigits(text, end+1, limit)
	}
	id.Digits = source.Span{Start: start, End: end}
	id.Number = records.Number(text[start:end])
	id.End = end

	rest := text[end:]
	switch {
	case startsWithAny(rest, "abcdefgh") && !IsWord(rest, 1): // ADR-71a
		id.End++
	case strings.HasPrefix(rest, "_") && !IsWord(strings.TrimLeft(rest, "_"), 0): // _ADR-7_
		return true
	case IsWord(rest, 0), startsWithAny(rest, "{$"): // a placeholder: ADR-00NN, ADR-00{n}
		return false
	case startsWithAny(rest, `*?[\%<(`) && text[end-1] == '0' && id.Family() == 0: // a pattern: ADR-00*
		return false
	case len(rest) > 1 && rest[0] == '-' && isDigit(rest[1]) && id.Family() > 1900: // a date: ADR#2026-03-01
		return false
	}
	return true
}

func skipDigits(text string, from, limit int) int {
	for from < limit && isDigit(text[from]) {
		from++
	}
	return from
}

var (
	// ADR-0056/0057, ADR-0094–0098, ADR-1..3
	joiners = []string{"/", "–", ".."}

	// Only "ADRs" promises a list in words: ADRs 1, 2 and 3.
	pluralJoiners = slices.Concat(joiners, []string{", and ", " and ", ", ", " & ", "-"})
)

// nextInList reads the bare number that follows an id in a list or a range.
func (f *File) nextInList(last ID, plural bool) (ID, bool) {
	allowed := joiners
	if plural {
		allowed = pluralJoiners
	}
	for _, joiner := range allowed {
		if !strings.HasPrefix(f.Text[last.End:], joiner) {
			continue
		}
		next := ID{Ref: last.Ref, Link: last.Link}
		next.Start = last.End + len(joiner)
		if !f.readNumber(&next, next.Start) {
			continue
		}
		// The 2 of "ADR-0056/2" counts something else, but "ADRs 9 and 10" gains a digit.
		sameWidth := f.width(next) == f.width(last)
		padded := f.Text[last.Digits.Start] == '0'
		gainsDigit := plural && !padded && f.width(next) == f.width(last)+1
		return next, sameWidth || gainsDigit
	}
	return ID{}, false
}

// width returns how many digits an id has before any dot.
func (f *File) width(id ID) int {
	whole, _, _ := strings.Cut(f.Text[id.Digits.Start:id.Digits.End], ".")
	return len(whole)
}
