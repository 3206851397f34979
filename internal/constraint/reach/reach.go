// Package reach is the analyzer that tells a package what its imports lead to.
package reach

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports nothing itself. Its result is an [Imports].
var Analyzer = &analysis.Analyzer{
	Name:             "adrreach",
	Doc:              "find the packages that each import leads to",
	Run:              run,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(Fact)},
	ResultType:       reflect.TypeFor[Imports](),
}

// Imports holds the tree of each direct import, by its path.
type Imports map[string]Tree

// A Tree is a package, and then each that it depends on, the nearest first.
type Tree []Step

// A Step is one package of a tree.
type Step struct {
	Path string
	From int // the index of a package that imports it
}

// Chain returns the imports that lead from the first package to another.
func (t Tree) Chain(i int) []string {
	chain := []string{t[i].Path}
	for ; i > 0; i = t[i].From {
		chain = append(chain, t[t[i].From].Path)
	}
	slices.Reverse(chain)
	return chain
}

// A Fact is a package's whole tree, since go vet hands on only the Facts of direct
// imports. It says nothing of the records, which may change while a driver has it cached.
type Fact struct{ Tree Tree }

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("depends on %d packages", len(f.Tree)-1) }

func run(pass *analysis.Pass) (any, error) {
	imports := Imports{}
	if pass.Pkg == nil || pass.TypesInfo == nil {
		return imports, nil
	}
	direct := slices.Clone(pass.Pkg.Imports())
	slices.SortFunc(direct, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	var trees []Tree
	for _, pkg := range direct {
		var fact Fact
		if pass.ImportPackageFact(pkg, &fact) {
			imports[pkg.Path()] = fact.Tree
		} else {
			fact.Tree = Tree{{Path: pkg.Path()}}
		}
		trees = append(trees, fact.Tree)
	}
	pass.ExportPackageFact(&Fact{Tree: join(pass.Pkg.Path(), trees)})
	return imports, nil
}

// join hangs some trees below a package, and keeps the shortest way to each of theirs.
func join(root string, trees []Tree) Tree {
	type way struct {
		path, from string
		depth      int
	}
	var ways []way
	for _, tree := range trees {
		first := len(ways)
		ways = append(ways, way{path: tree[0].Path, from: root})
		for _, step := range tree[1:] {
			from := ways[first+step.From]
			ways = append(ways, way{path: step.Path, from: from.path, depth: from.depth + 1})
		}
	}
	slices.SortStableFunc(ways, func(a, b way) int { return a.depth - b.depth })

	joined := Tree{{Path: root}}
	index := map[string]int{root: 0}
	for _, w := range ways {
		if _, seen := index[w.path]; !seen {
			index[w.path] = len(joined)
			joined = append(joined, Step{Path: w.path, From: index[w.from]})
		}
	}
	return joined
}
