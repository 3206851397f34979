package enforcedby

import (
	"maps"
	"slices"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// makefile returns what make would read in the log's folder, or nil.
func (r *Resolver) makefile() *makefile {
	names := []string{"GNUmakefile", "makefile", "Makefile"}
	i := slices.IndexFunc(names, r.exists)
	if i < 0 {
		return nil
	}
	return r.rules.Get(names[i], func() *makefile { return r.readMakefile(names[i], r.text) })
}

// Makefiles returns the Makefile and the files that it includes.
func (r *Resolver) Makefiles() []string {
	if m := r.makefile(); m != nil {
		return m.files
	}
	return nil
}

// makeTarget resolves a target that changes nothing, as far as its text shows.
func (r *Resolver) makeTarget(c Check) *Fault {
	m := r.makefile()
	if m == nil {
		return faultf("there is no Makefile")
	}
	if m.find(c.Target) == nil {
		similar := suggest.Nearest(c.Target, slices.Sorted(maps.Keys(m.rules)))
		return vanished(c, m.files[0]+" has no target "+c.Target, nil, similar).doubt(m.mayHave(c.Target))
	}
	if fault := r.mutation(m, c.Target, (*makeRule).certain); fault != nil {
		return fault
	}
	if fault := r.mutation(m, c.Target, func(rule *makeRule) *makeRule { return rule }); fault != nil {
		return fault.doubt("it changes the repository only if a condition in the Makefile holds")
	}
	return nil
}

// mutation refuses a target that changes the repository. It reads the given part of each rule.
func (r *Resolver) mutation(m *makefile, target string, part func(*makeRule) *makeRule) *Fault {
	const advice = "; cite a target that changes nothing"
	if command := part(m.find(target)).runs(installs()); command != "" {
		return refusef("it runs %q"+advice, command)
	}
	// A prerequisite may install tools, but not rewrite the repository.
	queue := []string{target}
	for i := 0; i < len(queue); i++ {
		rule := part(m.find(queue[i]))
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
			if m.find(next) != nil && !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// Renamed looks for a missing make target in an earlier text of the [Resolver.Makefiles].
// If it existed then, and exactly one target that is new since does the same, it returns that one.
func (r *Resolver) Renamed(c Check, earlier func(file string) string) (renamed *Check, existed bool) {
	now := r.makefile()
	if now.find(c.Target) != nil {
		return nil, true
	}
	then := r.readMakefile(now.files[0], earlier)
	old := then.rules[c.Target]
	if old == nil {
		return nil, false
	}
	var heirs []string
	for name, rule := range now.rules {
		if then.rules[name] == nil && rule.doesAs(old) {
			heirs = append(heirs, name)
		}
	}
	if len(heirs) != 1 {
		return nil, true
	}
	c.Target = heirs[0]
	return &c, true
}
