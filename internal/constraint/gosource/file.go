package gosource

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A File is a Go file, which is read and parsed when it is first needed.
type File struct {
	Name string // absolute

	program *Program
	head    lazy.Value[head]
	syntax  lazy.Value[*Syntax]
}

// A head is what a file says up to its package clause.
type head struct {
	text string
	pkg  string // "" if it cannot be read
}

// Syntax is as much of a file as could be parsed.
type Syntax struct {
	*ast.File
	Parts []ast.Decl // each declaration that can stand alone: a function, a type, a variable or a group of constants
	Err   error
}

func (f *File) dir() string { return filepath.Dir(f.Name) }

// IsTest reports whether only go test builds the file.
func (f *File) IsTest() bool { return gofiles.IsTest(f.Name) }

// isOwn reports whether the file is one that the snapshot lists.
func (f *File) isOwn() bool {
	return f.program.snap.Source().Has(tree.Relative(f.program.snap.Root, f.Name))
}

func (f *File) read() (string, error) {
	if !f.isOwn() {
		text, err := os.ReadFile(f.Name)
		return string(text), err
	}
	file, err := f.program.snap.Source().Read(tree.Relative(f.program.snap.Root, f.Name), disk.MaxSource)
	if err != nil {
		return "", &os.PathError{Op: "read", Path: f.Name, Err: err}
	}
	return file.Text, nil
}

// Mentions reports whether a word is anywhere in the file's text.
func (f *File) Mentions(word string) bool {
	text, _ := f.read() // what cannot be read mentions nothing
	return strings.Contains(text, word)
}

func (f *File) header() head {
	return f.head.Get(func() head {
		text, _ := f.read() // Syntax reports it
		clause, err := parser.ParseFile(token.NewFileSet(), f.Name, text, parser.PackageClauseOnly)
		if err != nil {
			return head{text: text}
		}
		return head{text: strings.Clone(text[:clause.Name.End()-clause.FileStart]), pkg: clause.Name.Name}
	})
}

// Syntax parses the file.
func (f *File) Syntax() *Syntax { return f.syntax.Get(f.parse) }

func (f *File) parse() *Syntax {
	text, readErr := f.read()
	file, err := parser.ParseFile(f.program.fset, f.Name, text, parser.SkipObjectResolution)
	syntax := &Syntax{File: file, Err: cmp.Or(readErr, err)}
	isOwn := f.isOwn()
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if !isOwn {
				decl.Body = nil // nobody asks about it, and it is most of the memory
			}
			syntax.Parts = append(syntax.Parts, decl)
		case *ast.GenDecl:
			syntax.Parts = append(syntax.Parts, split(decl)...)
		}
	}
	return syntax
}

// split takes a group apart, unless it is of constants, whose values depend on their order.
func split(group *ast.GenDecl) []ast.Decl {
	switch group.Tok {
	case token.IMPORT:
		return nil
	case token.CONST:
		return []ast.Decl{group}
	}
	var parts []ast.Decl
	for _, spec := range group.Specs {
		parts = append(parts, &ast.GenDecl{TokPos: spec.Pos(), Tok: group.Tok, Specs: []ast.Spec{spec}})
	}
	return parts
}

// Declares reports whether the file declares a name outside any function, as a method or a field too.
func (f *File) Declares(name string) bool {
	if !f.Mentions(name) {
		return false
	}
	var declared []*ast.Ident
	ast.Inspect(f.Syntax().File, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			declared = append(declared, n.Name)
			return false
		case *ast.TypeSpec:
			declared = append(declared, n.Name)
		case *ast.ValueSpec:
			declared = append(declared, n.Names...)
		case *ast.Field:
			declared = append(declared, n.Names...)
		}
		return true
	})
	return slices.ContainsFunc(declared, func(id *ast.Ident) bool { return id.Name == name })
}

// Names returns the top-level names that the file declares, or adds a method to.
func (f *File) Names() []string {
	var names []string
	for _, decl := range f.Syntax().Parts {
		names = append(names, namesOf(decl)...)
	}
	return names
}

// namesOf returns the names that a declaration belongs to. A method belongs to its type.
func namesOf(decl ast.Decl) []string {
	var names []string
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			return []string{decl.Name.Name}
		}
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return []string{receiver.Name}
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// typeOf returns what a part of a file says, if it declares a type.
func typeOf(part ast.Decl) (*ast.TypeSpec, bool) {
	group, ok := part.(*ast.GenDecl)
	if !ok || group.Tok != token.TYPE {
		return nil, false
	}
	spec, ok := group.Specs[0].(*ast.TypeSpec)
	return spec, ok
}

// ImportPath returns the path that an import names.
func ImportPath(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has reported a bad one
	return importPath
}
