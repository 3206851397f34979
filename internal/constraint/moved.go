package constraint

import "github.com/adrvet/adrvet/records"

// MovedUnder compares two versions of a line. It returns the amendment
// whose section holds the line now and did not before, or nil.
func MovedUnder(old, now *Constraint) *records.Edge {
	for _, e := range now.Record.In(records.Amends, records.Supersedes) {
		if e.Section != "" && inSection(now, e.Section) && !inSection(old, e.Section) {
			return e
		}
	}
	return nil
}
