// Package imports is the graph of a repository's imports, in every language that adrvet reads.
//
// A language adds two things: a scanner in package find, which says what a file
// imports, and a resolver in package resolve, which says what that leads to.
package imports

import (
	"context"
	"errors"
	"go/token"
	"io/fs"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Graph reads a file when it is first asked about it. It is safe for concurrent use.
type Graph struct {
	source   records.Source
	resolver *resolve.Resolver
	earlier  *Scans
	scans    parallel.Memo[string, scanned]
	nodes    parallel.Memo[string, *Node]
}

// A Node is a source file.
type Node struct {
	Edges     []*Edge
	IsUnbuilt bool // in Go, build tags exclude it, so to import its package is not to import it

	// Fault says why some edges may be missing, and FaultPos from where on.
	Fault    string
	FaultPos token.Position
}

type scanned struct {
	*find.File
	text *source.File
	err  error
}

// Scans keeps the last scan of each file. The graphs of an editor's snapshots share it, so that
// an edit costs one scan, even in a language in which every file must be scanned to resolve one.
type Scans struct{ byPath sync.Map }

func (s *Scans) of(text *source.File) scanned {
	if last, ok := s.byPath.Load(text.Path); ok && last.(scanned).text == text {
		return last.(scanned)
	}
	fresh := scanned{File: find.Imports(text.Path, text.Text), text: text}
	s.byPath.Store(text.Path, fresh)
	return fresh
}

// New returns the graph of some files.
func New(files records.Source, modules func() gofiles.Modules, earlier *Scans) *Graph {
	g := &Graph{source: files, earlier: earlier}
	g.resolver = resolve.New(files, func(file string) *find.File { return g.scan(file).File }, modules)
	return g
}

func (g *Graph) scan(file string) scanned {
	return g.scans.Get(file, func() scanned {
		text, err := g.source.Read(file, disk.MaxSource)
		if err != nil {
			return scanned{File: &find.File{}, err: err}
		}
		return g.earlier.of(text)
	})
}

// Load reads many files at once, which is quicker than asking for each in turn. It fails only if the context ends.
func (g *Graph) Load(ctx context.Context, files []string) error {
	needed := g.resolver.NeededFor(files) // the resolver would scan them itself, but could not be stopped
	if err := parallel.EachUntil(ctx, len(needed), func(_, i int) { g.scan(needed[i]) }); err != nil {
		return err
	}
	return parallel.EachUntil(ctx, len(files), func(_, i int) { g.Of(files[i]) })
}

// Of returns a file's imports. The caller must not alter them. A file that is not source code has none.
func (g *Graph) Of(file string) *Node {
	return g.nodes.Get(file, func() *Node {
		if g.FamilyOf(file) == "" {
			return &Node{}
		}
		return g.read(file)
	})
}

func (g *Graph) read(file string) *Node {
	s := g.scan(file)
	switch {
	case errors.Is(s.err, fs.ErrNotExist):
		return &Node{} // git lists a deleted file until that is staged
	case s.err != nil:
		return &Node{Fault: disk.Cause(s.err).Error(), FaultPos: source.Start(file)}
	}
	if s.Fault != nil && errors.Is(disk.CheckText([]byte(s.text.Text)), disk.ErrNotText) {
		return &Node{} // a video may be called .ts too
	}
	n := &Node{Edges: make([]*Edge, 0, len(s.Imports))}
	n.IsUnbuilt = gofiles.Is(file) && !gofiles.BuildsText(file, s.text.Text)
	if s.Fault != nil {
		n.Fault, n.FaultPos = s.Fault.Why, s.text.Pos(s.Fault.Offset)
	}
	add := func(imp find.Import, writtenIn *source.File) {
		for _, target := range g.resolver.Resolve(file, imp) {
			if target.Path != file {
				n.Edges = append(n.Edges, newEdge(s, writtenIn, imp, target))
			}
		}
	}
	isTest := g.resolver.IsTest(file)
	for _, imp := range s.Imports {
		imp.InTest = imp.InTest || isTest
		add(imp, s.text)
	}
	for _, shared := range g.resolver.SharedWith(file) {
		add(shared.Import, g.scan(shared.File).text)
	}
	return n
}

// Imagine returns the edges that a file would gain if it imported a name. They have no position.
func (g *Graph) Imagine(file, name string) []*Edge {
	var edges []*Edge
	for _, target := range g.resolver.Resolve(file, find.Import{Name: name}) {
		edges = append(edges, &Edge{Target: target, Family: g.FamilyOf(file), Written: name})
	}
	return edges
}

// Locations returns the paths that a file or folder counts as having. Rust's db.rs is also the head of the folder db.
func (g *Graph) Locations(name string) []string {
	if dir, isRust := strings.CutSuffix(name, ".rs"); isRust && len(tree.Below(g.source.Files, dir)) > 0 {
		return []string{dir + "/mod.rs", name}
	}
	return []string{name}
}

// NamesOf returns what imports call a source file, or the package that it is in.
func (g *Graph) NamesOf(file string) []string { return g.resolver.NamesOf(file) }

// FamilyOf returns the family of a file, or "" if its imports are not read.
func (g *Graph) FamilyOf(file string) find.Family { return g.resolver.FamilyOf(file) }
