package verify

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

func (p *program) checkUse(r *Result, files []string) {
	c := r.Constraint
	if p.OwnsLogs {
		for _, name := range c.Names {
			p.lookup(r, name)
		}
	}
	var sightings []sighting
	for _, file := range files {
		if text := p.snap.Text(file); text != nil && text.Role.Has(tree.Generated) && c.SkipsGenerated(file) {
			continue
		}
		if typed, ok := p.typesOf(r, file); ok {
			sightings = append(sightings, p.usesIn(r, file, typed)...)
		}
	}
	p.judge(r, sightings, describe("uses", c.Names))
}

// typesOf returns a file with its types. One that is in no build is checked alone.
func (p *program) typesOf(r *Result, file string) (typedFile, bool) {
	if typed, ok := p.sources[file]; ok {
		noteFault(r, typed.Package)
		return typed, true
	}
	module := p.set.Modules().Holding(path.Dir(file))
	if err := p.failed[module]; err != nil {
		r.Gaps = append(r.Gaps, notLoaded(module, err))
		return typedFile{}, false
	}
	typed, err := p.checkAlone(file)
	if err != nil {
		p.unreadable(r, file, err)
	}
	return typed, typed.syntax != nil
}

// checkAlone finds the types of a file whose imports are all empty. That is enough to tell "os.Exit" from a local os.
func (p *program) checkAlone(file string) (typedFile, error) {
	text, err := p.snap.Source().Read(file, disk.MaxSource)
	if err != nil {
		return typedFile{}, err
	}
	pkg := &Package{Fset: token.NewFileSet(), Info: &types.Info{
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	syntax, err := parser.ParseFile(pkg.Fset, filepath.Join(p.snap.Root, file), text.Text, parser.SkipObjectResolution)
	if err != nil {
		return typedFile{}, errors.New("it is not valid Go")
	}
	config := types.Config{Importer: emptyImporter{}, FakeImportC: true, Error: func(error) {}}
	importPath := p.set.Modules().ImportPath(path.Dir(file))
	pkg.Types, _ = config.Check(importPath, pkg.Fset, []*ast.File{syntax}, pkg.Info) // errors are certain
	pkg.alone = true
	return typedFile{Package: pkg, syntax: syntax}, nil
}

type emptyImporter struct{}

// Import guesses a package's name, as "yaml" for gopkg.in/yaml.v3 and "redis" for .../go-redis/v9.
func (emptyImporter) Import(importPath string) (*types.Package, error) {
	unversioned, _, _ := module.SplitPathVersion(importPath)
	name := strings.TrimPrefix(path.Base(unversioned), "go-")
	pkg := types.NewPackage(importPath, name[:strings.IndexAny(name+".", ".-")])
	pkg.MarkComplete()
	return pkg, nil
}

func (p *program) usesIn(r *Result, file string, f typedFile) []sighting {
	var sightings []sighting
	selectors := map[*ast.Ident]*ast.SelectorExpr{}
	var receiver ast.Node
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			receiver = n.Recv
		case *ast.SelectorExpr:
			selectors[n.Sel] = n
		case *ast.Ident:
			ref := reference{typedFile: f, id: n, selector: selectors[n]}
			for thing, name := range r.Constraint.Names {
				if ref.is(name) {
					sightings = append(sightings, p.sight(ref, thing, name))
				} else if f.alone && ref.mayBe(name) {
					r.gapf("%s may use %s, and has no types to tell by, since it is not in this build", file, name)
				}
			}
		}
		return n != receiver // a method is part of its type, not a user of it
	})
	return slices.DeleteFunc(sightings, func(s sighting) bool { return s.pos.Filename != file })
}

func (p *program) sight(ref reference, thing int, name constraint.Name) sighting {
	start := ref.id.Pos()
	if ref.qualifier() != nil {
		start = ref.selector.Pos()
	}
	pos := p.position(ref.Package, start)
	return sighting{thing: thing, pos: pos, end: p.position(ref.Package, ref.id.End()), what: "this uses " + name.Text}
}

