package enforcedby

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A makefile is what a Makefile, and those that it includes, say without being run.
type makefile struct {
	files    []string
	rules    map[string]*makeRule // by target
	computed []string             // names of targets, with "*" for what only make can work out
	unread   string               // the first thing that may hide any target, or ""
}

type makeRule struct {
	prerequisites, recipe []string
	sure                  *makeRule // the part that is under no condition
}

func (rule *makeRule) certain() *makeRule { return rule.sure }

// doesAs reports whether two rules do the same thing. With a recipe, the prerequisites may have new names too.
func (rule *makeRule) doesAs(other *makeRule) bool {
	if len(rule.recipe)+len(other.recipe) > 0 {
		return slices.Equal(rule.recipe, other.recipe)
	}
	return len(rule.prerequisites) > 0 && slices.Equal(rule.prerequisites, other.prerequisites)
}

// mayHave says how make could have a target that was not found, or returns "".
func (m *makefile) mayHave(target string) string {
	for _, name := range m.computed {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*")
		if matches, _ := regexp.MatchString("^"+pattern+"$", target); matches {
			return "make works out the names of some targets"
		}
	}
	usesName := func(command string) bool { return strings.Contains(command, "$@") || strings.Contains(command, "$*") }
	for _, name := range []string{"%", ".DEFAULT"} {
		if rule := m.rules[name]; rule != nil && slices.ContainsFunc(rule.commands(), usesName) {
			return "the rule " + name + " passes any target on"
		}
	}
	return m.unread
}

// find returns the rule for a target, which may be a pattern such as test-%.
func (m *makefile) find(target string) *makeRule {
	if m.rules[target] != nil {
		return m.rules[target]
	}
	for _, pattern := range slices.Sorted(maps.Keys(m.rules)) {
		before, after, isPattern := strings.Cut(pattern, "%")
		if !isPattern || pattern == "%" { // a rule for everything would hide a missing target
			continue
		}
		hasStem := len(target) > len(before)+len(after)
		if hasStem && strings.HasPrefix(target, before) && strings.HasSuffix(target, after) {
			return m.rules[pattern]
		}
	}
	return nil
}
