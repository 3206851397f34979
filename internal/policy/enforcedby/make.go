package enforcedby

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/internal/files/tree"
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
		(&makeReader{r, rules, map[string]string{"MAKE": "make"}, map[string]bool{}}).read(names[i])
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
	makeAgain   = lazy.Regexp(`\bmake((?: +[\w./=-]+)+)`)
	makeSetting = lazy.Regexp(`^(?:export +|override +)*([\w.-]+)\s*([:?+]*)=\s*([^#]*)`)
	makeUse     = lazy.Regexp(`\$[({][\w.-]+[)}]`)
)

type makeReader struct {
	*Resolver
	rules     makefile
	variables map[string]string
	seen      map[string]bool
}

// expand replaces the variables that were set to plain text above. Functions stay as they are.
func (r *makeReader) expand(text string) string {
	const longest = 10_000 // a few lines can double a value without end
	return makeUse().ReplaceAllStringFunc(text, func(use string) string {
		if value, ok := r.variables[use[2:len(use)-1]]; ok && len(value)*strings.Count(text, "$") < longest {
			return value
		}
		return use
	})
}

func (r *makeReader) read(file string) {
	r.seen[file] = true
	var current []*makeRule
	var defining bool
	var conditions int // a setting under one may not hold
	for line := range strings.SplitSeq(strings.ReplaceAll(r.text(file), "\\\n", " "), "\n") {
		switch word, _, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case defining || word == "define":
			defining = word != "endef"
			continue
		case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
			conditions++
		case word == "endif":
			conditions--
		}
		line = r.expand(line)
		if command, inRecipe := strings.CutPrefix(line, "\t"); inRecipe {
			addCommand(current, command)
		} else if m := makeSetting().FindStringSubmatch(line); m != nil {
			if conditions == 0 {
				r.set(m[1], m[2], strings.Join(strings.Fields(m[3]), " "))
			}
		} else if m := makeInclude().FindStringSubmatch(line); m != nil {
			for _, included := range r.included(m[1]) {
				if !r.seen[included] {
					r.read(included)
				}
			}
		} else if m := makeHead().FindStringSubmatch(line); m != nil {
			current = r.rules.add(strings.Fields(m[1]), strings.Fields(m[2]))
			addCommand(current, m[3])
		}
	}
}

func (r *makeReader) set(name, operator, value string) {
	if old, ok := r.variables[name]; ok && operator == "+" {
		r.variables[name] = old + " " + value
	} else if !ok || operator != "?" {
		r.variables[name] = value
	}
}

func (m makefile) add(targets, prerequisites []string) (rules []*makeRule) {
	for _, target := range targets {
		if strings.Contains(target, "$") || target == ".PHONY" {
			continue
		} else if m[target] == nil {
			m[target] = &makeRule{}
		}
		m[target].prerequisites = append(m[target].prerequisites, prerequisites...)
		rules = append(rules, m[target])
	}
	return rules
}

func addCommand(rules []*makeRule, command string) {
	for _, rule := range rules {
		rule.recipe = append(rule.recipe, command)
	}
}

func (r *Resolver) included(patterns string) (files []string) {
	for pattern := range strings.FieldsSeq(patterns) {
		dir, base := path.Split(path.Clean(pattern))
		folder := r.log.Path(dir)
		for parent, names := range tree.ByFolder(tree.Below(r.src.Files, folder)) {
			if parent != folder {
				continue
			}
			for _, name := range names {
				if ok, _ := path.Match(base, path.Base(name)); ok { // a bad pattern matches nothing
					files = append(files, dir+path.Base(name))
				}
			}
		}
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
	installs = lazy.Regexp(`\b(?:pip3? install|uv sync|(?:npm|pnpm|yarn) install|npm (?:ci|i))\b`)
	rewrites = lazy.Regexp(`\b(?:git(?: +-[Cc] +\S+)* +(?:commit|push|pull|add|checkout|switch|restore|reset|clean|rm|mv|stash|merge|rebase|tag|apply)` +
		`|gh +(?:pr +(?:create|merge)|issue +create|release)|sed(?: +-\w+)* +(?:-[a-zA-Z]*i\S*|--in-place\S*)|perl(?: +-\w+)* +-[pnl0]*i\S*` +
		`|(?:gofmt|goimports|gofumpt)(?: +\S+)*? +-w|go +mod +tidy|(?:go|cargo|terraform) +fmt|ruff +format` +
		`|(?:ruff|eslint|golangci-lint|prettier)(?: +\S+)*? +--(?:fix|write))(?:[\s"')]|$)` +
		`|(?:^[\s@-]*|\brun +|-m +)(?:black|isort) `)
	onlyLooks = lazy.Regexp(`^(?:[^"']|"[^"]*"|'[^']*')*\s(?:--?(?:check|diff|dry-run|list|points-at|contains)\b|(?:stash|release) +(?:list|show|view)\b|tag(?: +-l\b|\s*$))`)
)

// runs returns the first command of the recipe that matches, or "".
func (rule *makeRule) runs(commands *regexp.Regexp) string {
	for _, command := range rule.commands() {
		if found := commands.FindString(command); found != "" && !onlyLooks().MatchString(command) {
			return strings.Trim(found, " \t@-\"')")
		}
	}
	return ""
}
