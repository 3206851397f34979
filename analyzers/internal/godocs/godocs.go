// Package godocs reads which records the doc comments of a Go file cite. It needs no types.
package godocs

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/citations/scan"
	"github.com/adrvet/adrvet/records/source"
)

// A Declaration is a name whose doc comment cites some records.
type Declaration struct {
	Name    *ast.Ident
	Numbers []string
}

// Declarations returns those of a file's declarations that cite a record.
func Declarations(f *ast.File) []Declaration {
	var all []Declaration
	add := func(names []*ast.Ident, docs ...*ast.CommentGroup) {
		if numbers := Cited(docs...); numbers != nil {
			for _, name := range names {
				all = append(all, Declaration{Name: name, Numbers: numbers})
			}
		}
	}
	var group *ast.CommentGroup // of the enclosing const, var or type
	ast.Inspect(f, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			add([]*ast.Ident{n.Name}, n.Doc)
			return false
		case *ast.FuncLit:
			return false
		case *ast.GenDecl:
			group = n.Doc
		case *ast.TypeSpec:
			add([]*ast.Ident{n.Name}, group, n.Doc, n.Comment)
		case *ast.ValueSpec:
			add(n.Names, group, n.Doc, n.Comment)
		case *ast.Field:
			add(fieldNames(n), n.Doc, n.Comment)
		}
		return true
	})
	return all
}

// fieldNames returns the names of a field. That of the embedded "*sms.Client[T]" is "Client".
func fieldNames(field *ast.Field) []*ast.Ident {
	if field.Names != nil {
		return field.Names
	}
	for expr := field.Type; ; {
		switch e := expr.(type) {
		case *ast.Ident:
			return []*ast.Ident{e}
		case *ast.SelectorExpr:
			expr = e.Sel
		case *ast.StarExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return nil
		}
	}
}

// Cited returns the numbers of the records that some comments name, by id or by path.
func Cited(docs ...*ast.CommentGroup) []string {
	var numbers []string
	for _, doc := range docs {
		if doc == nil || !slices.ContainsFunc(doc.List, mayCite) {
			continue
		}
		text := scan.New(source.Decode("doc.txt", []byte(doc.Text())))
		for _, id := range text.IDs() {
			numbers = append(numbers, id.Number)
		}
		for _, path := range text.Paths() {
			if number := path.Name.Number; number != "" && !slices.Contains(numbers, number) {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

func mayCite(c *ast.Comment) bool {
	holds := func(mark string) bool { return strings.Contains(c.Text, mark) }
	return holds("ADR") || holds("adr") || holds("Adr") || holds(".md")
}

// Doc returns the doc comment of a top-level declaration.
func Doc(decl ast.Decl) *ast.CommentGroup {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return decl.Doc
	case *ast.GenDecl:
		return decl.Doc
	}
	return nil
}

// IsReceiver reports whether a node is the receiver of a declaration. A method is part of its type, not a user of it.
func IsReceiver(decl ast.Decl, n ast.Node) bool {
	method, isFunc := decl.(*ast.FuncDecl)
	return isFunc && method.Recv != nil && n == ast.Node(method.Recv)
}