// A reference is an identifier in a file, with the selector whose last word it is, if any.
type reference struct {
	typedFile
	id       *ast.Ident
	selector *ast.SelectorExpr
}

// qualifier returns the package that stands before the identifier, or nil.
func (ref reference) qualifier() *types.Package {
	if ref.selector == nil {
		return nil
	}
	before, _ := ref.selector.X.(*ast.Ident)
	if imported, ok := ref.Info.Uses[before].(*types.PkgName); ok {
		return imported.Imported()
	}
	return nil
}

// is reports whether the identifier certainly refers to a name.
func (ref reference) is(name constraint.Name) bool {
	obj := ref.Info.Uses[ref.id]
	if name.Member != "" {
		return obj != nil && obj.Name() == name.Member && ref.isMember(obj, name)
	}
	if pkg := ref.qualifier(); pkg != nil && pkg.Path() == name.Package && ref.id.Name == name.Object {
		return true // even if that package could not be loaded
	}
	if alias, ok := obj.(*types.TypeName); ok && alias.IsAlias() {
		return isObject(alias, name) || isType(alias.Type(), name)
	}
	return obj != nil && isObject(obj, name)
}

// mayBe reports whether an identifier that has no type is spelt like a name, and could reach it.
func (ref reference) mayBe(name constraint.Name) bool {
	_, isDeclaration := ref.Info.Defs[ref.id]
	if ref.id.Name != name.Ident() || ref.Info.Uses[ref.id] != nil || isDeclaration || ref.qualifier() != nil {
		return false
	}
	isOwn := ref.Types.Path() == name.Package
	for _, spec := range ref.syntax.Imports {
		isDotted := spec.Name != nil && spec.Name.Name == "."
		if constraint.Unquote(spec.Path.Value) == name.Package {
			return name.Member != "" || ref.selector != nil || isDotted
		}
	}
	if name.Member != "" {
		return isOwn || ref.selector != nil
	}
	return isOwn && ref.selector == nil
}

// isMember reports whether a field or method is the named type's own, or is reached through that type.
func (ref reference) isMember(obj types.Object, name constraint.Name) bool {
	if selection := ref.Info.Selections[ref.selector]; selection != nil {
		// testing.T.Fatal is promoted from a type that testing.B embeds too.
		t := selection.Recv()
		for _, embedded := range selection.Index()[:len(selection.Index())-1] {
			if isType(t, name) {
				return true
			}
			fields, ok := dereference(t).Underlying().(*types.Struct)
			if !ok {
				break
			}
			t = fields.Field(embedded).Type()
		}
		if isType(t, name) {
			return true
		}
	}
	switch obj := obj.(type) {
	case *types.Func: // through a type parameter, or an interface that embeds the named one
		receiver := obj.Signature().Recv()
		return receiver != nil && isType(receiver.Type(), name)
	case *types.Var: // as a key of a composite literal
		if obj.Pkg() == nil || obj.Pkg().Path() != name.Package {
			return false
		}
		if owner := obj.Pkg().Scope().Lookup(name.Object); owner != nil {
			field, _, _ := types.LookupFieldOrMethod(owner.Type(), true, obj.Pkg(), name.Member)
			return field == obj.Origin() && ref.selector == nil
		}
	}
	return false
}

// isObject reports whether an object is the one that a package declares under a name.
func isObject(obj types.Object, name constraint.Name) bool {
	if function, ok := obj.(*types.Func); ok {
		obj = function.Origin()
	}
	pkg := obj.Pkg()
	return obj.Name() == name.Object && pkg != nil && pkg.Path() == name.Package && pkg.Scope().Lookup(name.Object) == obj
}

// isType reports whether a type is the named one, or an alias, instance or pointer of it.
func isType(t types.Type, name constraint.Name) bool {
	for {
		switch next := t.(type) {
		case *types.Alias:
			if isObject(next.Obj(), name) {
				return true
			}
			t = next.Rhs()
		case *types.Pointer:
			t = next.Elem()
		case *types.Named:
			return isObject(next.Origin().Obj(), name)
		default:
			return false
		}
	}
}

func dereference(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
