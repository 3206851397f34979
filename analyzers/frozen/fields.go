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
		was, is := key(c.old, f.Key), key(c.now, f.Key)
		switch {
		case values.Same(was, is):
		case c.isMutable(f.Key) && (f.Key == "considered" || f.Key == "concern"):
			lost, _ := values.Lost(was, is)
			for _, entry := range lost {
				c.Errorf(c.now.Pos(f.Key), "%s is frozen, and its %s entry %.60q was changed or removed; restore it, and append to the list",
					c.old, f.Key, entry.Get("said").String()).About(c.old.ID)
			}
		case c.isMutable(f.Key), c.mayFill(f.Key, was) && (was.Empty() || values.Keeps(known(was), is)), c.mirrors(f.Key, values, was, is):
		case c.old.Body.Start == c.old.Body.End && was.Is(node.Map) && is.Is(node.Map) && !c.old.Typed():
			if !isHeader(c.old, was) {
				c.checkTable(values, was, is)
			}
		default:
			c.fieldError(c.now.Pos(f.Key), f.Name, was.Empty(), is.Empty())
		}
	}
}

// checkTable compares a table that is the body of a TOML record, and so may only grow.
func (c comparison) checkTable(values frozentext.Values, was, is *node.Value) {
	for _, f := range was.Fields {
		if now := is.Get(f.Key); !values.Keeps(f.Value, now) {
			c.Errorf(cmp.Or(now, is).Pos, "%s is frozen, and its %s was changed; restore it and append an amendment, or waive a typo fix", c.old, f.Key).About(c.old.ID)
		}
	}
}

func (c comparison) fieldError(pos token.Position, name string, added, removed bool) {
	what, list := "changed", "policy.frozen.mutable"
	if added {
		what = "added"
	} else if removed {
		what = "removed"
	}
	if c.old.Contract() == contract.V1 {
		list = "mutable_after_accept"
	}
	c.Errorf(pos, "%s is frozen, and its field %q was %s; undo that and write a new record, or list the field under %s", c.old, name, what, list).About(c.old.ID)
}

func key(r *records.Record, name string) *node.Value {
	if i := slices.IndexFunc(r.Fields, func(f records.Field) bool { return f.Key == name && !f.Label }); i >= 0 {
		return r.Fields[i].Value
	}
	return nil
}

// isHeader reports whether a table's keys are fields of the record in their own right.
func isHeader(r *records.Record, table *node.Value) bool {
	return len(table.Fields) > 0 && slices.ContainsFunc(r.Fields, func(f records.Field) bool { return f.Value == table.Fields[0].Value })
}

// isMutable allows a v0 record any field that is named for supersession or
// amendment, or that tells of one, as "Relations" may.
func (c comparison) isMutable(key string) bool {
	if listed := slices.Contains(c.mutable, key); listed || c.old.Contract() == contract.V1 {
		return listed
	}
	if strings.HasPrefix(key, "relat") {
		key = strings.Join(slices.Concat(c.old.Get(key).Strings(), c.now.Get(key).Strings()), " ")
	}
	return frozentext.SpeaksOfSuccession(key)
}

// mayFill reports whether a field is a gap that an import left, or that a policy came to ask for.
func (c comparison) mayFill(key string, was *node.Value) bool {
	if c.old.Imported() && slices.Contains([]string{"verb", "capability", "agent", "basis", "targets", "decided_by"}, key) {
		return was.Empty() || key == "agent"
	}
	asked := slices.ContainsFunc(c.now.Log.Config.Policy.Fields, func(f contract.Field) bool { return records.Key(f.Name.Text) == key })
	enforcing := (key == "enforcement" || key == "enforced_by") && (c.now.Log.Config.Policy.Enforcement != nil || !c.old.Typed())
	return was.Empty() && (asked || enforcing)
}

// known returns a map without what an import could not know.
func known(v *node.Value) *node.Value {
	rest := *v
	rest.Fields = slices.DeleteFunc(slices.Clone(v.Fields), func(f node.Field) bool { return f.Value.String() == "unrecorded" })
	return &rest
}

var inverses = map[string]string{
	records.Supersedes: records.SupersededBy, records.SupersededBy: records.Supersedes,
	records.Amends: records.AmendedBy, records.AmendedBy: records.Amends, "extended_by": records.Extends,
}

// mirrors reports whether a field has only gained back-links to records that point here.
func (c comparison) mirrors(key string, values frozentext.Values, was, is *node.Value) bool {
	lost, added := values.Lost(was, is)
	pointing := c.now.In(inverses[key])
	return len(lost) == 0 && len(added) > 0 && !slices.ContainsFunc(added, func(entry *node.Value) bool {
		id, _, _ := strings.Cut(entry.String(), "#")
		ref, ok := records.ParseRef(id)
		return !ok || !slices.ContainsFunc(pointing, func(e *records.Edge) bool { return e.From.Number == ref.Number })
	})
}
