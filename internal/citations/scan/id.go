package scan

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// An ID is a record's id in running text, such as ADR-12.
type ID struct {
	records.Ref
	source.Span
	Digits  source.Span
	Prefix  string // "DR-" in DR-006; empty if the id says "ADR"
	Section string // "4" in ADR-12#4, or "D2" in ADR-12 D2
	Clause  bool   // the section is written as a clause
	Bare    bool   // it is only a number, in a list such as "adrs: [2, 9]"
	Link    string // the target of the Markdown link that holds the id
}

// IDs returns every id in the file, in order. Those in file names and URLs are left to [File.Paths].
func (f *File) IDs() []ID {
	var ids []ID
	f.marked("ADR", func(at int) {
		id, ok := f.idAt(at)
		for ok {
			ids = append(ids, id)
			id, ok = f.nextInList(id, isPlural(f.Text[at:]))
		}
	})
	if listed := f.listedIDs(); listed != nil {
		ids = append(ids, listed...)
		slices.SortFunc(ids, func(a, b ID) int { return a.Start - b.Start })
	}
	return ids
}

// PrefixedIDs returns every id that has a log's own prefix, as DR-006 has "DR-".
func (f *File) PrefixedIDs(prefix string) []ID {
	var ids []ID
	Occurrences(f.Text, prefix, func(at int) {
		id := ID{Prefix: prefix}
		id.Start = at
		endsOtherID := IsWord(f.Text, at-1) || endsWithAny(f.Text[:at], "-") // ADR-006, or OPS-DR-006
		if !endsOtherID && len(ids) < maxMarks && f.readNumber(&id, at+len(prefix)) && f.readTail(&id) {
			ids = append(ids, id)
		}
	})
	return ids
}

func isPlural(text string) bool { return strings.HasPrefix(text, "ADRs ") }

// idAt reads the id whose "ADR" is at the given offset. In full, an id is
//
//	ORG-ADR-Team-7#4
//
// with the owner ORG, the series Team, the number 7 and the section 4.
func (f *File) idAt(at int) (ID, bool) {
	if !startsWord(f.Text, at) {
		return ID{}, false
	}
	var id ID
	id.Start = at
	id.Owner = ownerBefore(f.Text, at)
	if id.Owner != "" {
		id.Start -= len(id.Owner) + len("-")
	}

	next := at + len("ADR")
	if isPlural(f.Text[at:]) {
		next += len("s")
	}
	separator := leadingSeparator(f.Text[next:])
	next += len(separator)
	if separator == "-" {
		id.Series = leadingSeries(f.Text[next:])
	}
	if id.Series != "" {
		next += len(id.Series) + len("-")
	}
	if !f.readNumber(&id, next) {
		return ID{}, false
	}

	if isLookalike(id, f.Before(at, 1), separator, f.After(id.End, tailReach)) || !f.readTail(&id) {
		return ID{}, false
	}
	return id, true
}

// tailReach is how much of the text after an id may bear on it.
const tailReach = 160

// readTail fills in the id's section and link. It reports false if the id is part of a file's name or of a URL.
func (f *File) readTail(id *ID) bool {
	after := f.After(id.End, tailReach)
	if fileNameEnd().MatchString(after) || f.inURL(id.Start) {
		return false
	}
	id.Section, id.Clause = leadingSection(after)
	id.Link = f.linkAround(id.Span)
	return true
}

// startsWord reports whether the "ADR" at the offset begins a word.
// It does in the emphasised _ADR-7_, but not in MY_ADR-7.
func startsWord(text string, at int) bool {
	if strings.HasPrefix(text[at:], "ADR-") {
		at = len(strings.TrimRight(text[:at], "_"))
	}
	return !IsWord(text, at-1)
}

// englishPrefixes are not owners, as in PRE-ADR-7.
var englishPrefixes = []string{"PRE", "POST", "NON", "PER", "SEE", "TODO", "FIXME"}

// ownerBefore returns ORG in ORG-ADR-7, given the offset of "ADR".
func ownerBefore(text string, at int) string {
	const longestOwner = 15
	hyphen := at - 1
	if hyphen < 1 || text[hyphen] != '-' {
		return ""
	}
	start := hyphen
	for IsWord(text, start-1) && hyphen-start < longestOwner {
		start--
	}
	name := text[start:hyphen]
	inCapitals := name == strings.ToUpper(name)
	onlyDigits := strings.Trim(name, "0123456789") == ""
	if !inCapitals || onlyDigits || slices.Contains(englishPrefixes, name) {
		return ""
	}
	return name
}

// separators may stand between "ADR" and its number. The last four are the en
// dash, the em dash, the non-breaking hyphen and the non-breaking space.
var separators = []string{"-", " #", " ", "#", "(", "\u2013", "\u2014", "\u2011", "\u00a0"}

// leadingSeparator returns the separator that text starts with. ADR7 has none.
func leadingSeparator(text string) string {
	for _, separator := range separators {
		if strings.HasPrefix(text, separator) {
			return separator
		}
	}
	return ""
}

var seriesPattern = lazy.Regexp(`^(?P<series>[A-Z][A-Za-z]{0,15}|20\d\d)-\d`)

// leadingSeries returns Team in "Team-7", and 2026 in "2026-003".
func leadingSeries(text string) string {
	if m, ok := find(seriesPattern(), text); ok {
		return m.group("series")
	}
	return ""
}

// isLookalike reports whether the bytes around an id show it to be something else.
func isLookalike(id ID, before, separator, after string) bool {
	switch separator {
	case "(":
		// @ADR(12) is an annotation, but ADR(12) is a call or a table.
		return before != "@"
	case "":
		// Base64, as in "x9/ADR7+Qk".
		return endsWithAny(before, "/+") || (len(after) > 1 && startsWithAny(after, "/+="))
	case " ":
		assembly := strings.HasPrefix(after, "(P")       // ADR 8(PC), R1
		share := strings.HasPrefix(after, "%")           // ADR 12%
		year := 1900 < id.Family() && id.Family() < 2100 // ADR 2024
		return assembly || share || year
	}
	return false
}

// fileNameEnd is the text after an id that makes it a file's name, as in ADR-7-cache.md.
var fileNameEnd = lazy.Regexp(`^(?:[-_][\w.+#%*-]*)?` +
	`\.(?:md|mdx|markdown|adoc|rst|toml|html|png|svg|jpe?g|pdf|ya?ml|json|txt)\b`)

var (
	// "#4.2" or "#context".
	fragmentPattern = lazy.Regexp(`^#(?P<section>[\pL\d](?:[\pL\d_-]|\.\d)*)`)

	// " D2", " (D2a)" or " D2-D4", but not " D3-based".
	clausePattern = lazy.Regexp(`^ \(?(?P<section>D\d{1,2}[a-z]?)\b(?:[^-]|-D|$)`)
)

// leadingSection returns the section that the text after an id names, if any.
func leadingSection(after string) (section string, clause bool) {
	if m, ok := find(fragmentPattern(), after); ok {
		return m.group("section"), false
	}
	if m, ok := find(clausePattern(), after); ok {
		return m.group("section"), true
	}
	return "", false
}
