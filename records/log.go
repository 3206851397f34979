package records

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/contract"
)

// A Log is a set of records that share one space of numbers.
type Log struct {
	Root    string // the folder that it governs
	Dir     string // the folder of its records
	Config  *contract.Config
	Records []*Record // by number
	Archive *Log      // older records that had their own numbers, or nil
	Pages   []string  // the pages that may index the records

	families map[int][]*Record
	heirs    map[*Record][]*Record
	chains   sync.Mutex
	ledger   func() []Capability
}

// Typed reports whether adr.yaml declares adr/v1.
func (l *Log) Typed() bool { return l.Config.Contract.Text == contract.V1 }

// Path resolves a path from adr.yaml against the folder that the log governs.
func (l *Log) Path(name string) string { return path.Join(l.Root, name) }

func (l *Log) index() {
	l.Records = Sorted(l.Records)
	l.families = map[int][]*Record{}
	for _, r := range l.Records {
		if r.Log = l; r.Number != "" {
			l.families[r.Family()] = append(l.families[r.Family()], r)
		}
	}
	l.ledger = sync.OnceValue(l.derive)
}

// Lookup returns the records that a citation means. A bare number is its whole
// family: 304, 304.1 and so on. A nil Log has no records.
func (l *Log) Lookup(ref Ref) []*Record {
	if l == nil {
		return nil
	}
	var found, inSeries []*Record
	for _, r := range l.families[ref.Family()] {
		switch {
		case strings.Contains(ref.Number, ".") && r.Number != ref.Number:
		case ref.Owner != "" && !strings.EqualFold(ref.Owner, r.Owner):
		case strings.EqualFold(ref.Series, r.Series):
			found = append(found, r)
		case ref.Series == "":
			inSeries = append(inSeries, r)
		}
	}
	if found == nil {
		return inSeries
	}
	return found
}

// Find returns the records with exactly that number, or else its family.
func (l *Log) Find(ref Ref) []*Record {
	family := l.Lookup(ref)
	if exact := slices.DeleteFunc(slices.Clone(family), func(r *Record) bool { return r.Number != ref.Number }); len(exact) > 0 {
		return exact
	}
	return family
}

// Uses reports whether the log numbers records the way ref does, with its owner and series.
func (l *Log) Uses(ref Ref) bool {
	return ref.Owner == "" && ref.Series == "" || slices.ContainsFunc(l.Records, func(r *Record) bool {
		return (ref.Owner == "" || strings.EqualFold(ref.Owner, r.Owner)) && strings.EqualFold(ref.Series, r.Series)
	})
}
