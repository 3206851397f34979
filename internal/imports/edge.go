package imports

import (
	"go/token"
	"strings"

	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// An Edge is an import, and one thing that it leads to.
type Edge struct {
	resolve.Target
	Family    find.Family
	Written   string // the name, as the import has it
	Wildcard  bool
	TypesOnly bool
	InTest    bool
	Statement Statement

	from      *source.File // the file that it counts for
	writtenIn *source.File // which for C#'s "global using" may be another
	span      source.Span
}

// A Statement is where an import starts. One statement may make several edges.
type Statement struct {
	File   string
	Offset int
}

func newEdge(from scanned, writtenIn *source.File, imp find.Import, target resolve.Target) *Edge {
	e := &Edge{
		Target:    target,
		Family:    find.FamilyFor(lang.OfText(from.text.Path, from.text.Text)),
		Written:   imp.Name,
		Wildcard:  imp.Wildcard,
		TypesOnly: imp.TypesOnly,
		InTest:    imp.InTest,
		Statement: Statement{File: writtenIn.Path, Offset: imp.Statement.Start},
		from:      from.text,
		writtenIn: writtenIn,
		span:      imp.Span,
	}
	if imp.Member != "" {
		e.Written = strings.TrimSuffix(imp.Name, ".") + "." + imp.Member
	}
	if e.IsShared() && target.Origin == resolve.Local { // point at the name that the file takes from it
		e.Written = target.Names[0]
		word := find.LastSegment(e.Written)
		e.writtenIn, e.span = from.text, source.Span{Start: from.Words[word], End: from.Words[word] + len(word)}
		e.Statement = Statement{File: from.text.Path, Offset: e.span.Start}
	}
	return e
}

// Pos returns where the import's name starts.
func (e *Edge) Pos() token.Position { return e.writtenIn.Pos(e.span.Start) }

// End returns where the import's name ends.
func (e *Edge) End() token.Position { return e.writtenIn.Pos(e.span.End) }

// IsShared reports whether the import stands in another file than it counts for.
func (e *Edge) IsShared() bool { return e.writtenIn != e.from }

// Label returns what a chain calls the edge's end: a file of the repository, or else a name.
func (e *Edge) Label() string {
	if e.Path != "" && e.Family != find.Go {
		return e.Path
	}
	return e.Written
}

// Brings reports whether the edge is a wildcard from which its file may take a name.
func (e *Edge) Brings(word string) bool {
	if !e.Wildcard || !strings.Contains(e.from.Text, word) {
		return false
	}
	return find.Mentions(lang.OfText(e.from.Path, e.from.Text).Read(e.from.Text).Code(), word)
}
