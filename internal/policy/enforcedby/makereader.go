package enforcedby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
)

var (
	// "lint vet: tools ; go vet"
	makeHead = lazy.Regexp(`^(?P<targets>[^:=#\t][^:=#]*)::?(?:$|(?P<needs>[^:=;#][^=;#]*)?(?:;(?P<command>.*)|#.*)?$)`)

	// "-include rules/*.mk"
	makeInclude = lazy.Regexp(`^ *(?P<optional>-|s)?include\s+(?P<files>[^#]*)`)

	// "export GO ?= go"
	makeSetting = lazy.Regexp(`^ *(?:export +|override +)*(?P<name>[\w.-]+)\s*(?P<operator>[:?+!]*)=\s*(?P<value>[^#]*)`)

	// "ifeq ($(CI),true)", "export define HELP"
	makeDirective = lazy.Regexp(`^\s*(?:export +|override +)*(?P<word>define|endef|ifn?eq|ifn?def|endif)(?:[\s(#]|$)`)

	// "$(GO)" or "${GO}"
	makeUse = lazy.Regexp(`\$[({][\w.-]+[)}]`)

	// "$(wildcard mk/*.mk)"
	makeWildcard = lazy.Regexp(`\$\((?:wildcard|sort) +(?P<patterns>[^$()]*)\)`)

	// A line that may write rules, such as "$(foreach dir,$(DIRS),$(eval $(call RULE,$(dir))))"
	makeGenerates = lazy.Regexp(`^ *\$[({](?:call|foreach|if|[\w.-]+[)}]\s*$)|^[^#]*\$[({]eval\s`)
)

// readMakefile reads a file, and those that it includes.
func (r *Resolver) readMakefile(file string, text func(file string) string) *makefile {
	reader := &makeReader{
		resolver:  r,
		text:      text,
		out:       &makefile{rules: map[string]*makeRule{}},
		variables: map[string]string{"MAKE": "make", "CURDIR": ".", "PWD": "."},
	}
	reader.read(file)
	for _, name := range reader.absent {
		if reader.out.find(name) != nil {
			reader.cannotRead("make generates " + name)
		}
	}
	return reader.out
}

type makeReader struct {
	resolver   *Resolver
	text       func(file string) string
	out        *makefile
	variables  map[string]string
	current    []*makeRule // the rules whose recipe is being read
	conditions int         // how many are open; what is under one may not hold
	absent     []string    // the optional includes that are not there
}

func (r *makeReader) cannotRead(what string) { r.out.unread = cmp.Or(r.out.unread, what) }

// expand replaces the variables that were set to plain text above. Functions stay as they are.
func (r *makeReader) expand(text string) string {
	const longest = 10_000 // a few lines can double a value without end
	if !strings.Contains(text, "$") {
		return text
	}
	return makeUse().ReplaceAllStringFunc(text, func(use string) string {
		if value, ok := r.variables[use[2:len(use)-1]]; ok && len(value)*strings.Count(text, "$") < longest {
			return value
		}
		return use
	})
}

func (r *makeReader) read(file string) {
	r.out.files = append(r.out.files, file)
	text := r.text(file)
	if text == "" && r.resolver.unreadable(file) {
		r.cannotRead(file + " could not be read")
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	definitions := 0 // how many are open
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		var directive string
		if m := makeDirective().FindStringSubmatch(line); m != nil {
			directive = m[makeDirective().SubexpIndex("word")]
		}
		switch {
		case directive == "define":
			definitions++
		case directive == "endef":
			definitions = max(definitions-1, 0)
		case definitions > 0:
		case directive == "endif":
			r.conditions = max(r.conditions-1, 0)
		case directive != "":
			r.conditions++
		default:
			r.readLine(r.expand(line))
		}
	}
}

