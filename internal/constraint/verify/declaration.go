package verify

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/gofiles"
)

// span returns where a declaration's name is, or the line itself if that is outside the repository.
func (p *program) span(c *constraint.Constraint, pkg *Package, obj types.Object) (pos, end token.Position) {
	pos = p.position(pkg, obj.Pos())
	if !pos.IsValid() || !c.AppliesTo(pos.Filename) {
		return c.Pos, c.End
	}
	return pos, after(pos, len(obj.Name()))
}

func (p *program) checkValue(r *Result) {
	c := r.Constraint
	pkg, obj := p.lookup(r, c.Names[0])
	if obj == nil {
		return
	}
	var got constant.Value
	switch obj := obj.(type) {
	case *types.Const:
		got = obj.Val()
	case *types.Var:
		got = pkg.Info.Types[initialiser(pkg, obj)].Value
	}
	_, isConstant := obj.(*types.Const)
	if variable, ok := obj.(*types.Var); !isConstant && (!ok || variable.IsField()) {
		r.problemf("%s is not a constant or a variable", c.Names[0])
		return
	}

	want, err := evaluate(c.Constant, pkg.Types, obj)
	isKnown := got != nil && got.Kind() != constant.Unknown
	pos, end := p.span(c, pkg, obj)
	switch {
	case (err != nil || !isKnown) && pkg.Fault != "":
		// The gap has been noted.
	case err != nil:
		r.problemf("%s is not a constant: %v", c.Constant, err)
	case !isKnown:
		r.violate(pos, end, obj.Name()+" has no constant value")
	case !equal(got, want, obj.Type()):
		r.violate(pos, end, fmt.Sprintf("%s is %s", obj.Name(), display(got, obj.Type())))
	}
}

// initialiser returns the expression that a package-level variable starts as, or nil.
func initialiser(pkg *Package, variable *types.Var) ast.Expr {
	for _, init := range pkg.Info.InitOrder {
		if len(init.Lhs) == 1 && init.Lhs[0] == variable {
			return init.Rhs
		}
	}
	return nil
}

// lookupType is lookup for a name that must be a type's.
func (p *program) lookupType(r *Result, name constraint.Name) (*Package, *types.TypeName) {
	pkg, obj := p.lookup(r, name)
	typeName, ok := obj.(*types.TypeName)
	if obj != nil && !ok {
		r.problemf("%s is not a type", name)
	}
	if ok && typeName.Type().Underlying() == types.Typ[types.Invalid] {
		return nil, nil // the gap has been noted
	}
	return pkg, typeName
}

func (p *program) checkMembers(r *Result) {
	c := r.Constraint
	pkg, obj := p.lookupType(r, c.Names[0])
	if obj == nil {
		return
	}
	var members []member
	add := func(of types.Object, text string, is func(string) bool) {
		m := member{text: text, is: is}
		if m.pos, m.end = p.span(c, pkg, of); m.pos == c.Pos { // it is embedded from another package
			m.pos, m.end = p.span(c, pkg, obj)
		}
		members = append(members, m)
	}
	addNamed := func(of types.Object) {
		add(of, of.Name(), func(item string) bool { return constraint.Unquote(item) == of.Name() })
	}

	switch underlying := obj.Type().Underlying().(type) {
	case *types.Interface:
		if embedsUnknown(underlying) {
			return
		}
		for method := range underlying.Methods() {
			addNamed(method)
		}
	case *types.Struct:
		for field := range underlying.Fields() {
			if field.Name() != "_" {
				addNamed(field)
			}
		}
	case *types.Basic:
		constants, complete := constantsOf(r, pkg, obj)
		if !complete {
			return
		}
		for _, k := range constants {
			add(k, display(k.Val(), k.Type()), func(item string) bool { return isConstant(item, k) })
		}
	default:
		r.problemf("%s has no members, since it is not an interface, a struct or a type of constants", c.Names[0])
		return
	}
	judgeSet(r, "the members of "+obj.Name()+" differ", members)
}

// embedsUnknown reports whether an interface embeds one that could not be loaded.
func embedsUnknown(t *types.Interface) bool {
	for embedded := range t.EmbeddedTypes() {
		inner, isInterface := embedded.Underlying().(*types.Interface)
		if embedded.Underlying() == types.Typ[types.Invalid] || (isInterface && embedsUnknown(inner)) {
			return true
		}
	}
	return false
}

