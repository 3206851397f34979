package verify

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
	"github.com/adrvet/adrvet/rule/finding"
)

// checkDeclaration judges a line about a declaration.
func (g *goCode) checkDeclaration(r *Result, check func(*inquiry)) {
	c := r.Constraint
	var program *gosource.Program
	for _, name := range c.Names {
		if program = g.programOf(r, name); program == nil {
			return
		}
	}
	for _, build := range buildsDeclaring(program, c) {
		tries := []*gosource.Slice{program.Slice(build)}
		if c.Kind == constraint.Members { // a struct's fields may lead far, and only their names matter
			tries = slices.Insert(tries, 0, program.Glance(build, c.Names[0].Package))
		}
		g.inquire(r, program, check, tries...)
	}
	finding.Sort(r.Violations)
	isSame := func(a, b finding.Finding) bool { return a.Pos == b.Pos && a.Message == b.Message }
	r.Violations = slices.CompactFunc(r.Violations, isSame) // builds may agree
}

// buildsDeclaring returns each build that declares a line's names in a way of its own, or else the go command's.
func buildsDeclaring(program *gosource.Program, c *constraint.Constraint) []gosource.Build {
	builds := []gosource.Build{program.Build}
	for _, name := range c.Names {
		pkg := program.Import(name.Package, program.Build)
		matters := func(word string) bool {
			return word == name.Object || (c.Kind == constraint.Value && pkg.LeadsTo(name.Object, word))
		}
		if name.Dir == "" && pkg.Declares(name.Object) {
			continue // how a library differs on other systems is not the repository's doing
		}
		for _, f := range pkg.Excluded() {
			if !slices.ContainsFunc(f.Names(), matters) {
				continue
			}
			if build := program.BuildWith(f); !slices.Contains(builds, build) {
				builds = append(builds, build)
			}
		}
	}
	lacksOne := func(build gosource.Build) bool {
		isMissing := func(name constraint.Name) bool { return !program.Import(name.Package, build).Declares(name.Object) }
		return slices.ContainsFunc(c.Names, isMissing)
	}
	if builds = slices.DeleteFunc(builds, lacksOne); len(builds) == 0 {
		return []gosource.Build{program.Build}
	}
	return builds
}

// span returns where a declaration's name is, or the line itself if that is outside the repository.
func (q *inquiry) span(obj types.Object) (pos, end token.Position) {
	c := q.Constraint
	pos = q.position(q.slice.Fset(), obj.Pos())
	if !pos.IsValid() || !c.Applies(q.path(c, pos.Filename)) {
		return c.Pos, c.End
	}
	return pos, after(pos, len(obj.Name()))
}

// lookupType is lookup for a name that must be a type's.
func (q *inquiry) lookupType(name constraint.Name) *types.TypeName {
	obj := q.lookup(name)
	typeName, ok := obj.(*types.TypeName)
	if obj != nil && !ok {
		q.problemf("%s is not a type", name)
	}
	if ok && isInvalid(typeName.Type()) {
		q.unsettled(name)
		return nil
	}
	return typeName
}

func (q *inquiry) checkValue() {
	c := q.Constraint
	name := c.Names[0]
	pkg := q.add(name)
	if expr, err := parser.ParseExpr(c.Constant); err == nil { // evaluate reports it
		q.slice.AddExpression(pkg, expr)
	}
	obj := q.lookup(name)
	if obj == nil {
		return
	}
	_, isConstant := obj.(*types.Const)
	if variable, ok := obj.(*types.Var); !isConstant && (!ok || variable.IsField()) {
		q.problemf("%s is not a constant or a variable", name)
		return
	}

	checked := q.slice.Check(pkg)
	got, isKnown := valueOf(checked.Info, obj)
	want, err := evaluate(c.Constant, checked.Types, obj)
	pos, end := q.span(obj)
	switch {
	case !isKnown || (err != nil && q.slice.Fault() != nil):
		q.unsettled(name)
	case err != nil:
		q.problemf("%s is not a constant: %v", c.Constant, err)
	case got == nil:
		q.violate(pos, end, obj.Name()+" has no constant value")
	case !equal(got, want, obj.Type()):
		q.violate(pos, end, fmt.Sprintf("%s is %s", obj.Name(), display(got, obj.Type())))
	}
}

// valueOf returns what a constant is, or what a variable starts as. That is nil if it is no constant.
func valueOf(info *types.Info, obj types.Object) (value constant.Value, isKnown bool) {
	switch obj := obj.(type) {
	case *types.Const:
		value = obj.Val()
	case *types.Var:
		start := initialiser(info, obj)
		if start != nil && isInvalid(info.TypeOf(start)) {
			return nil, false
		}
		value = info.Types[start].Value
	}
	return value, !isInvalid(obj.Type()) && (value == nil || value.Kind() != constant.Unknown)
}

// initialiser returns the expression that a package-level variable starts as, or nil.
func initialiser(info *types.Info, variable *types.Var) ast.Expr {
	for _, init := range info.InitOrder {
		if len(init.Lhs) == 1 && init.Lhs[0] == variable {
			return init.Rhs
		}
	}
	return nil
}
