package constraint

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Conflict says whether some code could keep two lines at once.
type Conflict int

// The degrees of conflict.
const (
	NoConflict      Conflict = iota // none that the lines themselves show
	LikelyConflict                  // they ask different things of one name, which may yet mean the same
	CertainConflict                 // no code can keep both
)

// ConflictWith compares what two lines say, without a look at the code.
func (c *Constraint) ConflictWith(other *Constraint) Conflict {
	if c.Kind != other.Kind || c.Record.Log.Root != other.Record.Log.Root {
		return NoConflict
	}
	if c.Verb != other.Verb {
		if strings.TrimPrefix(c.key, string(c.Verb)) == strings.TrimPrefix(other.key, string(other.Verb)) {
			return CertainConflict
		}
		return NoConflict
	}
	switch {
	case c.Kind == Value && isSameName(c.Names[0], other.Names[0]):
		return conflictOfValues(c.Constant, other.Constant)
	case c.Kind == Members && isSameName(c.Names[0], other.Names[0]):
		return conflictOfItems(c.Items, other.Items, LikelyConflict) // a constant is listed by its name or its value
	case c.Kind == Matches && isSameSearch(c, other):
		return conflictOfItems(c.Items, other.Items, CertainConflict)
	}
	return NoConflict
}

func isSameName(a, b Name) bool {
	a.Text, b.Text = "", ""
	return a == b
}

func isSameSearch(a, b *Constraint) bool {
	isSameScope := slices.Equal(a.In, b.In) && slices.Equal(a.Except, b.Except) && a.WithTests == b.WithTests
	return isSameScope && a.Patterns[0].Text == b.Patterns[0].Text
}

func conflictOfValues(a, b string) Conflict {
	equal, err := types.Eval(token.NewFileSet(), nil, token.NoPos, "("+a+") == ("+b+")")
	switch {
	case a == b:
		return NoConflict
	case err != nil || equal.Value == nil:
		return LikelyConflict // they name other constants
	case constant.BoolVal(equal.Value):
		return NoConflict
	}
	return CertainConflict
}

func conflictOfItems(a, b []string, ifDifferent Conflict) Conflict {
	asSet := func(items []string) []string {
		var set []string
		for _, item := range items {
			set = append(set, Unquote(item))
		}
		slices.Sort(set)
		return slices.Compact(set)
	}
	if slices.Equal(asSet(a), asSet(b)) {
		return NoConflict
	}
	return ifDifferent
}
