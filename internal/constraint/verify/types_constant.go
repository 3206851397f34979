package verify

import (
	"errors"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"time"
)

// evaluate works out a constant expression. It may use the package time, and the
// constants and imports of a package, but not the declaration that it is to be compared with.
func evaluate(expr string, pkg *types.Package, subject types.Object) (constant.Value, error) {
	scratch := types.NewPackage("constraint", "constraint")
	for _, name := range pkg.Scope().Names() {
		if k, ok := pkg.Scope().Lookup(name).(*types.Const); ok && k != subject {
			scratch.Scope().Insert(types.NewConst(token.NoPos, scratch, name, k.Type(), k.Val()))
		}
	}
	for _, imported := range append([]*types.Package{timePackage(pkg)}, pkg.Imports()...) {
		scratch.Scope().Insert(types.NewPkgName(token.NoPos, scratch, imported.Name(), imported))
	}
	result, err := types.Eval(token.NewFileSet(), scratch, token.NoPos, expr)
	if invalid, ok := errors.AsType[types.Error](err); ok {
		return nil, errors.New(invalid.Msg)
	}
	if err == nil && result.Value == nil {
		return nil, errors.New("its value is known only when the program runs")
	}
	return result.Value, err
}

// timePackage returns the package time if pkg imports it, and else one that has only its units.
func timePackage(pkg *types.Package) *types.Package {
	for _, imported := range pkg.Imports() {
		if imported.Path() == "time" {
			return imported
		}
	}
	units := types.NewPackage("time", "time")
	for name, unit := range map[string]time.Duration{
		"Nanosecond": time.Nanosecond, "Microsecond": time.Microsecond, "Millisecond": time.Millisecond,
		"Second": time.Second, "Minute": time.Minute, "Hour": time.Hour,
	} {
		value := constant.MakeInt64(int64(unit))
		units.Scope().Insert(types.NewConst(token.NoPos, units, name, types.Typ[types.Int64], value))
	}
	return units
}

// equal reports whether a value of some type is the wanted one, as that type would hold it.
func equal(got, want constant.Value, t types.Type) bool {
	isNumber := func(v constant.Value) bool { return v.Kind() >= constant.Int }
	if got.Kind() != want.Kind() && (!isNumber(got) || !isNumber(want)) {
		return false
	}
	basic, _ := t.Underlying().(*types.Basic)
	isReal := isNumber(got) && got.Kind() != constant.Complex && want.Kind() != constant.Complex
	switch {
	case isReal && basic != nil && basic.Kind() == types.Float32:
		a, _ := constant.Float32Val(got)
		b, _ := constant.Float32Val(want)
		return a == b
	case isReal && (got.Kind() == constant.Float || want.Kind() == constant.Float):
		a, _ := constant.Float64Val(got)
		b, _ := constant.Float64Val(want)
		return a == b
	}
	return constant.Compare(got, token.EQL, want)
}

// display writes a value as people read it: "1m0s", and not 60000000000.
func display(value constant.Value, t types.Type) string {
	if value.Kind() == constant.String {
		return strconv.Quote(constant.StringVal(value))
	}
	if types.TypeString(t, nil) == "time.Duration" {
		if n, exact := constant.Int64Val(constant.ToInt(value)); exact {
			return time.Duration(n).String()
		}
	}
	return value.String()
}
