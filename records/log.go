package records

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/records/source"
)

// A Log is a set of records that share one space of numbers.
type Log struct {
	Root    string // the folder that it governs
	Dir     string // the folder of its records
	Config  *contract.Config
	Records []*Record // by number
	Archive *Log      // older records that had their own numbers, or nil
	Pages   []string  // the pages that may index the records

	// Upstream is the name of the [Upstream] whose log it is, or "" for one of the repository's own.
	Upstream string

	families map[int][]*Record // by Ref.Family
	files    map[string]bool   // of its records
	hasADRs  bool              // some record has no other prefix
	heirs    map[*Record][]*Record
	heirsMu  sync.Mutex
	ledger   func() []Capability
	cuts     func() map[string]*Record // by capability
}

// Typed reports whether adr.yaml declares adr/v1. Each record must still
// declare it too; see [Record.Typed].
func (l *Log) Typed() bool { return l.Config.Contract.Text == contract.V1 }

// SettingsPos returns where a log's checks are asked for: its adr.yaml, or else its folder.
func (l *Log) SettingsPos() token.Position { return source.Start(cmp.Or(l.Config.Path, l.Dir)) }

// Path resolves a path from adr.yaml against the folder that the log governs.
func (l *Log) Path(name string) string { return path.Join(l.Root, name) }

// Has reports whether a file holds one of the log's records.
func (l *Log) Has(file string) bool { return l.files[file] }

// words returns the words that the log uses for statuses and fields.
func (l *Log) words() lexicon.Lexicon { return lexicon.Lexicon{Aliases: l.Config.Aliases} }

func (l *Log) index() {
	l.Records = Sorted(l.Records)
	l.families = map[int][]*Record{}
	l.files = map[string]bool{}
	for _, r := range l.Records {
		r.Log = l
		l.files[r.Path] = true
		l.hasADRs = l.hasADRs || !r.Prefixed
		if r.Number != "" {
			l.families[r.Family()] = append(l.families[r.Family()], r)
		}
	}
	l.ledger = sync.OnceValue(l.deriveLedger)
	l.cuts = sync.OnceValue(l.deriveCuts)
}

// Lookup returns the records that a citation means. A bare number is its whole
// family: 304, 304.1 and so on. A nil Log has no records.
func (l *Log) Lookup(ref Ref) []*Record {
	if l == nil {
		return nil
	}
	var found, inSeries []*Record
	for _, r := range l.families[ref.Family()] {
		otherMember := strings.Contains(ref.Number, ".") && r.Number != ref.Number
		if otherMember || !r.hasOwnerOf(ref) {
			continue
		}
		switch {
		case strings.EqualFold(ref.Series, r.Series):
			found = append(found, r)
		case ref.Series == "" && (!r.Prefixed || !l.hasADRs): // beside ADRs, ADR-6 never means PDR-6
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
	exact := slices.DeleteFunc(slices.Clone(family), func(r *Record) bool { return r.Number != ref.Number })
	if len(exact) > 0 {
		return exact
	}
	return family
}

// Uses reports whether the log numbers records the way ref does, with its owner and series.
func (l *Log) Uses(ref Ref) bool {
	if ref.Owner == "" && ref.Series == "" {
		return true
	}
	return slices.ContainsFunc(l.Records, func(r *Record) bool {
		return r.hasOwnerOf(ref) && strings.EqualFold(ref.Series, r.Series)
	})
}

// hasOwnerOf reports whether ref names the record's owner, or names none.
func (r *Record) hasOwnerOf(ref Ref) bool {
	return ref.Owner == "" || strings.EqualFold(ref.Owner, r.Owner)
}
