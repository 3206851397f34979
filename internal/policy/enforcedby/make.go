package enforcedby

import (
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// makeTarget resolves a target that changes nothing, as far as its text shows.
func (r *Resolver) makeTarget(c Check) *Fault {
	names := []string{"GNUmakefile", "makefile", "Makefile"}
	i := slices.IndexFunc(names, r.exists)
	if i < 0 {
		return faultf("there is no Makefile")
	}
	rules := r.rules.Get(names[i], func() makefile {
		return r.readMakefile(names[i])
	})
	if rules.find(c.Target) == nil {
		similar := suggest.Nearest(c.Target, slices.Sorted(maps.Keys(rules)))
		return vanished(c, names[i]+" has no target "+c.Target, nil, similar)
	}
	const advice = "; cite a target that changes nothing"
	if command := rules.find(c.Target).runs(installs()); command != "" {
		return refusef("it runs %q"+advice, command)
	}
	// A prerequisite may install tools, but not rewrite the repository.
	queue := []string{c.Target}
	for i := 0; i < len(queue); i++ {
		rule := rules.find(queue[i])
		who := "it"
		if i > 0 {
			who = "it needs " + queue[i] + ", which"
		}
		if r.denied(queue[i]) {
			return refusef("%s is on the deny list"+advice, who)
		}
		if command := rule.runs(rewrites()); command != "" {
			return refusef("%s runs %q"+advice, who, command)
		}
		for _, next := range rule.needs() {
			if rules.find(next) != nil && !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
	return nil
}
