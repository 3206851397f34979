// Package governed is the analyzer that finds uses of declarations whose doc
// comments cite a record, in any package.
package governed

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/analyzers/internal/godocs"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// Analyzer reports nothing itself. Its result is a []Use.
var Analyzer = &analysis.Analyzer{
	Name:             "adrgoverned",
	Doc:              "find uses of declarations whose doc comments cite a decision record",
	Run:              run,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(Fact), new(packageFact)},
	ResultType:       reflect.TypeFor[[]Use](),
}

// A Fact says which records a declaration's doc comment cites. It holds no
// status, since drivers cache facts and a record may change.
type Fact struct {
	File    string // relative to the repository root
	Numbers []string
	Module  string // the module that declares it, if another module requires that one
}

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return "governed by ADR-" + strings.Join(f.Numbers, ", ADR-") }

// A packageFact has a Fact for each doc comment of a package that cites a record.
type packageFact struct{ Docs []Fact }

func (*packageFact) AFact() {}

func (f *packageFact) String() string { return f.Docs[0].String() }

// A Use is a reference to a governed declaration, or an import of a governed package.
type Use struct {
	Fact
	Name   string
	Pos    token.Pos
	Inside []string // the numbers that govern the declaration in which the use stands
	Within []Fact   // for an import, what governs the package that imports
}

func run(pass *analysis.Pass) (any, error) {
	if pass.TypesInfo == nil {
		return []Use(nil), nil
	}
	var own packageFact
	for _, f := range pass.Files {
		own.Docs = append(own.Docs, exportFacts(pass, f)...)
	}
	if own.Docs != nil {
		pass.ExportPackageFact(&own)
	}
	var uses []Use
	for _, f := range pass.Files {
		uses = append(uses, importsIn(pass, f, own.Docs)...)
		for _, decl := range f.Decls {
			uses = append(uses, usesIn(pass, decl)...)
		}
	}
	return uses, nil
}

// exportFacts exports those of a file's declarations, and returns that of its package comment, if any.
func exportFacts(pass *analysis.Pass, f *ast.File) []Fact {
	file := gofiles.Name(pass.Fset, f.Package)
	required := ""
	if pass.Module != nil && pass.Module.Version != "" {
		required = pass.Module.Path
	}
	if file == "" || (required != "" && isCopy(file)) {
		return nil // another project's ADR-7 is not ours
	}
	declarations := godocs.Declarations(f)
	numbers := godocs.Cited(f.Doc)
	if declarations == nil && numbers == nil {
		return nil
	}
	file = tree.Relative(tree.Root(gofiles.Module(filepath.Dir(file))), file)
	for _, d := range declarations {
		if obj := pass.TypesInfo.Defs[d.Name]; obj != nil {
			pass.ExportObjectFact(obj, &Fact{File: file, Numbers: d.Numbers, Module: required})
		}
	}
	if numbers == nil || gofiles.IsTest(file) {
		return nil
	}
	return []Fact{{File: file, Numbers: numbers, Module: required}}
}

// isCopy reports whether a required module's file is in the module cache or is
// vendored. Any other was found by a replace directive, and may be in this repository.
func isCopy(file string) bool {
	file = filepath.ToSlash(file)
	return strings.Contains(file, "@v") || strings.Contains(file, "/vendor/")
}

func importsIn(pass *analysis.Pass, f *ast.File, within []Fact) []Use {
	var uses []Use
	for _, spec := range f.Imports {
		name := pass.TypesInfo.PkgNameOf(spec)
		var fact packageFact
		if name == nil || !pass.ImportPackageFact(name.Imported(), &fact) {
			continue
		}
		for _, doc := range fact.Docs {
			uses = append(uses, Use{Fact: doc, Name: "package " + name.Imported().Name(), Pos: spec.Path.Pos(), Within: within})
		}
	}
	return uses
}

func usesIn(pass *analysis.Pass, decl ast.Decl) []Use {
	var uses []Use
	ast.Inspect(decl, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok {
			return !godocs.IsReceiver(decl, n)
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
			uses = append(uses, Use{Fact: fact, Name: name, Pos: id.Pos(), Inside: godocs.Cited(godocs.Doc(decl))})
		}
		return true
	})
	return uses
}
