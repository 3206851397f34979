package edit

// This file changes the number in a citation.

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var (
	// The "badge-" of "badge-ADR-7", the "#" of "#ADR-7", or the "feature/" of a branch. Not the "ADR-6/" of a list.
	joinedBefore = lazy.Regexp(`(?:\w[-_.]|\pL/|[$=]|["'(]#)$`)
	// The "_check" of "ADR-7_check", or the rest of a range.
	joinedAfter = lazy.Regexp(`^(?:[-_.–]+[\pL\d]|/[a-z]|=)`)
)

// MayBeName reports whether an id may be an identifier, a key or a part of one, which other files must match.
func MayBeName(f *scan.File, id scan.ID) bool {
	hasNoSeparator := strings.HasSuffix(f.Text[:id.Digits.Start], "ADR") // ADR002
	isJoined := joinedBefore().MatchString(f.Before(id.Start, 2)) || joinedAfter().MatchString(f.After(id.End, 8))
	if hasNoSeparator || isJoined {
		return true
	}
	isAnnotation := f.Before(id.Start, 1) == "@"
	if f.Prose || f.InComment(id.Start) || isAnnotation {
		return false
	}
	literal, quoted := f.StringAt(id.Start)
	isSentence := quoted && strings.Contains(f.Text[literal.Start:id.Start]+f.Text[id.End:max(id.End, literal.End)], " ")
	return !isSentence
}

// Digits spells a record's new number in the manner of what was written for its old one.
// The old and the new digits are those of its file names: "7" for "007" gives "12" for "012".
func Digits(written, old, now string) string {
	whole := func(digits string) string {
		before, _, _ := strings.Cut(digits, ".")
		return before
	}
	number := records.Number(now)
	width := len(whole(written))
	switch {
	case width == len(whole(old)):
		return now
	case strings.HasPrefix(written, "0"):
		return strings.Repeat("0", max(0, width-len(whole(number)))) + number
	}
	return number
}

var (
	// What joins the ends of a range: "ADR-4–7", "ADR-4..7", "ADRs 4-7", "ADR-4 through ADR-7".
	rangeBefore = lazy.Regexp(`\d(?:–|\.\.|-| through | thru )$`)
	rangeAfter  = lazy.Regexp(`^(?:–|\.\.| through | thru )(?:ADR.?)?\d|^-\d`)

	// The next number of "ADR-07/08".
	listAfter = lazy.Regexp(`^/\d`)
)

// Recite returns the edit that gives an id other digits. It reports false if the id may be a
// name, if it ends a range, or if the list that holds it would no longer be read as one.
func Recite(f *scan.File, id scan.ID, digits string) (source.Edit, bool) {
	const reach = 16
	after := f.After(id.End, reach)
	endsRange := rangeBefore().MatchString(f.Before(id.Start, reach)) || rangeAfter().MatchString(after)
	inList := id.Start == id.Digits.Start || listAfter().MatchString(after)
	breaksList := inList && len(digits) != id.Digits.End-id.Digits.Start
	return replace(id.Digits.Start, id.End, digits), !endsRange && !breaksList && !MayBeName(f, id)
}

// "Renumbered from ADR-7", "formerly numbered ADR-7", "the old number, ADR-7".
var aboutNumbers = lazy.Regexp(`(?i)renumber|\b(?:former|old|previous)(?:ly)? number`)

// TellsOfRenumbering reports whether an id's line is about the number itself, and so must keep it.
func TellsOfRenumbering(f *scan.File, id scan.ID) bool {
	const reach = 80
	after, _, _ := strings.Cut(f.After(id.End, reach), "\n")
	return aboutNumbers().MatchString(f.Before(id.Start, reach) + " " + after)
}
