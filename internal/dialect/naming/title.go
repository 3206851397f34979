package naming

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

const recordWord = `(?i:ADR|architect\w+ decision record)`

var (
	titlePrefix = pattern.New(`^(?:` +
		// "ADR-7: Title", "[ORG-ADR-Team-7] Title"
		`\[?(?:[A-Z]+-)?` + recordWord + `[-_ #:]{0,2}(?:[A-Za-z]+-|20\d\d-)?` +
		`(?P<id>` + Digits + `)(?:-\d{1,2}(?:[:.\]]|\s|$)|(?P<letter>[a-z])?\b\]?)` +
		`|` + Prefix + `-(?P<bare>` + Digits + `)\b` + // "DR-7: Title"
		`|` + Series + `-(?P<bare>0\d+)\b` + // "ARCH-014: Title"
		`|(?P<bare>` + Digits + `)(?:[.:)]\s|\s+[-–—]\s)` + // "7. Title"
		`|(?P<bare>0\d{1,5})\s` + // "007 Title"
		`|` + recordWord + `\s*[-–—:]\s` + // "ADR: Title"
		`)(?:[\s.:|–—-]*(?:\s|$))?[:：|–—-]*`)

	// "ADR PROJ-979".
	titleSeries = pattern.New(`(?i)ADR\W*(?P<series>[a-z]+)-\d`)

	slugSpaces = strings.NewReplacer("-", " ", "_", " ")
)

// Title returns a heading without its number: "ADR-7: Use X" is "Use X".
func Title(heading string) string { return heading[titlePrefix.Length(heading):] }

// TitleFromSlug makes a title of a file's slug: "use-x" is "use x".
func TitleFromSlug(slug string) string { return slugSpaces.Replace(slug) }

// TitleNumber returns the number that a heading gives a record of a series, or "".
func TitleNumber(heading, series string) string {
	prefix, _ := titlePrefix.Find(heading)
	other, ok := titleSeries.Find(heading[:prefix.End])
	if ok && !strings.EqualFold(other.Group("series"), series) {
		return "" // a ticket's number, as in "ADR PROJ-979"
	}
	return Number(prefix.Group("id") + prefix.Group("bare"))
}

// TitleDigits returns the "007" of "ADR-007: Use X". It is "" unless the heading says that it is a record.
func TitleDigits(heading string) string {
	prefix, _ := titlePrefix.Find(heading)
	return prefix.Group("id")
}

// TitleLetter returns the "b" of "ADR-7b: Use X".
func TitleLetter(heading string) string {
	prefix, _ := titlePrefix.Find(heading)
	return prefix.Group("letter")
}

// "29 Use X".
var numberThenTitle = pattern.New(`^(?P<digits>\d{1,4}) +(?P<title>\pL.*)`)

// CutNumber parts a heading such as "29 Use X". The number may yet belong to the title, as in "12 factor apps".
func CutNumber(heading string) (number, title string) {
	m, _ := numberThenTitle.Find(heading)
	return Number(m.Group("digits")), m.Group("title")
}

var partTitle = pattern.New(`^\W*ADR[- ]?\d+-[A-Za-z]\d[\d.]*(?::| [—–-] )`)

// TitleNamesPart reports whether a heading is that of a lettered part: "ADR-7-A1: Keys", "ADR-7-V2.1: Sizing".
func TitleNamesPart(heading string) bool { return partTitle.Matches(heading) }
