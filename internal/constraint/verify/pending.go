package verify

import (
	"slices"

	"github.com/adrvet/adrvet/internal/constraint"
)

// lacksChecker reports whether a line can be read, but not yet checked. Such a line must never pass.
func lacksChecker(c *constraint.Constraint) bool {
	isForeign := func(pkg constraint.Package) bool { return !pkg.MayBeGo() || pkg.Version.IsSet() }
	switch c.Kind {
	case constraint.Import, constraint.Dependency, constraint.Imports, constraint.Layering, constraint.Cycles:
		return c.Each && c.Verb == constraint.Require

	case constraint.Code, constraint.Setting, constraint.Modules:
		return true
	case constraint.Module:
		return c.Each || slices.ContainsFunc(c.Packages, isForeign)
	}
	return c.Each || len(c.Chains) > len(c.Names)
}
