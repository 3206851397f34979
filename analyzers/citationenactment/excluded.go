package citationenactment

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"

	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/analyzers/internal/godocs"
	"github.com/adrvet/adrvet/analyzers/internal/suite"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
)

// A driver gives no types to a file that build tags exclude. They are found from source, in a build that has the file.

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
	excluded := slices.DeleteFunc(gofiles.Among(p.Files()), func(file string) bool { return built[file] })
	if len(excluded) == 0 {
		return
	}
	s := suite.Scope(p)
	program, err := gosource.Open(s.Context, s.Snapshot, modules.Holding(path.Dir(excluded[0])))
	if err != nil {
		p.Uncheckedf(source.Start(excluded[0]), "the users of cut code were not looked for in %s: %v", excluded[0], err)
		return
	}
	r := sourceReader{Pass: p, modules: modules, program: program, docs: map[string]*fileDocs{}}
	for _, file := range excluded {
		r.checkImports(file)
		r.checkNames(file)
	}
}

type sourceReader struct {
	*rule.Pass
	modules gofiles.Modules
	program *gosource.Program
	docs    map[string]*fileDocs // by file
}

// fileDocs is what the doc comments of one file cite.
type fileDocs struct {
	pkg      string
	ofPkg    []string
	declared map[int][]string // by the offset of each declared name
	inside   map[int][]string // by the offset at which each top-level declaration ends
}

func (r sourceReader) docsOf(file string) *fileDocs {
	if r.docs[file] != nil {
		return r.docs[file]
	}
	docs := &fileDocs{declared: map[int][]string{}, inside: map[int][]string{}}
	r.docs[file] = docs
	if !r.Repo().Has(file) || len(r.CitationsIn(file)) == 0 {
		return docs
	}
	text, err := r.Repo().Read(file, disk.MaxSource)
	if err != nil {
		return docs
	}
	f, _ := parser.ParseFile(token.NewFileSet(), file, text.Text, parser.ParseComments) // the compiler reports its faults
	docs.pkg, docs.ofPkg = f.Name.Name, godocs.Cited(f.Doc)
	for _, d := range godocs.Declarations(f) {
		docs.declared[int(d.Name.Pos()-f.FileStart)] = d.Numbers
	}
	for _, decl := range f.Decls {
		for n := range ast.Preorder(decl) {
			if _, isSpec := n.(ast.Spec); isSpec || n == decl {
				docs.inside[int(n.End()-f.FileStart)] = godocs.Cited(godocs.Doc(decl))
			}
		}
	}
	return docs
}

// packageDocs returns the name of the package in a folder, and what its doc comments cite.
func (r sourceReader) packageDocs(dir string) (name string, facts []governed.Fact) {
	for _, file := range tree.Below(r.Repo().Files, dir) {
		if path.Dir(file) != dir || !gofiles.IsSource(file) {
			continue
		}
		docs := r.docsOf(file)
		isGenerator := docs.pkg == "main" && !gofiles.Builds(filepath.Join(r.Repo().Root, file))
		if docs.ofPkg != nil && !isGenerator {
			name, facts = docs.pkg, append(facts, governed.Fact{File: file, Numbers: docs.ofPkg})
		}
	}
	return name, facts
}

func (r sourceReader) checkImports(file string) {
	syntax := r.program.File(file).Syntax()
	own, within := r.packageDocs(path.Dir(file))
	if own != syntax.Name.Name {
		within = nil
	}
	for _, spec := range syntax.Imports {
		dir := r.modules.Dir(gosource.ImportPath(spec), path.Dir(file))
		if dir == "" {
			continue
		}
		name, facts := r.packageDocs(dir)
		for _, fact := range facts {
			checkUse(r.Pass, r.position(spec.Path.Pos()), governed.Use{Fact: fact, Name: "package " + name, Within: within})
		}
	}
}

func (r sourceReader) checkNames(file string) {
	f := r.program.File(file)
	slice := r.program.Slice(r.program.BuildWith(f))
	slice.AddCode(gosource.Code{f: f.Syntax().Parts})
	info := slice.Check(slice.PackageOf(f)).Info
	for _, decl := range f.Syntax().Parts {
		inside := r.docsOf(file).inside[r.position(decl.End()).Offset]
		ast.Inspect(decl, func(n ast.Node) bool {
			id, _ := n.(*ast.Ident)
			if obj := info.Uses[id]; obj != nil && obj.Pkg() != nil {
				at := r.position(obj.Pos())
				fact := governed.Fact{File: at.Filename, Numbers: r.docsOf(at.Filename).declared[at.Offset]}
				if fact.Numbers != nil {
					name := obj.Pkg().Name() + "." + obj.Name()
					checkUse(r.Pass, r.position(id.Pos()), governed.Use{Fact: fact, Name: name, Inside: inside})
				}
			}
			return !godocs.IsReceiver(decl, n)
		})
	}
}

func (r sourceReader) position(pos token.Pos) token.Position {
	position := r.program.Fset().PositionFor(pos, false)
	position.Filename = tree.Relative(r.Repo().Root, position.Filename)
	return position
}
