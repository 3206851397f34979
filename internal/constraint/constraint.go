// Package constraint reads the rules that records state in their adrvet blocks,
// and says which are in force and where they apply. Package verify holds the code to them.
package constraint

import (
	"go/token"
	"regexp"
	"slices"

	"github.com/adrvet/adrvet/records"
)

// A Verb opens a line.
type Verb string

// The verbs.
const (
	Governs Verb = "governs"
	Forbid  Verb = "forbid"
	Require Verb = "require"
	Limit   Verb = "limit"
	Layers  Verb = "layers"
	Lift    Verb = "lift"
)

// A Kind is what a line is about.
type Kind string

// The kinds.
const (
	Import     Kind = "import"
	Dependency Kind = "dependency"
	Module     Kind = "module"
	Use        Kind = "use"
	File       Kind = "file"
	Text       Kind = "text"
	Code       Kind = "code"
	Setting    Kind = "setting"

	// These can only be required.
	Value      Kind = "value"
	Members    Kind = "members"
	Matches    Kind = "matches"
	Implements Kind = "implements"

	Cycles   Kind = "cycles"  // forbid cycles
	Imports  Kind = "imports" // limit imports
	Modules  Kind = "modules" // limit modules
	Layering Kind = "layers"  // the one kind of the verb Layers
)

// A Constraint is one line of a block. Nobody may alter it once it is read.
type Constraint struct {
	Record   *records.Record
	Source   *records.Source // of the repository that it binds; nil until it is in a [Set]
	Pos, End token.Position  // of Text
	Text     string          // as written, without the comment
	Reason   string          // the comment

	Verb Verb
	Kind Kind // "" for governs and lift

	// What it is about. The kind decides which one is set.
	Packages []Package // import, dependency, module; imports and modules, where none means "nothing"
	Names    []Name    // value, members, implements; and those of a use line that Go could have
	Chains   []Chain   // use: all that it names, as the other languages read it
	Files    []Place   // file
	Patterns []Pattern // text, code, matches
	Keys     []Key     // setting
	Layers   [][]Place // layers: from left to right, each with the places that "|" joins

	In           []Place // also the places of governs, layers and cycles; none means everywhere
	Each         bool    // every match of a glob in In is a place of its own
	Except       []Place
	WithTests    bool
	WithoutTypes bool // imports made only for types are left out
	WithoutDev   bool // development and test dependencies are left out

	Constant string   // what a value must be: a Go expression
	Items    []string // what members or matches must be, as written: "ack" with its quotes, or Close
	Lifts    *Lifted

	key   string // the same for lines that differ only in spacing
	doubt *fault // what the line may not say as it was meant to
}

// A Pattern is a quoted string or a /regular expression/ to look for in a file.
type Pattern struct {
	Text   string // as written
	Regexp *regexp.Regexp
}

// Lifted is what a lift line repeats.
type Lifted struct {
	Upstream string // as written; "" for a record of the same log
	ID       string // of the record, as written
	Ref      records.Ref
	Line     *Constraint
}

func (c *Constraint) String() string { return c.Text }

// Key is the same for two lines that differ only in their spacing and comments.
func (c *Constraint) Key() string { return c.key }

// Checks reports whether code can break the line.
func (c *Constraint) Checks() bool { return c.Verb == Require || c.Bans() }

// Bans reports whether the line is broken by something that the code has, and not by what it lacks.
func (c *Constraint) Bans() bool { return c.Verb == Forbid || c.Verb == Limit || c.Verb == Layers }

// NeedsTypes reports whether checking the line takes the Go toolchain.
func (c *Constraint) NeedsTypes() bool { return c.Kind == Dependency || len(c.Names) > 0 }

// IsAboutImports reports whether the line is judged by the import graph.
func (c *Constraint) IsAboutImports() bool {
	return slices.Contains([]Kind{Import, Dependency, Imports, Layering, Cycles}, c.Kind)
}

// IsAboutModules reports whether the line is judged by what manifests declare.
func (c *Constraint) IsAboutModules() bool { return c.Kind == Module || c.Kind == Modules }

// IsDeclaration reports whether the line is about one Go declaration, and so takes no places.
func (c *Constraint) IsDeclaration() bool {
	return c.Kind == Value || c.Kind == Members || c.Kind == Implements
}

func (p Pattern) String() string { return p.Text }
