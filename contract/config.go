// Package contract reads adr.yaml: the record contract and adrvet's settings.
package contract

import (
	"go/token"
	"slices"

	"github.com/adrvet/adrvet/records/node"
)

// The contracts that adrvet knows.
const (
	V0 = "adr/v0" // an ordinary log
	V1 = "adr/v1"
)

// A Config is a parsed adr.yaml, with defaults filled in.
type Config struct {
	Path     string // "" when the log has no adr.yaml
	Problems []node.Problem

	// Contract is V0 or V1. Its Text is "" when adr.yaml is unreadable or names
	// a contract that is not known.
	Contract     Word
	Kinds        []*Kind
	Verbs        Words
	BasisSources Words
	Capabilities []Capability
	Adopted      Words // capabilities that were active before the log began
	Surfaces     []Surface

	Dirs     Words             // the log's folders, when discovery is not wanted
	Statuses Words             // the statuses of v0 records
	Aliases  map[string]string // a team's word, in lower case, to a status or a field
	Domains  []Domain
	Retired  *Range // numbers that must not be cited
	Defaults *node.Value

	AcceptsMissingStatus bool // a v0 record that gives no status is accepted
	IsUpstream           bool // its constraints are for other repositories too, so what they name need not be here
	SharedNumbers        bool // v0 records may have the same number

	Upstreams []Upstream

	Policy Policy
	Lint   Lint
	Cite   Cite
}

// A Word is a scalar with its position. A default has no position.
type Word struct {
	Text string
	Pos  token.Position
}

// Words is a list of scalars.
type Words []Word

// Texts returns the words without their positions.
func (ws Words) Texts() []string {
	texts := make([]string, len(ws))
	for i, w := range ws {
		texts[i] = w.Text
	}
	return texts
}

// Has reports whether text is one of the words.
func (ws Words) Has(text string) bool {
	return slices.ContainsFunc(ws, func(w Word) bool { return w.Text == text })
}

// A Kind declares one type of record.
type Kind struct {
	Name     string
	Verb     string // "required", "forbidden" or "optional"
	Requires Words
	Sections Words
	Statuses Words
	Edges    map[string]Words // field to the kinds that it may point at
	Frozen   bool             // only the Mutable fields change after acceptance
	Mutable  Words
}

// IsDecision reports whether the kind's records carry a verb.
func (k *Kind) IsDecision() bool { return k != nil && k.Verb == "required" }

// IsSpec reports whether the kind's records rest on decisions.
func (k *Kind) IsSpec() bool { return k != nil && k.Edges["decided_by"] != nil }

// A Capability is one entry of the closed vocabulary.
type Capability struct {
	Name        Word
	Description string
}

// A Surface is a namespace of targets that can be retired.
type Surface struct {
	Name      string
	Inventory Word // a command that prints one name a line
	Pattern   Word // a regular expression in which {name} stands for a target's name
}

// A Domain is an area with its own block of numbers.
type Domain struct {
	Key, Name  string
	Range      *Range
	Folders    Words
	Exceptions []int
}

// A Range is an inclusive block of record numbers.
type Range struct{ First, Last int }

// Contains reports whether n is in the block. A nil Range is empty.
func (r *Range) Contains(n int) bool { return r != nil && r.First <= n && n <= r.Last }

// Lint is the settings under lint:.
type Lint struct {
	Relaxed  bool
	Rules    []Setting
	Baseline Word
}

// A Setting gives a rule the level "error", "warning" or "off".
type Setting struct {
	Rule  Word
	Level string
}

// Level returns the level set for a rule, or "".
func (l Lint) Level(rule string) string {
	for _, s := range l.Rules {
		if s.Rule.Text == rule {
			return s.Level
		}
	}
	return ""
}

// Drops reports whether the relaxed preset turns off a rule's stricter checks.
// Giving the rule a level of its own turns them back on.
func (l Lint) Drops(rule string) bool { return l.Relaxed && l.Level(rule) == "" }

// Kind returns the declared kind with that name, or nil.
func (c *Config) Kind(name string) *Kind {
	for _, k := range c.Kinds {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// KindNames lists the declared kinds.
func (c *Config) KindNames() []string {
	return names(c.Kinds, func(k *Kind) string { return k.Name })
}

// CapabilityNames lists the declared capabilities.
func (c *Config) CapabilityNames() []string {
	return names(c.Capabilities, func(c Capability) string { return c.Name.Text })
}

// SurfaceNames lists the declared surfaces.
func (c *Config) SurfaceNames() []string {
	return names(c.Surfaces, func(s Surface) string { return s.Name })
}

// Surface returns the declared surface with that name, or the zero Surface.
func (c *Config) Surface(name string) Surface {
	if i := slices.Index(c.SurfaceNames(), name); i >= 0 {
		return c.Surfaces[i]
	}
	return Surface{}
}

func names[T any](list []T, name func(T) string) []string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = name(item)
	}
	return all
}
