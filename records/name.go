package records

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/naming"
)

// A Ref is a reference to a record by its number.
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

func (r Ref) compare(other Ref) int {
	return cmp.Or(
		r.Family()-other.Family(),
		len(r.Number)-len(other.Number), // 304.9 comes before 304.10
		strings.Compare(r.Number, other.Number),
	)
}

// Number strips the leading zeros from digits such as "007" or "0304.1".
func Number(digits string) string { return naming.Number(digits) }

// ParseRef reads "7", "007", "ADR-7", "[[ADR-7]]" or "ORG-ADR-Team-7", in any letter case.
func ParseRef(text string) (Ref, bool) {
	ref, ok := naming.ParseRef(text)
	return Ref(ref), ok
}

// A Name is what a file name says about a record.
type Name struct {
	Ref
	ID     string // as the log spells it: "ADR-0007"; the file's stem when it has no number
	Digits string // the number as written
	Slug   string
	Marked bool // the name says "ADR", and so needs no folder to vouch for it

	prefixed bool   // it has its Series in place of "ADR", as DR-6 does
	space    string // sets apart ADR-7a from ADR-7, and folders that each count from 1
}

// Key is the same for two records of one log only if their numbers collide.
func (n Name) Key() string {
	return strings.ToLower(n.Owner + "/" + n.Series + "/" + n.space + "/" + cmp.Or(n.Number, n.ID))
}

// ParseName reads a file name as that of a record.
func ParseName(file string) (Name, bool) {
	name, ok := naming.ParseFile(file)
	return nameOf(name), ok
}

// parseInLog is [ParseName] for a file in a log's folder, where "DR-006.md" is a record too.
func parseInLog(file string) (Name, bool) {
	if name, ok := ParseName(file); ok {
		return name, true
	}
	parsed, ok := naming.ParsePrefixed(file)
	name := nameOf(parsed)
	name.prefixed = ok && name.Series != "ADR"
	return name, name.prefixed
}

// dashedPart returns the 2 of "ADR-410-2-use-x", or "".
func (n Name) dashedPart() string {
	if n.Number == "" || strings.Contains(n.Number, ".") {
		return ""
	}
	return naming.DashedPart("-" + n.Slug)
}

// takePart moves that 2 from the slug to the number, which becomes 410.2.
func (n *Name) takePart() {
	part := n.dashedPart()
	if part == "" {
		return
	}
	n.Number += "." + part
	n.Digits += "-" + part
	n.ID += "-" + part
	n.Slug = strings.TrimLeft(n.Slug[len(part):], "-_ .")
}

// parseStem reads a name that has no extension, such as a folder's.
func parseStem(stem string) (Name, bool) {
	name, ok := naming.ParseStem(stem)
	return nameOf(name), ok
}

func nameOf(n naming.Name) Name {
	return Name{Ref: Ref(n.Ref), ID: n.ID, Digits: n.Digits, Slug: n.Slug, Marked: n.Marked, space: n.Letter}
}