// constantsOf returns the constants of a type that its own package declares.
func constantsOf(r *Result, pkg *Package, of *types.TypeName) (constants []*types.Const, complete bool) {
	scope := pkg.Types.Scope()
	for _, name := range scope.Names() {
		k, ok := scope.Lookup(name).(*types.Const)
		if !ok || !types.Identical(k.Type(), of.Type()) {
			continue
		}
		if k.Val().Kind() == constant.Unknown {
			return nil, false // the gap has been noted
		}
		constants = append(constants, k)
	}
	mentionsType := func(file string) bool {
		text, err := os.ReadFile(file)
		return err == nil && gofiles.IsSource(file) && strings.Contains(string(text), of.Name())
	}
	if slices.ContainsFunc(pkg.ignored, mentionsType) {
		r.Notes = append(r.Notes, "the members of "+of.Name()+" leave out any in files that build tags exclude")
	}
	return constants, true
}

// isConstant reports whether an item is a constant's value, or else its name.
func isConstant(item string, k *types.Const) bool {
	if k.Val().Kind() == constant.String && constraint.Unquote(item) == constant.StringVal(k.Val()) {
		return true
	}
	if token.IsIdentifier(item) && item != "true" && item != "false" {
		return item == k.Name()
	}
	want, err := types.Eval(token.NewFileSet(), nil, token.NoPos, item)
	return err == nil && want.Value != nil && equal(k.Val(), want.Value, k.Type())
}

func (p *program) checkImplements(r *Result) {
	c := r.Constraint
	pkg, concrete := p.lookupType(r, c.Names[0])
	_, abstract := p.lookupType(r, c.Names[1])
	if concrete == nil || abstract == nil {
		return
	}
	t := instantiate(concrete.Type(), concrete.Type())
	wanted, ok := instantiate(abstract.Type(), concrete.Type()).Underlying().(*types.Interface)
	switch {
	case !ok:
		r.problemf("%s is not an interface; write the type first, and then the interface", c.Names[1])
	case embedsUnknown(wanted):
	case wanted.Empty() || concrete == abstract:
		r.problemf("this line could never fail, since %s asks for nothing more", c.Names[1])
	case types.Satisfies(t, wanted) || types.Implements(types.NewPointer(t), wanted):
	case isGeneric(abstract, concrete) && lacks(t, wanted) == "":
		r.gapf("%s was compared with %s only by the names of its methods, since that is generic", c.Names[0], c.Names[1])
	default:
		pos, end := p.span(c, pkg, concrete)
		r.violate(pos, end, fmt.Sprintf("%s does not implement %s%s", concrete.Name(), abstract.Name(), whyNot(t, wanted)))
	}
}

func typeParams(t types.Type) *types.TypeParamList {
	if named, ok := t.(*types.Named); ok {
		return named.TypeParams()
	}
	return nil
}

// instantiate gives a generic type the parameters of another, so that Disk[K] is compared with Store[K].
func instantiate(t, from types.Type) types.Type {
	if n := typeParams(t).Len(); n == 0 || n != typeParams(from).Len() {
		return t
	}
	var args []types.Type
	for param := range typeParams(from).TypeParams() {
		args = append(args, param)
	}
	instance, _ := types.Instantiate(nil, t, args, false) // without validation it cannot fail
	return instance
}

// isGeneric reports whether an interface has type parameters that the other type does not supply.
func isGeneric(abstract, concrete *types.TypeName) bool {
	n := typeParams(abstract.Type()).Len()
	return n > 0 && n != typeParams(concrete.Type()).Len()
}

// lacks returns the first method of an interface that a type has nothing by the name of, or "".
func lacks(t types.Type, wanted *types.Interface) string {
	for method := range wanted.Methods() {
		if found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); found == nil {
			return method.Name()
		}
	}
	return ""
}

func whyNot(t types.Type, wanted *types.Interface) string {
	if name := lacks(t, wanted); name != "" {
		return " (it lacks " + name + ")"
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	if method, _ := types.MissingMethod(t, wanted, true); method != nil {
		return " (its " + method.Name() + " has another signature)"
	}
	return ""
}
