// Package naming reads what records are called: their ids, the numbers in
// their titles, and the names of their files and folders.
package naming

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Ref is a record's id, taken apart.
type Ref struct {
	Owner  string // ORG in ORG-ADR-Team-7
	Series string // Team in ORG-ADR-Team-7
	Number string // without leading zeros: "7" or "304.1"
}

// Family returns the number before any dot, or -1 when there is no number.
func (r Ref) Family() int {
	major, _, _ := strings.Cut(r.Number, ".")
	n, err := strconv.Atoi(major)
	if err != nil {
		return -1
	}
	return n
}

// Expressions to build others from.
const (
	// Digits matches "007" and "304.1".
	Digits = `\d{1,6}(?:\.\d{1,3})?`

	// Prefix matches what some logs have in place of "ADR": "DR", "PDR", "AD", "DEC".
	Prefix = `(?i:[a-z]{0,2}dr|ad|dec|decision)`

	// Series matches a prefix that a team chose, such as the "ARCH" of "ARCH-014".
	Series = `[A-Z]{2,10}`

	// ID matches "ADR-7" and "ORG-ADR-Team-7". [RefOf] reads its groups.
	ID = `(?:(?P<owner>[A-Za-z][A-Za-z0-9]{0,11})[-_])?` +
		`(?i:adr)[-_ #]{0,2}` +
		`(?:(?P<series>[A-Za-z]{1,16}|20\d\d)-)?` +
		`(?P<digits>` + Digits + `)`
)

// RefOf reads the groups named owner, series and digits.
func RefOf(m pattern.Match) Ref {
	return Ref{Owner: m.Group("owner"), Series: m.Group("series"), Number: Number(m.Group("digits"))}
}

// Number strips the leading zeros from digits such as "007" or "0304.1".
func Number(digits string) string {
	number := strings.TrimLeft(digits, "0")
	if digits != "" && (number == "" || number[0] == '.') {
		return "0" + number
	}
	return number
}

var wholeRef = pattern.New(`^(?:\[\[)?(?:` + ID + `(?:-(?P<part>\d{1,2}))?` +
	`|(?P<series>` + Prefix + `)-(?P<digits>` + Digits + `)` +
	`|(?P<series>` + Series + `)-(?P<digits>0\d+|\d{3})` + // "ARCH-014"
	`|(?P<digits>` + Digits + `))(?:\]\])?$`)

// ParseRef reads "7", "007", "ADR-7", "[[ADR-7]]", "DR-7" or "ORG-ADR-Team-7", in any letter case.
// "ADR-410-2" is 410.2.
func ParseRef(text string) (Ref, bool) {
	m, ok := wholeRef.Find(strings.TrimSpace(text))
	ref := RefOf(m)
	if part := m.Group("part"); part != "" {
		ref.Number += "." + part
	}
	return ref, ok
}

// DashedPart returns the 2 of "ADR-410-2", given the text after the 410. It is "" for "-2fa" and "-2026".
func DashedPart(after string) string {
	const longest = 2
	rest, dashed := strings.CutPrefix(after, "-")
	end := strings.IndexFunc(rest+" ", func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if !dashed || end > longest || strings.Trim(rest[:end], "0123456789") != "" {
		return ""
	}
	return rest[:end]
}

var dateAsNumber = pattern.New(`^(?:` +
	`20\d\d(?:\.?(?:0[1-9]|1[0-2]))?` + // "2023", "202305", "2023.05"
	`|(?i:adr[-_ ]?)?(?:0[1-9]|[1-3]\d)\d{4}` + // "230517", "ADR-051723": no log counts so far
	`|[0-3]\d[-_.][01]\d[-_.]20\d\d` + // "17-05-2023"
	`)(?:[-_ .]|$)`)

// OpensWithDate reports whether the number that a file name opens with may be a date, which records can share.
func OpensWithDate(file string) bool { return dateAsNumber.Matches(file) }
