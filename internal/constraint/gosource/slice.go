package gosource

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A Slice is some declarations of one build, and all that their types rest on.
// Add all that is wanted before asking for any types.
type Slice struct {
	program *Program
	build   Build
	only    string // the one import path that is followed, or "" for all

	infos   map[*Package]*types.Info // of those that were asked about
	added   map[named]bool
	decls   map[ast.Decl]bool            // true if a function's body is wanted too
	imports map[*ast.ImportSpec]*Package // those that the declarations use

	resolved map[*ast.ImportSpec]*Package // every import that was looked at

	checked map[*Package]*Checked
	missing error // the first import that was not found
	invalid error // the first type error
}

type named struct {
	pkg  *Package
	name string
}

// Slice returns an empty slice of a build.
func (p *Program) Slice(b Build) *Slice {
	return &Slice{
		program:  p,
		build:    b,
		infos:    map[*Package]*types.Info{},
		added:    map[named]bool{},
		decls:    map[ast.Decl]bool{},
		imports:  map[*ast.ImportSpec]*Package{},
		resolved: map[*ast.ImportSpec]*Package{},
		checked:  map[*Package]*Checked{},
	}
}

// Glance returns an empty slice that follows the imports of only one package. What rests on any other has no type.
func (p *Program) Glance(b Build, importPath string) *Slice {
	s := p.Slice(b)
	s.only = importPath
	return s
}

// IsGlance reports whether the slice was made by [Program.Glance].
func (s *Slice) IsGlance() bool { return s.only != "" }

// Fset returns what the slice's positions refer to.
func (s *Slice) Fset() *token.FileSet { return s.program.fset }

// PackageOf returns the package of one of the repository's files, in the slice's build.
// Checking it records what its identifiers mean.
func (s *Slice) PackageOf(f *File) *Package {
	pkg := s.program.packageOf(f, s.build)
	if s.infos[pkg] == nil {
		s.infos[pkg] = &types.Info{
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		}
	}
	return pkg
}

// Import returns a package of the slice's build. Checking it records the values of its expressions.
func (s *Slice) Import(importPath string) *Package {
	pkg := s.program.Import(importPath, s.build)
	if s.infos[pkg] == nil {
		s.infos[pkg] = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	}
	return pkg
}

// Add adds the declaration of a name, with its methods.
func (s *Slice) Add(pkg *Package, name string) {
	if !pkg.Declares(name) || s.added[named{pkg, name}] {
		return
	}
	s.added[named{pkg, name}] = true
	for _, part := range pkg.index()[name] {
		if _, has := s.decls[part.decl]; !has {
			s.decls[part.decl] = false
			s.follow(pkg, part.file, withoutBody(part.decl))
		}
	}
}

// Has reports whether anything in the slice leads to a declaration.
func (s *Slice) Has(importPath, name string) bool {
	for added := range s.added {
		if added.name == name && added.pkg.Path == importPath {
			return true
		}
	}
	return false
}

// AddConstants adds every constant of a package.
func (s *Slice) AddConstants(pkg *Package) {
	for _, name := range pkg.Names() {
		if group, ok := pkg.index()[name][0].decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
			s.Add(pkg, name)
		}
	}
}

// AddExpression adds what an expression names, among a package's declarations and the imports of all its files.
func (s *Slice) AddExpression(pkg *Package, expr ast.Expr) {
	for n := range ast.Preorder(expr) {
		if id, ok := n.(*ast.Ident); ok {
			s.Add(pkg, id.Name)
		}
		qualifier, name := qualified(n)
		if qualifier == "" {
			continue
		}
		thorough := qualifier != "time" // which a line may use, though no file imports it
		for _, f := range pkg.built {
			for _, spec := range f.Syntax().Imports {
				if guessName(ImportPath(spec)) == qualifier || s.isNamed(f, spec, qualifier, thorough) {
					s.use(f, spec, name)
				}
			}
		}
	}
}

