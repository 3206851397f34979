// Package constraint reads the rules that records state in their adrvet blocks,
// and says which are in force and where they apply. Package verify holds the code to them.
package constraint

import (
	"go/token"
	"regexp"

	"github.com/adrvet/adrvet/records"
)

// A Verb opens a line.
type Verb string

// The verbs.
const (
	Governs Verb = "governs"
	Forbid  Verb = "forbid"
	Require Verb = "require"
	Lift    Verb = "lift"
)

// A Kind is what a line forbids or requires.
type Kind string

// The kinds. The last four can only be required.
const (
	Import     Kind = "import"
	Dependency Kind = "dependency"
	Module     Kind = "module"
	Use        Kind = "use"
	File       Kind = "file"
	Text       Kind = "text"
	Value      Kind = "value"
	Members    Kind = "members"
	Matches    Kind = "matches"
	Implements Kind = "implements"
)

// A Constraint is one line of a block. Nobody may alter it once it is read.
type Constraint struct {
	Record   *records.Record
	Pos, End token.Position // of Text
	Text     string         // as written, without the comment
	Reason   string         // the comment

	Verb Verb
	Kind Kind // "" for governs and lift

	// What it is about. The kind decides which one is set.
	Packages []Package // import, dependency, module
	Names    []Name    // use, value, members, implements
	Files    []Place   // file
	Patterns []Pattern // text, matches

	In        []Place // also what a governs line names; none means everywhere
	Except    []Place
	WithTests bool

	Constant string   // what a value must be: a Go expression
	Items    []string // what members or matches must be, as written: "ack" with its quotes, or Close
	Lifts    *Lifted

	key string // the same for lines that differ only in spacing
}

// A Pattern is a quoted string or a /regular expression/ to look for in each line of a file.
type Pattern struct {
	Text   string // as written
	Regexp *regexp.Regexp
}

// Lifted is what a lift line repeats.
type Lifted struct {
	ID   string // of the record, as written
	Ref  records.Ref
	Line *Constraint
}

func (c *Constraint) String() string { return c.Text }

// Key is the same for two lines that differ only in their spacing and comments.
func (c *Constraint) Key() string { return c.key }

// Checks reports whether the line is a forbid or a require, which code can break.
func (c *Constraint) Checks() bool { return c.Verb == Forbid || c.Verb == Require }

// NeedsTypes reports whether checking the line takes the Go toolchain.
func (c *Constraint) NeedsTypes() bool {
	return c.Kind == Dependency || c.Kind == Use || c.IsDeclaration()
}

// IsDeclaration reports whether the line is about one Go declaration, and so takes no places.
func (c *Constraint) IsDeclaration() bool {
	return c.Kind == Value || c.Kind == Members || c.Kind == Implements
}

func (p Pattern) String() string { return p.Text }
