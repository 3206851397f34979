// Package naming reads what records are called: their ids, the numbers in
// their titles, and the names of their files and folders.
package naming

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// A Ref is a record's id, taken apart.
type Ref struct {
	Owner  string // ORG in ORG-ADR-Team-7
	Series string // Team in ORG-ADR-Team-7
	Number string // without leading zeros: "7" or "304.1"
}

// Expressions to build others from.
const (
	// Digits matches "007" and "304.1".
	Digits = `\d{1,6}(?:\.\d{1,3})?`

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

var wholeRef = pattern.New(`^(?:\[\[)?(?:` + ID + `|(?P<digits>` + Digits + `))(?:\]\])?$`)

// ParseRef reads "7", "007", "ADR-7", "[[ADR-7]]" or "ORG-ADR-Team-7", in any letter case.
func ParseRef(text string) (Ref, bool) {
	m, ok := wholeRef.Find(strings.TrimSpace(text))
	return RefOf(m), ok
}
