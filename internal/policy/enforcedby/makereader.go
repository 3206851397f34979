package enforcedby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/files/tree"
)

var (
	// "lint vet: tools ; go vet"
	makeHead = pattern.New(`^(?P<targets>[^:=#\t][^:=#]*)::?(?:$|(?P<needs>[^:=;#][^=;#]*)?(?:;(?P<command>.*)|#.*)?$)`)

	// "-include rules/*.mk"
	makeInclude = pattern.New(`^ *(?P<optional>-|s)?include\s+(?P<files>[^#]*)`)

	// "export GO ?= go"
	makeSetting = pattern.New(`^ *(?:export +|override +)*(?P<name>[\w.-]+)\s*(?P<operator>[:?+!]*)=\s*(?P<value>[^#]*)`)

	// "ifeq ($(CI),true)", "export define HELP"
	makeDirective = pattern.New(`^\s*(?:export +|override +)*(?P<word>define|endef|ifn?eq|ifn?def|endif)(?:[\s(#]|$)`)

	// "$(GO)" or "${GO}"
	makeUse = pattern.New(`\$[({][\w.-]+[)}]`)

	// "$(wildcard mk/*.mk)"
	makeWildcard = pattern.New(`\$\((?:wildcard|sort) +(?P<patterns>[^$()]*)\)`)

	// A line that may write rules, such as "$(foreach dir,$(DIRS),$(eval $(call RULE,$(dir))))"
	makeGenerates = pattern.New(`^ *\$[({](?:call|foreach|if|[\w.-]+[)}]\s*$)|^[^#]*\$[({]eval\s`)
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
		m, _ := makeDirective.Find(line)
		switch directive := m.Group("word"); {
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
	if makeGenerates.Matches(line) {
		r.cannotRead("make's functions may write more rules")
	}
	if m, ok := makeSetting.Find(line); ok {
		r.set(m.Group("name"), m.Group("operator"), printable.OneLine(m.Group("value")))
	} else if m, ok := makeInclude.Find(line); ok {
		r.include(m.Group("files"), m.Group("optional") != "")
	} else if m, ok := makeHead.Find(maskReferences(line)); ok {
		r.addRules(strings.Fields(m.Group("targets")), strings.Fields(m.Group("needs")))
		r.addCommand(m.Group("command"))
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
	for makeWildcard.Matches(list) {
		list = makeWildcard().ReplaceAllString(list, "${patterns}")
		optional = true
	}
	for wanted := range strings.FieldsSeq(maskReferences(list)) {
		files := r.resolver.glob(wanted)
		switch {
		case strings.Contains(wanted, "$"):
			r.cannotRead("make works out which files to include")
		case len(files) > 0:
		case optional && !path.IsAbs(wanted):
			r.absent = append(r.absent, wanted)
		default:
			r.cannotRead("the included " + wanted + " is not among the repository's files")
		}
		for _, file := range files {
			if !slices.Contains(r.out.files, file) {
				r.read(file)
			}
		}
	}
}

// glob returns the files that match a pattern, which starts at the log's root.
func (r *Resolver) glob(wanted string) (files []string) {
	wanted = r.log.Path(wanted)
	fixed := wanted
	if i := strings.IndexAny(wanted, "*?["); i >= 0 {
		fixed = wanted[:i]
	}
	for _, name := range tree.Below(r.src.Files, path.Dir(fixed)) {
		if ok, _ := path.Match(wanted, name); ok { // a bad pattern matches nothing
			files = append(files, tree.Relative(r.log.Root, name))
		}
	}
	return files
}
