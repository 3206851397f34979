package verify

import (
	"go/ast"
	"go/types"

	"github.com/adrvet/adrvet/internal/constraint"
)

// A reference is an identifier in the code, with the selector whose last word it is, if any.
type reference struct {
	info     *types.Info // nil until its types are known
	id       *ast.Ident
	selector *ast.SelectorExpr
}

// referencesIn returns the identifiers of some code.
func referencesIn(code ast.Node, info *types.Info) []reference {
	var refs []reference
	selectors := map[*ast.Ident]*ast.SelectorExpr{}
	var receiver ast.Node
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			receiver = n.Recv
		case *ast.SelectorExpr:
			selectors[n.Sel] = n
		case *ast.Ident:
			refs = append(refs, reference{info: info, id: n, selector: selectors[n]})
		}
		return n != receiver // a method is part of its type, not a user of it
	})
	return refs
}

// isSettled reports whether the types say what the identifier means.
func (ref reference) isSettled() bool {
	obj := ref.info.Uses[ref.id]
	if alias, ok := obj.(*types.TypeName); ok && alias.IsAlias() {
		return !isInvalid(alias.Type())
	}
	_, isDeclaration := ref.info.Defs[ref.id]
	return obj != nil || isDeclaration
}

// qualifier returns the package that stands before the identifier, or nil.
func (ref reference) qualifier() *types.Package {
	if ref.selector == nil {
		return nil
	}
	before, _ := ref.selector.X.(*ast.Ident)
	if imported, ok := ref.info.Uses[before].(*types.PkgName); ok {
		return imported.Imported()
	}
	return nil
}

// is reports whether the identifier certainly refers to a name.
func (ref reference) is(name constraint.Name) bool {
	obj := ref.info.Uses[ref.id]
	if name.Member != "" {
		return obj != nil && obj.Name() == name.Member && ref.isMember(obj, name)
	}
	if name.Package == builtin {
		return obj != nil && isObject(obj, name)
	}
	if pkg := ref.qualifier(); pkg != nil && pkg.Path() == name.Package && ref.id.Name == name.Object {
		return true // even if that package could not be loaded
	}
	if alias, ok := obj.(*types.TypeName); ok && alias.IsAlias() {
		return isObject(alias, name) || isType(alias.Type(), name)
	}
	return obj != nil && isObject(obj, name)
}

// isMember reports whether a field or method is the named type's own, or is reached through that type.
func (ref reference) isMember(obj types.Object, name constraint.Name) bool {
	if selection := ref.info.Selections[ref.selector]; selection != nil {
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
	if pkg == nil {
		return obj.Name() == name.Object && name.Package == builtin && obj.Parent() == types.Universe
	}
	return obj.Name() == name.Object && pkg.Path() == name.Package && pkg.Scope().Lookup(name.Object) == obj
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
