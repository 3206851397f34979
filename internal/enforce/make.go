package enforce

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/suggest"
)

// A makefile is the rules of a Makefile and of those that it includes, by target.
type makefile map[string]*makeRule

type makeRule struct {
	prerequisites, recipe []string
}

// makeTarget resolves a target that changes nothing, as far as its text shows.
func (r *Resolver) makeTarget(c Check) *Fault {
	names := []string{"GNUmakefile", "makefile", "Makefile"}
	i := slices.IndexFunc(names, r.exists)
	if i < 0 {
		return faultf("there is no Makefile")
	}
	rules := r.rules.Get(names[i], func() makefile {
		rules := makefile{}
		r.readMakefile(rules, names[i], map[string]bool{})
		return rules
	})
	if rules.find(c.Target) == nil {
		return vanished(c, names[i]+" has no target "+c.Target, nil, suggest.Nearest(c.Target, slices.Sorted(maps.Keys(rules))))
	}
	const advice = "; cite a target that changes nothing"
	if command := rules.find(c.Target).runs(installs()); command != "" {
		return refusef("it runs %q"+advice, command)
	}
	// A prerequisite may install tools, but not rewrite the repository.
	for queue, i := []string{c.Target}, 0; i < len(queue); i++ {
		rule, who := rules.find(queue[i]), "it"
		if i > 0 {
			who = "it needs " + queue[i] + ", which"
		}
		if r.denied(queue[i]) {
			return refusef("%s is on the deny list"+advice, who)
		} else if command := rule.runs(rewrites()); command != "" {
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

// find returns the rule for a target, which may be a pattern such as test-%.
func (m makefile) find(target string) *makeRule {
	if m[target] != nil {
		return m[target]
	}
	for _, pattern := range slices.Sorted(maps.Keys(m)) {
		if before, after, ok := strings.Cut(pattern, "%"); ok && pattern != "%" && len(target) > len(before+after) &&
			strings.HasPrefix(target, before) && strings.HasSuffix(target, after) {
			return m[pattern]
		}
	}
	return nil
}

var (
	makeHead    = lazy.Regexp(`^([^:=#\t]+)::?(?:$|([^:=;#][^=;#]*)?(?:;(.*)|#.*)?$)`)
	makeInclude = lazy.Regexp(`^(?:-|s)?include\s+([^#]*)`)
	makeAgain   = lazy.Regexp(`(?:\$[({]MAKE[)}]|\bmake)((?: +[\w./-]+)+)`)
)

func (r *Resolver) readMakefile(rules makefile, file string, seen map[string]bool) {
	seen[file] = true
	var current []*makeRule
	var defining bool
	for line := range strings.SplitSeq(strings.ReplaceAll(r.text(file), "\\\n", " "), "\n") {
		command, inRecipe := strings.CutPrefix(line, "\t")
		if word, _, _ := strings.Cut(strings.TrimSpace(line), " "); defining || word == "define" {
			defining = word != "endef"
			continue
		}
		if m := makeInclude().FindStringSubmatch(line); m != nil {
			for _, included := range r.included(m[1]) {
				if !seen[included] {
					r.readMakefile(rules, included, seen)
				}
			}
		} else if m := makeHead().FindStringSubmatch(line); m != nil {
			current, command, inRecipe = nil, m[3], true
			for target := range strings.FieldsSeq(m[1]) {
				if strings.Contains(target, "$") || target == ".PHONY" {
					continue
				} else if rules[target] == nil {
					rules[target] = &makeRule{}
				}
				rules[target].prerequisites = append(rules[target].prerequisites, strings.Fields(m[2])...)
				current = append(current, rules[target])
			}
		}
		for _, rule := range current {
			if inRecipe {
				rule.recipe = append(rule.recipe, command)
			}
		}
	}
}

func (r *Resolver) included(patterns string) (files []string) {
	for pattern := range strings.FieldsSeq(patterns) {
		dir, base := path.Split(path.Clean(pattern))
		files = append(files, slices.DeleteFunc(r.below(path.Clean(dir), func(name string) bool {
			ok, _ := path.Match(base, name) // a bad pattern matches nothing
			return ok
		}), func(file string) bool { return path.Dir(file) != path.Clean(dir) })...)
	}
	return files
}

// Comments and quoted text, such as advice to "run git add", are not commands.
var notCommands = lazy.Regexp(`\b(?:echo|printf)\s(?:"[^"]*"|'[^']*'|[^;&|"'])*|(?:^|[\s@])#.*`)

func (rule *makeRule) commands() (all []string) {
	for _, line := range rule.recipe {
		all = append(all, strings.FieldsFunc(notCommands().ReplaceAllString(line, ""), func(c rune) bool { return strings.ContainsRune(";&|", c) })...)
	}
	return all
}

// needs returns the prerequisites, and the targets that the recipe makes.
func (rule *makeRule) needs() []string {
	targets := slices.Clone(rule.prerequisites)
	for _, command := range rule.commands() {
		if m := makeAgain().FindStringSubmatch(command); m != nil && !strings.Contains(m[1], " -C") && !strings.Contains(m[1], " -f") {
			targets = append(targets, strings.Fields(m[1])...)
		}
	}
	return targets
}

var (
	installs = lazy.Regexp(`\b(?:pip3? install|uv sync|(?:npm|pnpm|yarn) install|npm ci)\b`)
	rewrites = lazy.Regexp(`\b(?:git(?: +-[Cc] +\S+)* +(?:commit|push|pull|add|checkout|switch|restore|reset|clean|rm|mv|stash|merge|rebase|tag|apply)` +
		`|gh +(?:pr +(?:create|merge)|issue +create|release)|sed(?: +-\w+)* +(?:-[a-zA-Z]*i\S*|--in-place\S*)` +
		`|(?:gofmt|goimports|gofumpt)(?: +\S+)*? +-w|go +(?:fmt|mod +tidy)|(?:ruff|eslint|golangci-lint|prettier)(?: +\S+)*? +--(?:fix|write))(?:\s|$)`)
	onlyLooks = lazy.Regexp(`\s(?:--?(?:check|diff|dry-run|list|points-at|contains)\b|(?:stash|release) +(?:list|show|view)\b|tag(?: +-l\b|\s*$))`)
)

// runs returns the first command of the recipe that matches, or "".
func (rule *makeRule) runs(commands *regexp.Regexp) string {
	for _, command := range rule.commands() {
		if found := commands.FindString(command); found != "" && !onlyLooks().MatchString(command) {
			return strings.TrimSpace(found)
		}
	}
	return ""
}
