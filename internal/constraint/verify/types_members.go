package verify

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
)

func (q *inquiry) checkMembers() {
	name := q.Constraint.Names[0]
	pkg := q.add(name)
	q.slice.AddConstants(pkg)
	obj := q.lookupType(name)
	if obj == nil {
		return
	}
	if err := pkg.Unparsed(name.Object); err != nil {
		q.spoilt(name, err)
		return
	}

	var members []member
	add := func(of types.Object, text string, is func(string) bool) {
		m := member{text: text, is: is}
		if m.pos, m.end = q.span(of); m.pos == q.Constraint.Pos { // it is embedded from another package
			m.pos, m.end = q.span(obj)
		}
		members = append(members, m)
	}
	addNamed := func(of types.Object) {
		add(of, of.Name(), func(item string) bool { return constraint.Unquote(item) == of.Name() })
	}

	switch underlying := obj.Type().Underlying().(type) {
	case *types.Interface:
		if embedsUnknown(underlying) {
			q.unsettled(name)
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
		for _, k := range q.constantsOfEveryBuild(pkg) {
			add(k, display(k.Val(), k.Type()), func(item string) bool { return isConstant(item, k) })
		}
	default:
		q.problemf("%s has no members, since it is not an interface, a struct or a type of constants", name)
		return
	}
	if len(q.Gaps) == 0 {
		judgeSet(q.Result, demand{}, "the members of "+obj.Name()+" differ", members)
	}
}

// constantsOfEveryBuild returns the constants of the line's type, with those that only other builds have.
func (q *inquiry) constantsOfEveryBuild(pkg *gosource.Package) []*types.Const {
	name := q.Constraint.Names[0]
	constants := q.constantsOf(pkg)
	for _, f := range pkg.Excluded() {
		if !f.Mentions(name.Object) {
			continue
		}
		other := *q
		other.slice = q.program.Slice(q.program.BuildWith(f))
		there := other.add(name)
		other.slice.AddConstants(there)
		for _, k := range other.constantsOf(there) {
			if !slices.ContainsFunc(constants, func(known *types.Const) bool { return known.Name() == k.Name() }) {
				constants = append(constants, k)
			}
		}
	}
	return constants
}

// constantsOf returns the constants of the line's type that its own package declares.
func (q *inquiry) constantsOf(pkg *gosource.Package) []*types.Const {
	name := q.Constraint.Names[0]
	scope := q.slice.Check(pkg).Types.Scope()
	of := scope.Lookup(name.Object)
	if of == nil {
		return nil
	}
	var constants []*types.Const
	for _, word := range scope.Names() {
		k, ok := scope.Lookup(word).(*types.Const)
		switch {
		case !ok:
		case isInvalid(k.Type()):
			if _, isAlias := of.Type().(*types.Alias); isAlias || pkg.LeadsTo(word, name.Object) {
				q.unsettled(name) // it may be one of them
			}
		case !types.Identical(k.Type(), of.Type()):
		case k.Val().Kind() == constant.Unknown:
			q.unsettled(name)
		default:
			constants = append(constants, k)
		}
	}
	return constants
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
