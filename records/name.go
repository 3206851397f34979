package records

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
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
	return cmp.Or(r.Family()-other.Family(), len(r.Number)-len(other.Number), strings.Compare(r.Number, other.Number))
}

// Number strips the leading zeros from digits such as "007" or "0304.1".
func Number(digits string) string {
	number := strings.TrimLeft(digits, "0")
	if digits != "" && (number == "" || number[0] == '.') {
		return "0" + number
	}
	return number
}

const idPattern = `(?:([A-Za-z][A-Za-z0-9]{0,11})[-_])?(?i:adr)[-_ #]{0,2}(?:([A-Za-z]{1,16}|20\d\d)-)?(\d{1,6}(?:\.\d{1,3})?)`

var wholeRef = lazy.Regexp(`^(?:\[\[)?(?:` + idPattern + `|(\d{1,6}(?:\.\d{1,3})?))(?:\]\])?$`)

// ParseRef reads "7", "007", "ADR-7", "[[ADR-7]]" or "ORG-ADR-Team-7", in any letter case.
func ParseRef(text string) (Ref, bool) {
	m := wholeRef().FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return Ref{}, false
	}
	return Ref{m[1], m[2], Number(m[3] + m[4])}, true
}

// A Name is what a file name says about a record.
type Name struct {
	Ref
	ID     string // as the log spells it: "ADR-0007"; the file's stem when it has no number
	Digits string // the number as written
	Slug   string
	Marked bool // the name says "ADR", and so needs no folder to vouch for it

	space string // sets apart ADR-7a from ADR-7, and folders that each count from 1
}

// Key is the same for two records of one log only if their numbers collide.
func (n Name) Key() string {
	return strings.ToLower(n.Owner + "/" + n.Series + "/" + n.space + "/" + cmp.Or(n.Number, n.ID))
}

var (
	datedName  = lazy.Regexp(`^((?i:adr)[-_ ]?)?(?:19|20)\d\d-?[01]\d-?[0-3]\d(?:\d{4,6})?(?:[-_ ]+(.*))?$`)
	markedName = lazy.Regexp(`^` + idPattern + `([a-z])?(?:[-_ .:]+(.*))?$`)
	bareName   = lazy.Regexp(`^(\d{1,6}(?:\.\d{1,3})?)([a-z])?(?:[-_ .]+(.*))?$`)
	draftName  = lazy.Regexp(`^(?i:adr[-_]draft)[-_](.+)$`)
)

// ParseName reads a file name as that of a record.
func ParseName(file string) (Name, bool) {
	ext := strings.ToLower(path.Ext(file))
	if readers[ext] == nil {
		return Name{}, false
	}
	n, ok := parseStem(file[:len(file)-len(ext)])
	return n, ok && (n.Marked || ext != ".toml")
}

func parseStem(stem string) (Name, bool) {
	lower := strings.ToLower(stem)
	if stem == "" || (stem[0] < '0' || stem[0] > '9') && !strings.Contains(lower, "adr") || tree.IsTemplate(lower) {
		return Name{}, false
	}
	if m := datedName().FindStringSubmatch(stem); m != nil {
		return Name{ID: stem, Slug: m[2], Marked: m[1] != ""}, true
	}
	if m := draftName().FindStringSubmatch(stem); m != nil {
		return Name{ID: stem, Slug: m[1], Marked: true}, true
	}
	if m := bareName().FindStringSubmatch(stem); m != nil {
		return Name{Ref: Ref{Number: Number(m[1])}, ID: "ADR-" + m[1] + m[2], Digits: m[1], Slug: m[3], space: m[2]}, true
	}
	m := markedName().FindStringSubmatch(stem)
	// "review-adr-7" is about a record; "ORG-ADR-7" is one.
	if m == nil || m[1] != strings.ToUpper(m[1]) {
		return Name{}, false
	}
	id := strings.Join(strings.Fields(m[1]+" ADR "+m[2]+" "+m[3]+m[4]), "-")
	return Name{Ref{m[1], m[2], Number(m[3])}, id, m[3], m[5], true, m[4]}, true
}

// isPage reports whether a file name is that of a folder's own page.
func isPage(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))
	return tree.IsProse(file) && (stem == "readme" || stem == "index" || stem == "_index")
}
