package enforcedby

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// A makefile is the rules of a Makefile and of those that it includes, by target.
type makefile map[string]*makeRule

type makeRule struct {
	prerequisites, recipe []string
}

// find returns the rule for a target, which may be a pattern such as test-%.
func (m makefile) find(target string) *makeRule {
	if m[target] != nil {
		return m[target]
	}
	for _, pattern := range slices.Sorted(maps.Keys(m)) {
		before, after, isPattern := strings.Cut(pattern, "%")
		if !isPattern || pattern == "%" { // a rule for everything would hide a missing target
			continue
		}
		hasStem := len(target) > len(before)+len(after)
		if hasStem && strings.HasPrefix(target, before) && strings.HasSuffix(target, after) {
			return m[pattern]
		}
	}
	return nil
}

var (
	// "lint vet: tools ; go vet"
	makeHead = lazy.Regexp(`^(?P<targets>[^:=#\t]+)::?(?:$|(?P<needs>[^:=;#][^=;#]*)?(?:;(?P<command>.*)|#.*)?$)`)

	// "-include rules/*.mk"
	makeInclude = lazy.Regexp(`^(?:-|s)?include\s+(?P<files>[^#]*)`)

	// "export GO ?= go"
	makeSetting = lazy.Regexp(`^(?:export +|override +)*(?P<name>[\w.-]+)\s*(?P<operator>[:?+]*)=\s*(?P<value>[^#]*)`)

	// "$(GO)" or "${GO}"
	makeUse = lazy.Regexp(`\$[({][\w.-]+[)}]`)
)

// readMakefile reads a file, and those that it includes.
func (r *Resolver) readMakefile(file string) makefile {
	reader := &makeReader{
		Resolver:  r,
		rules:     makefile{},
		variables: map[string]string{"MAKE": "make"},
		seen:      map[string]bool{},
	}
	reader.read(file)
	return reader.rules
}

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
				group := makeSetting().SubexpIndex
				value := strings.Join(strings.Fields(m[group("value")]), " ")
				r.set(m[group("name")], m[group("operator")], value)
			}
		} else if m := makeInclude().FindStringSubmatch(line); m != nil {
			for _, included := range r.included(m[makeInclude().SubexpIndex("files")]) {
				if !r.seen[included] {
					r.read(included)
				}
			}
		} else if m := makeHead().FindStringSubmatch(line); m != nil {
			group := makeHead().SubexpIndex
			current = r.rules.add(strings.Fields(m[group("targets")]), strings.Fields(m[group("needs")]))
			addCommand(current, m[group("command")])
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
		}
		if m[target] == nil {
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
