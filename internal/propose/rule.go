package propose

// This file writes a line, and drops one that is said already or was taken back.

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/propose/claim"
	"github.com/adrvet/adrvet/records"
)

// A rule is a line in the making.
type rule struct {
	from *claim.Sentence
	name claim.Name // what the sentence calls its thing

	verb       constraint.Verb
	kind       constraint.Kind
	things     []string // as they stand in the line
	in, except []string // paths and globs from the log's folder
	option     string

	// unlessBroken marks a reading that only the code's agreement confirms.
	unlessBroken bool
}

func (r rule) text() string {
	words := []string{string(r.verb), string(r.kind)}
	if r.verb == constraint.Limit {
		words = append(words, "to")
	}
	words = append(words, r.things...)
	if r.in != nil {
		words = append(append(words, "in"), quoted(r.in)...)
	}
	if r.except != nil {
		words = append(append(words, "except"), quoted(r.except)...)
	}
	words = append(words, r.option)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func quoted(words []string) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = constraint.Quote(word)
	}
	return list
}

// draft returns the rule as a line, or nil if the grammar has no place for one of its names.
func (r rule) draft(set *constraint.Set) *constraint.Constraint {
	c, _ := set.Draft(r.from.Record.Log, 1, r.text())
	return c
}

// join returns one rule for two of a sentence that differ only in their things.
func (r rule) join(next rule) (rule, bool) {
	const most = 6
	same := next
	same.things = r.things
	if r.from != next.from || r.verb == constraint.Limit || r.kind == constraint.Setting || r.text() != same.text() {
		return r, false
	}
	r.things = slices.Concat(r.things, next.things)
	return r, len(r.things) <= most
}

// distinct drops each rule that a line or another rule says already. The weightiest sentence keeps it.
func distinct(set *constraint.Set, rules []rule) []rule {
	slices.SortStableFunc(rules, func(a, b rule) int { return int(b.from.Weight - a.from.Weight) })
	said := map[string]bool{}
	for _, c := range set.All() {
		// A line that was lifted or replaced is not to come back either.
		if c.Checks() && c.Record.Outcome() != records.Proposed && !c.Record.Outcome().Dropped() {
			for _, key := range saidBy(c) {
				said[key] = true
			}
		}
	}
	banned := bannedPaths(set, rules)
	return slices.DeleteFunc(rules, func(r rule) bool {
		c := r.draft(set)
		if c == nil || !c.Checks() {
			return c == nil
		}
		if c.Kind == constraint.File {
			above := slices.Collect(tree.Enclosing(path.Dir(c.Files[0].Base)))
			if slices.ContainsFunc(above, func(dir string) bool { return banned[dir] }) {
				return true
			}
		}
		everywhere := *c
		everywhere.In = nil
		isNew := func(key string) bool { return !said[key] }
		if !slices.ContainsFunc(saidBy(c), isNew) || (c.Bans() && !slices.ContainsFunc(saidBy(&everywhere), isNew)) {
			return true
		}
		for _, key := range saidBy(c) {
			said[key] = true
		}
		return false
	})
}

// bannedPaths returns the paths, from the root, that a line or a rule forbids outright.
func bannedPaths(set *constraint.Set, rules []rule) map[string]bool {
	lines := set.InForce()
	for _, r := range rules {
		if r.kind == constraint.File {
			lines = append(lines, r.draft(set))
		}
	}
	banned := map[string]bool{}
	for _, c := range lines {
		if c == nil || !c.Bans() || c.In != nil || c.Except != nil {
			continue
		}
		for _, file := range c.Files {
			if file.Glob() == "" {
				banned[file.Base] = true
			}
		}
	}
	return banned
}

// saidBy returns a key for each thing and place of a line. Exceptions and versions make no other rule of it.
func saidBy(c *constraint.Constraint) []string {
	var things []string
	for _, pkg := range c.Packages {
		things = append(things, strings.ToLower(pkg.Path))
	}
	for _, chain := range c.Chains {
		things = append(things, chain.Text)
	}
	for _, file := range c.Files {
		things = append(things, strings.TrimSuffix(file.Text, "/"))
	}
	for _, pattern := range c.Patterns {
		things = append(things, strings.ReplaceAll(pattern.Regexp.String(), `\b`, ""))
	}
	if c.Kind == constraint.Setting || c.Verb == constraint.Layers {
		things = []string{c.String()}
	}
	kind := c.Kind
	switch {
	case c.Verb == constraint.Limit:
		things = []string{""} // a place has one allow-list
	case kind == constraint.Dependency:
		kind = constraint.Import
	case kind == constraint.Text:
		kind = constraint.Code
	}
	var keys []string
	for _, place := range c.Places() {
		where := place.Base + "\n" + place.Glob()
		if c.Verb == constraint.Require {
			where = c.Record.Log.Root // what one folder must have, the whole has
		}
		for _, thing := range things {
			keys = append(keys, strings.Join([]string{string(c.Verb), string(kind), thing, where}, "\n"))
		}
	}
	return keys
}

// isReversedBy reports whether a later claim about the rule's thing takes it back, in the same record or in another.
func (r rule) isReversedBy(c claim.Claim) bool {
	switch c.Kind {
	case claim.Reinstates:
		isAboutPlace := func(who claim.Name) bool {
			return slices.ContainsFunc(r.in, func(place string) bool { return strings.Contains(fold(place), fold(who.Text)) })
		}
		return r.verb == constraint.Forbid && (r.in == nil || c.Who == nil || slices.ContainsFunc(c.Who, isAboutPlace))
	case claim.Chooses:
		return r.verb == constraint.Forbid && r.in == nil && r.except == nil && c.Record != r.from.Record
	case claim.Removes:
		return r.verb == constraint.Require && c.Who == nil
	case claim.Replaces, claim.PassesOver:
		return r.verb == constraint.Require && c.Who == nil && c.Record != r.from.Record
	}
	return false
}