func (r *makeReader) readLine(line string) {
	if command, inRecipe := strings.CutPrefix(line, "\t"); inRecipe {
		r.addCommand(command)
		return
	}
	if isComment := strings.HasPrefix(line, "#"); isComment {
		return
	}
	if makeGenerates().MatchString(line) {
		r.cannotRead("make's functions may write more rules")
	}
	if m := makeSetting().FindStringSubmatch(line); m != nil {
		group := makeSetting().SubexpIndex
		r.set(m[group("name")], m[group("operator")], strings.Join(strings.Fields(m[group("value")]), " "))
	} else if m := makeInclude().FindStringSubmatch(line); m != nil {
		group := makeInclude().SubexpIndex
		r.include(m[group("files")], m[group("optional")] != "")
	} else if m := makeHead().FindStringSubmatch(maskReferences(line)); m != nil {
		group := makeHead().SubexpIndex
		r.addRules(strings.Fields(m[group("targets")]), strings.Fields(m[group("needs")]))
		r.addCommand(m[group("command")])
	}
}

// maskReferences turns each "$(SRC:.c=.h)" into "$", so that its punctuation is not read as a rule's.
func maskReferences(line string) string {
	var out strings.Builder
	depth := 0
	for i := range len(line) {
		c := line[i]
		opens := c == '(' || c == '{'
		afterDollar := i > 0 && line[i-1] == '$'
		switch {
		case opens && (depth > 0 || afterDollar):
			depth++
		case depth == 0:
			out.WriteByte(c)
		case c == ')' || c == '}':
			depth--
		}
	}
	return out.String()
}

func (r *makeReader) set(name, operator, value string) {
	old, known := r.variables[name]
	switch {
	case name == ".RECIPEPREFIX":
		r.cannotRead("the Makefile sets .RECIPEPREFIX")
	case operator == "?" && known:
	case r.conditions > 0, operator == "!":
		// It stands for itself from here on, so that a later += cannot make it look known.
		r.variables[name] = "$(" + name + ")"
	case operator == "+" && known:
		r.variables[name] = old + " " + value
	default:
		r.variables[name] = value
	}
}

func (r *makeReader) addRules(targets, prerequisites []string) {
	r.current = nil
	for _, target := range targets {
		if strings.Contains(target, "$") {
			r.out.computed = append(r.out.computed, strings.NewReplacer("$", "*", "%", "*").Replace(target))
			continue
		}
		if target == ".PHONY" {
			continue
		}
		target = strings.TrimPrefix(target, "./")
		if r.out.rules[target] == nil {
			r.out.rules[target] = &makeRule{sure: &makeRule{}}
		}
		r.current = append(r.current, r.out.rules[target])
	}
	r.extend(func(rule *makeRule) { rule.prerequisites = append(rule.prerequisites, prerequisites...) })
}

func (r *makeReader) addCommand(command string) {
	if command = strings.TrimSpace(command); command != "" {
		r.extend(func(rule *makeRule) { rule.recipe = append(rule.recipe, command) })
	}
}

// extend adds to each current rule, and outside any condition to its sure part too.
func (r *makeReader) extend(add func(*makeRule)) {
	for _, rule := range r.current {
		add(rule)
		if r.conditions == 0 {
			add(rule.sure)
		}
	}
}

func (r *makeReader) include(list string, optional bool) {
	for makeWildcard().MatchString(list) {
		list = makeWildcard().ReplaceAllString(list, "${patterns}")
		optional = true
	}
	for pattern := range strings.FieldsSeq(maskReferences(list)) {
		files := r.resolver.glob(pattern)
		switch {
		case strings.Contains(pattern, "$"):
			r.cannotRead("make works out which files to include")
		case len(files) > 0:
		case optional && !path.IsAbs(pattern):
			r.absent = append(r.absent, pattern)
		default:
			r.cannotRead("the included " + pattern + " is not among the repository's files")
		}
		for _, file := range files {
			if !slices.Contains(r.out.files, file) {
				r.read(file)
			}
		}
	}
}

// glob returns the files that match a pattern, which starts at the log's root.
func (r *Resolver) glob(pattern string) (files []string) {
	pattern = r.log.Path(pattern)
	fixed := pattern
	if i := strings.IndexAny(pattern, "*?["); i >= 0 {
		fixed = pattern[:i]
	}
	for _, name := range tree.Below(r.src.Files, path.Dir(fixed)) {
		if ok, _ := path.Match(pattern, name); ok { // a bad pattern matches nothing
			files = append(files, tree.Relative(r.log.Root, name))
		}
	}
	return files
}
