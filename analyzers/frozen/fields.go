package frozen

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// checkFields compares the frontmatter. Labels are compared with the body that holds them.
func (c comparison) checkFields() {
	values := frozentext.NewValues(c.old, c.now)
	seen := map[string]bool{}
	for _, f := range slices.Concat(c.old.Fields, c.now.Fields) {
		if f.Label || seen[f.Key] {
			continue
		}
		seen[f.Key] = true
		c.checkField(values, f)
	}
}

func (c comparison) checkField(values frozentext.Values, f records.Field) {
	was, is := frontValue(c.old, f.Key), frontValue(c.now, f.Key)
	if values.Same(was, is) {
		return
	}
	c = c.of(f.Key + ": " + spell(is))
	pos := c.now.Pos(f.Key)
	mutable := c.isMutable(f.Key)
	appendOnly := f.Key == "considered" || f.Key == "concern"
	filled := c.mayFill(f.Key, was) && (was.Empty() || values.Keeps(known(was), is))
	isTOML := c.old.Body.Start == c.old.Body.End && !c.old.Typed()
	holdsConstraints := isTOML && f.Key == "adrvet" && (was.Empty() || values.Keeps(was, is)) // an appended block
	switch {
	case mutable && appendOnly:
		c.checkKept(f.Key, "is frozen")
	case mutable, filled, holdsConstraints, c.mirrors(f.Key, values, was, is):
	// The change is allowed.
	case isTOML && was.Is(node.Map) && is.Is(node.Map):
		if !isHeader(c.old, was) {
			c.checkTable(values, was, is)
		}
	case was.Empty():
		c.fieldError(pos, f.Name, "added")
	case is.Empty():
		c.fieldError(pos, f.Name, "removed")
	default:
		c.fieldError(pos, f.Name, "changed")
	}
}

// checkKept checks that a list has lost none of its entries.
func (c comparison) checkKept(key, because string) {
	is := frontValue(c.now, key)
	lost, _ := frozentext.NewValues(c.old, c.now).Lost(frontValue(c.old, key), is)
	for _, entry := range lost {
		c.of(key+": "+spell(is)).errorf(c.now.Pos(key),
			"%s %s, and its %s entry %.60q was changed or removed; restore it, and append to the list",
			c.old, because, key, entry.Get("said").String())
	}
}

// spell returns all the text of a value, which may be nil.
func spell(v *node.Value) string {
	var parts []string
	switch {
	case v.Is(node.Map):
		for _, f := range v.Fields {
			parts = append(parts, f.Key, spell(f.Value))
		}
	case v.Is(node.List):
		for _, entry := range v.Each() {
			parts = append(parts, spell(entry))
		}
	default:
		return v.String()
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// checkTable compares a table that is the body of a TOML record, and so may only grow.
func (c comparison) checkTable(values frozentext.Values, was, is *node.Value) {
	for _, f := range was.Fields {
		if now := is.Get(f.Key); !values.Keeps(f.Value, now) {
			c.errorf(cmp.Or(now, is).Pos,
				"%s is frozen, and its %s was changed; restore it and append an amendment, or waive a typo fix", c.old, f.Key)
		}
	}
}

// fieldError reports a field that was added, removed or changed.
func (c comparison) fieldError(pos token.Position, name, what string) {
	list := "policy.frozen.mutable"
	if c.old.Contract() == contract.V1 {
		list = "mutable_after_accept"
	}
	c.errorf(pos, "%s is frozen, and its field %q was %s; undo that and write a new record, or list the field under %s",
		c.old, name, what, list)
}

// frontValue returns the value of a field of the frontmatter, or nil.
func frontValue(r *records.Record, name string) *node.Value {
	if i := slices.IndexFunc(r.Fields, func(f records.Field) bool { return f.Key == name && !f.Label }); i >= 0 {
		return r.Fields[i].Value
	}
	return nil
}

// isHeader reports whether a table's keys are fields of the record in their own right.
func isHeader(r *records.Record, table *node.Value) bool {
	if len(table.Fields) == 0 {
		return false
	}
	return slices.ContainsFunc(r.Fields, func(f records.Field) bool { return f.Value == table.Fields[0].Value })
}

// isMutable allows a v0 record any field that is named for supersession or
// amendment, or that tells of one, as "Relations" may.
func (c comparison) isMutable(key string) bool {
	if key == "enforced_by" && !c.old.Get(key).Empty() && !c.now.Get(key).Empty() {
		return true // a check that has moved is re-pointed
	}
	listed := slices.Contains(c.mutable, key)
	if listed || c.old.Contract() == contract.V1 {
		return listed
	}
	if strings.HasPrefix(key, "relat") {
		key = strings.Join(slices.Concat(c.old.Get(key).Strings(), c.now.Get(key).Strings()), " ")
	}
	return frozentext.SpeaksOfSuccession(key)
}

// The fields that a v0 record never had.
var importGaps = []string{"verb", "capability", "agent", "basis", "targets", "decided_by"}

// mayFill reports whether a field is a gap that an import left, or that a policy came to ask for.
func (c comparison) mayFill(key string, was *node.Value) bool {
	if c.old.Imported() && slices.Contains(importGaps, key) {
		return was.Empty() || key == "agent"
	}
	policy := c.now.Log.Config.Policy
	asked := slices.ContainsFunc(policy.Fields, func(f contract.Field) bool { return records.Key(f.Name.Text) == key })
	aboutEnforcement := key == "enforcement" || key == "enforced_by"
	mayEnforce := policy.Enforcement != nil || !c.old.Typed()
	return was.Empty() && (asked || (aboutEnforcement && mayEnforce))
}

// known returns a map without what an import could not know.
func known(v *node.Value) *node.Value {
	rest := *v
	unrecorded := func(f node.Field) bool { return f.Value.String() == "unrecorded" }
	rest.Fields = slices.DeleteFunc(slices.Clone(v.Fields), unrecorded)
	return &rest
}

var inverses = map[string]string{
	records.Supersedes:   records.SupersededBy,
	records.SupersededBy: records.Supersedes,
	records.Amends:       records.AmendedBy,
	records.AmendedBy:    records.Amends,
	"extended_by":        records.Extends,
}

// mirrors reports whether a field has only gained back-links to records that point here.
func (c comparison) mirrors(key string, values frozentext.Values, was, is *node.Value) bool {
	lost, added := values.Lost(was, is)
	if len(lost) > 0 || len(added) == 0 {
		return false
	}
	incoming := c.now.In(inverses[key])
	for _, entry := range added {
		id, _, _ := strings.Cut(entry.String(), "#")
		ref, ok := records.ParseRef(id)
		pointsHere := func(e *records.Edge) bool { return e.From.Number == ref.Number }
		if !ok || !slices.ContainsFunc(incoming, pointsHere) {
			return false
		}
	}
	return true
}
