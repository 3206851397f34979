package gosource

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
)

// Checked is the types of as much of a package as a slice has.
type Checked struct {
	Types *types.Package
	Info  *types.Info // nil for a package that was only imported
}

// Check returns the types of a package. What could not be worked out has none, or the invalid type.
func (s *Slice) Check(pkg *Package) *Checked {
	if checked := s.checked[pkg]; checked != nil {
		return checked
	}
	if pkg.Path == "unsafe" {
		return &Checked{Types: types.Unsafe, Info: &types.Info{}}
	}
	checked := &Checked{Types: types.NewPackage(pkg.Path, pkg.Name), Info: s.infos[pkg]}
	s.checked[pkg] = checked // an import cycle finds it incomplete, which is then the error

	imports := importer{}
	var files []*ast.File
	pkg.index()
	for _, f := range pkg.built {
		files = append(files, s.cut(f.Syntax(), imports))
	}
	config := &types.Config{
		Importer:    imports,
		Sizes:       types.SizesFor("gc", s.build.goarch()),
		FakeImportC: true,
		Error: func(err error) {
			// A soft error, such as an unused import, changes no type.
			if typeErr, ok := errors.AsType[types.Error](err); !ok || !typeErr.Soft {
				s.invalid = cmp.Or(s.invalid, err)
			}
		},
	}
	_ = types.NewChecker(config, s.program.fset, checked.Types, checked.Info).Files(files) // Error has had them all
	checked.Types.MarkComplete()
	return checked
}

// cut returns a file with only what the slice has of it, and checks the packages that this imports.
func (s *Slice) cut(whole *Syntax, imports importer) *ast.File {
	used := &ast.GenDecl{Tok: token.IMPORT}
	for _, spec := range whole.Imports {
		if pkg := s.imports[spec]; pkg != nil {
			used.Specs = append(used.Specs, spec)
			imports[pkg.Path] = s.Check(pkg).Types
		}
	}
	file := &ast.File{Package: whole.Package, Name: whole.Name, FileStart: whole.FileStart, FileEnd: whole.FileEnd}
	if used.Specs != nil {
		file.Decls = append(file.Decls, used)
	}
	for _, decl := range whole.Parts {
		if withBody, has := s.decls[decl]; withBody {
			file.Decls = append(file.Decls, decl)
		} else if has {
			file.Decls = append(file.Decls, withoutBody(decl))
		}
	}
	return file
}

// Fault returns the first reason that something which has been checked has no type, or nil.
func (s *Slice) Fault() error { return cmp.Or(s.missing, s.invalid) }

// An importer has packages by their import paths.
type importer map[string]*types.Package

// Import implements [types.Importer].
func (i importer) Import(importPath string) (*types.Package, error) {
	if pkg := i[importPath]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	return nil, errors.New("the imports form a cycle")
}
