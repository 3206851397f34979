package records

import "github.com/adrvet/adrvet/internal/dialect/naming"

// A Ref is a reference to a record by its number. ORG-ADR-Team-007 has the Owner "ORG",
// the Series "Team" and the Number "7".
type Ref = naming.Ref

// A Name is what a file name says about a record: its [Ref], its ID as the log spells it, and its Slug.
type Name = naming.Name

// Number strips the leading zeros from digits such as "007" or "0304.1".
func Number(digits string) string { return naming.Number(digits) }

// ParseRef reads "7", "007", "ADR-7", "[[ADR-7]]" or "ORG-ADR-Team-7", in any letter case.
func ParseRef(text string) (Ref, bool) { return naming.ParseRef(text) }

// ParseName reads a file name as that of a record.
func ParseName(file string) (Name, bool) { return naming.ParseFile(file) }
