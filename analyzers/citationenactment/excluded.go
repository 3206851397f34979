package citationenactment

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/analyzers/internal/godocs"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

// A file that build tags exclude has no types. Its uses of packages and of their
// top-level names are found by syntax; those of methods and fields cannot be.

// excludedFiles returns the Go files that this build leaves out, whose changes a driver does not watch.
func excludedFiles(repo *records.Repo, log *records.Log) []string {
	if !log.HasCut() {
		return nil
	}
	return slices.DeleteFunc(gofiles.Among(repo.Files), func(file string) bool {
		return tree.RoleOf(file).Has(tree.Vendored|tree.Fixture) || gofiles.Builds(filepath.Join(repo.Root, file))
	})
}

// checkExcluded reports the users of cut code in those of a package's files that are not built.
func checkExcluded(p *rule.Pass, modules gofiles.Modules) {
	built := map[string]bool{}
	for _, f := range p.Analysis.Files {
		built[p.Position(f.Package).Filename] = true
	}
	reader := syntaxReader{Pass: p, modules: modules, fset: token.NewFileSet(), packages: map[string]*goPackage{}}
	for _, file := range gofiles.Among(p.Files()) {
		if built[file] {
			continue
		}
		for _, use := range reader.uses(file) {
			checkUse(p, reader.fset.PositionFor(use.Pos, false), use)
		}
	}
}

// A goPackage is what the doc comments in one folder cite.
type goPackage struct {
	name     string
	docs     []governed.Fact
	declared map[string]governed.Fact // by top-level name
}

type syntaxReader struct {
	*rule.Pass
	modules  gofiles.Modules
	fset     *token.FileSet
	packages map[string]*goPackage // by folder
}

// parse returns as much of a file as is valid, or nil.
func (r syntaxReader) parse(file string) *ast.File {
	text, err := r.Repo().Read(file, disk.MaxSource)
	if err != nil {
		return nil
	}
	f, _ := parser.ParseFile(r.fset, file, text.Text, parser.ParseComments) // the compiler reports what is not valid
	return f
}

func (r syntaxReader) packageIn(dir string) *goPackage {
	if pkg := r.packages[dir]; pkg != nil {
		return pkg
	}
	pkg := &goPackage{declared: map[string]governed.Fact{}}
	r.packages[dir] = pkg
	for _, file := range tree.Below(r.Repo().Files, dir) {
		isOwn := path.Dir(file) == dir && path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go")
		if !isOwn || len(r.CitationsIn(file)) == 0 {
			continue
		}
		f := r.parse(file)
		if f == nil {
			continue
		}
		if isGenerator := f.Name.Name == "main" && !gofiles.Builds(filepath.Join(r.Repo().Root, file)); isGenerator {
			continue
		}
		pkg.name = f.Name.Name
		if numbers := godocs.Cited(f.Doc); numbers != nil {
			pkg.docs = append(pkg.docs, governed.Fact{File: file, Numbers: numbers})
		}
		for _, d := range godocs.Declarations(f) {
			if !d.IsMember {
				pkg.declared[d.Name.Name] = governed.Fact{File: file, Numbers: d.Numbers}
			}
		}
	}
	return pkg
}

func (r syntaxReader) uses(file string) []governed.Use {
	f := r.parse(file)
	if f == nil {
		return nil
	}
	var uses []governed.Use
	var unqualified []*goPackage
	var within []governed.Fact
	if own := r.packageIn(path.Dir(file)); own.name == f.Name.Name {
		unqualified = append(unqualified, own)
		within = own.docs
	}
	imported := map[string]*goPackage{}
	for _, spec := range f.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // one that is malformed is in no module
		dir := r.modules.Dir(importPath, path.Dir(file))
		if dir == "" {
			continue
		}
		pkg := r.packageIn(dir)
		for _, fact := range pkg.docs {
			uses = append(uses, governed.Use{Fact: fact, Name: "package " + pkg.name, Pos: spec.Path.Pos(), Within: within})
		}
		switch {
		case spec.Name == nil:
			imported[pkg.name] = pkg
		case spec.Name.Name == ".":
			unqualified = append(unqualified, pkg)
		default:
			imported[spec.Name.Name] = pkg
		}
	}
	return append(uses, namesUsed(f, imported, unqualified)...)
}

// namesUsed returns a file's uses of the packages' governed names.
func namesUsed(f *ast.File, imported map[string]*goPackage, unqualified []*goPackage) []governed.Use {
	free := map[*ast.Ident]bool{}     // the names that nothing in the file declares
	for _, id := range f.Unresolved { // its replacement needs types
		free[id] = true
	}
	var uses []governed.Use
	for _, decl := range f.Decls {
		add := func(pkg *goPackage, id *ast.Ident) {
			if fact, ok := pkg.declared[id.Name]; ok {
				inside := godocs.Cited(godocs.Doc(decl))
				uses = append(uses, governed.Use{Fact: fact, Name: pkg.name + "." + id.Name, Pos: id.Pos(), Inside: inside})
			}
		}
		ast.Inspect(decl, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				if qualifier, ok := n.X.(*ast.Ident); ok && free[qualifier] && imported[qualifier.Name] != nil {
					add(imported[qualifier.Name], n.Sel)
				}
			case *ast.Ident:
				if free[n] {
					for _, pkg := range unqualified {
						add(pkg, n)
					}
				}
			}
			return !godocs.IsReceiver(decl, n)
		})
	}
	return uses
}
