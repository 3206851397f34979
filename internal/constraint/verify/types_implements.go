package verify

import (
	"fmt"
	"go/types"
	"strings"
)

func (q *inquiry) checkImplements() {
	typeName, interfaceName := q.Constraint.Names[0], q.Constraint.Names[1]
	pkg := q.add(typeName)
	q.add(interfaceName) // before the first lookup, after which the slice cannot grow
	concrete, abstract := q.lookupType(typeName), q.lookupType(interfaceName)
	if concrete == nil || abstract == nil {
		return
	}
	t := instantiate(concrete.Type(), concrete.Type())
	wanted, ok := instantiate(abstract.Type(), concrete.Type()).Underlying().(*types.Interface)
	switch unparsed := pkg.Unparsed(typeName.Object); {
	case !ok:
		q.problemf("%s is not an interface; write the type first, and then the interface", interfaceName)
	case !canCompare(t, wanted):
		q.unsettled(typeName)
	case wanted.Empty() || concrete == abstract:
		q.problemf("this line could never fail, since %s asks for nothing more", interfaceName)
	case types.Satisfies(t, wanted) || types.Implements(types.NewPointer(t), wanted):
	case isGeneric(abstract, concrete) && lacks(t, wanted) == "":
		q.gapf("%s was compared with %s only by the names of its methods, since that is generic; "+
			"name an alias that gives it its type arguments", typeName, interfaceName)
	case unparsed != nil:
		q.spoilt(typeName, unparsed)
	default:
		pos, end := q.span(concrete)
		q.violate(pos, end, fmt.Sprintf("%s does not implement %s%s", concrete.Name(), abstract.Name(), whyNot(t, wanted)))
	}
}

// canCompare reports whether every method that an interface asks of a type is known, on both sides.
func canCompare(t types.Type, wanted *types.Interface) bool {
	isKnown := func(method types.Object) bool {
		return !strings.Contains(method.Type().String(), types.Typ[types.Invalid].String())
	}
	for method := range wanted.Methods() {
		found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		if found == nil && !embedsUnknown(t) {
			return true // it certainly lacks this one
		}
		if found == nil || !isKnown(found) || !isKnown(method) {
			return false
		}
	}
	return !embedsUnknown(wanted)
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