// Code is some of the parts of some of the repository's files.
type Code map[*File][]ast.Decl

// Files returns the files in order.
func (c Code) Files() []*File {
	return slices.SortedFunc(maps.Keys(c), func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
}

// AddCode adds declarations whole, with their bodies.
func (s *Slice) AddCode(code Code) {
	if !s.IsGlance() {
		s.program.list(importsOf(code.Files())) // in one run of the go command
	}
	for _, f := range code.Files() {
		pkg := s.PackageOf(f)
		for _, decl := range code[f] {
			s.decls[decl] = true
			s.follow(pkg, f, decl)
		}
	}
}

// Only returns a checked slice of one declaration in the same build. Any fault in it is one that this rests on.
func (s *Slice) Only(f *File, decl ast.Decl) *Slice {
	only := s.program.Slice(s.build)
	only.AddCode(Code{f: {decl}})
	only.Check(only.PackageOf(f))
	return only
}

// follow adds whatever the names in some syntax could mean. A local name may add too much, which does no harm.
func (s *Slice) follow(pkg *Package, f *File, syntax ast.Node) {
	ast.Inspect(syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field: // its names mean nothing else
			s.follow(pkg, f, n.Type)
			return false
		case *ast.SelectorExpr:
			if qualifier, name := qualified(n); qualifier != "" && !pkg.Declares(qualifier) {
				s.followImport(f, qualifier, name)
			}
			s.follow(pkg, f, n.X)
			return false
		case *ast.Ident:
			s.Add(pkg, n.Name)
			for _, spec := range f.Syntax().Imports {
				if spec.Name != nil && spec.Name.Name == "." && n.IsExported() {
					s.use(f, spec, n.Name)
				}
			}
		}
		return true
	})
}

// followImport adds qualifier.name, if the qualifier is one of a file's imports.
// It first tries those that look right, since to learn a package's name may take a download.
func (s *Slice) followImport(f *File, qualifier, name string) {
	for _, thorough := range []bool{false, true} {
		for _, spec := range f.Syntax().Imports {
			if s.isNamed(f, spec, qualifier, thorough) {
				s.use(f, spec, name)
				return
			}
		}
	}
}

// isNamed reports whether a file knows an import by a name. Unless it is thorough, the path must suggest that name.
func (s *Slice) isNamed(f *File, spec *ast.ImportSpec, name string, thorough bool) bool {
	importPath := ImportPath(spec)
	switch {
	case s.IsGlance() && s.only != importPath:
		return false
	case spec.Name != nil:
		return spec.Name.Name == name
	case !thorough && guessName(importPath) != name:
		return false
	}
	return s.imported(f, spec).Name == name
}

func (s *Slice) imported(f *File, spec *ast.ImportSpec) *Package {
	if s.resolved[spec] == nil {
		s.resolved[spec] = s.program.importFrom(ImportPath(spec), f.dir(), s.build)
	}
	return s.resolved[spec]
}

// use keeps an import, and adds one of its names.
func (s *Slice) use(f *File, spec *ast.ImportSpec, name string) {
	pkg := s.imported(f, spec)
	s.imports[spec] = pkg
	if s.missing == nil && pkg.Path != "C" {
		s.missing = pkg.Err
	}
	s.Add(pkg, name)
}

// qualified returns the two words of "os.Exit", or nothing for any other syntax.
func qualified(n ast.Node) (qualifier, name string) {
	if selector, ok := n.(*ast.SelectorExpr); ok {
		if before, ok := selector.X.(*ast.Ident); ok {
			return before.Name, selector.Sel.Name
		}
	}
	return "", ""
}

func withoutBody(decl ast.Decl) ast.Decl {
	if function, ok := decl.(*ast.FuncDecl); ok {
		return &ast.FuncDecl{Recv: function.Recv, Name: function.Name, Type: function.Type}
	}
	return decl
}
