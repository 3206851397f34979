// Package governed is the analyzer that finds uses of declarations whose doc
// comments cite a record, in any package.
package governed

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
)

// Analyzer reports nothing itself. Its result is a []Use.
var Analyzer = &analysis.Analyzer{
	Name:             "adrgoverned",
	Doc:              "find uses of declarations whose doc comments cite a decision record",
	Run:              run,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(Fact)},
	ResultType:       reflect.TypeFor[[]Use](),
}

// A Fact says which records a declaration's doc comment cites. It holds no
// status, since drivers cache facts and a record may change.
type Fact struct {
	File    string // relative to the repository root
	Numbers []string
}

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return "governed by ADR-" + strings.Join(f.Numbers, ", ADR-") }

// A Use is a reference to a governed declaration.
type Use struct {
	Fact
	Name   string
	Pos    token.Pos
	Inside []string // the numbers that govern the declaration in which the use stands
}

func run(pass *analysis.Pass) (any, error) {
	isDependency := pass.Module != nil && pass.Module.Version != "" // another module's ADR-7 is not ours
	if pass.TypesInfo == nil || isDependency {
		return []Use(nil), nil
	}
	for _, f := range pass.Files {
		exportFacts(pass, f)
	}
	var uses []Use
	for _, f := range pass.Files {
		for _, decl := range f.Decls {
			uses = append(uses, usesIn(pass, decl)...)
		}
	}
	return uses, nil
}

func exportFacts(pass *analysis.Pass, f *ast.File) {
	export := func(names []*ast.Ident, docs ...*ast.CommentGroup) {
		numbers := cited(docs...)
		file := gofiles.Name(pass.Fset, f.Package)
		if len(numbers) == 0 || file == "" {
			return
		}
		root := tree.Root(gofiles.Module(filepath.Dir(file)))
		for _, name := range names {
			if obj := pass.TypesInfo.Defs[name]; obj != nil {
				pass.ExportObjectFact(obj, &Fact{File: tree.Relative(root, file), Numbers: numbers})
			}
		}
	}
	var group *ast.CommentGroup // of the enclosing const, var or type
	ast.Inspect(f, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			export([]*ast.Ident{n.Name}, n.Doc)
			return false
		case *ast.GenDecl:
			group = n.Doc
		case *ast.TypeSpec:
			export([]*ast.Ident{n.Name}, group, n.Doc)
		case *ast.ValueSpec:
			export(n.Names, group, n.Doc)
		case *ast.Field:
			export(n.Names, n.Doc)
		}
		return true
	})
}

func cited(docs ...*ast.CommentGroup) []string {
	mentionsADR := func(c *ast.Comment) bool { return strings.Contains(c.Text, "ADR") }
	var numbers []string
	for _, doc := range docs {
		if doc == nil || !slices.ContainsFunc(doc.List, mentionsADR) {
			continue
		}
		for _, id := range scan.New(source.Decode("doc.txt", []byte(doc.Text()))).IDs() {
			numbers = append(numbers, id.Number)
		}
	}
	return numbers
}

func usesIn(pass *analysis.Pass, decl ast.Decl) []Use {
	var uses []Use
	var receiver *ast.FieldList
	var doc *ast.CommentGroup
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		doc, receiver = decl.Doc, decl.Recv
	case *ast.GenDecl:
		doc = decl.Doc
	}
	ast.Inspect(decl, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok {
			return n != ast.Node(receiver) // a method is part of its type, not a user of it
		}
		obj := pass.TypesInfo.Uses[id]
		switch generic := obj.(type) {
		case *types.Func:
			obj = generic.Origin()
		case *types.Var:
			obj = generic.Origin()
		}
		var fact Fact
		if obj != nil && obj.Pkg() != nil && pass.ImportObjectFact(obj, &fact) {
			name := obj.Pkg().Name() + "." + obj.Name()
			uses = append(uses, Use{Fact: fact, Name: name, Pos: id.Pos(), Inside: cited(doc)})
		}
		return true
	})
	return uses
}
