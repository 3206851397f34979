package manifest

// This file reads setup.py, which is a program. It follows literals and the variables that hold them.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// setupOptions are those of setuptools that list requirements, each with what its entries are like.
var setupOptions = map[string]Dependency{
	"install_requires": {},
	"extras_require":   {},
	"tests_require":    {Dev: true},
	"setup_requires":   {Dev: true, Indirect: true},
}

var (
	// As an argument, as a key of a dictionary, or as a subscript.
	setupOption = lazy.Regexp(`\b(install_requires|extras_require|tests_require|setup_requires)` +
		`(?:\s*=|["']\s*:|["']\]\s*\+?=)`)
	describesPackage  = lazy.Regexp(`setuptools|distutils|skbuild|_require`)
	setupName         = lazy.Regexp(`\bsetup\((?:[^()]*?,)??\s*name\s*=\s*["']([\w.-]+)["']`)
	unpackedOptions   = lazy.Regexp(`\bsetup\((?:[^()]*,)?\s*\*\*`)
	pythonVariable    = lazy.Regexp(`^([A-Za-z_]\w*)(?:\[[^\]]*\])?$`)
	pythonString      = lazy.Regexp(`^[ru]?["']+ *["']+$`) // whose text is blank
	pythonLoop        = lazy.Regexp(`\bfor\b`)
	quotedRequirement = lazy.Regexp(`["']([\w./-]+\.(?:txt|in))["']`)
)

// A setupScript is a setup.py that is being read.
type setupScript struct {
	*requirementsReader
	file     *source.File
	code     string // with comments and the text of strings blank
	text     string // with comments blank
	followed map[variable]bool
	named    []string // the requirements files that it names anywhere
}

type variable struct {
	name  string
	isDev bool
}

func readSetupScript(r *Repo, f *source.File, m *Manifest) error {
	if !describesPackage().MatchString(f.Text) {
		return nil // any module may be called setup
	}
	src := lang.Python.Read(f.Text)
	s := &setupScript{
		requirementsReader: newRequirementsReader(r, m),
		file:               f,
		code:               src.Code(),
		text:               src.WithoutComments(),
		followed:           map[variable]bool{},
	}
	s.named = s.filesNamedIn(s.text)
	if name := setupName().FindStringSubmatch(s.text); name != nil {
		m.Name = name[1]
	}
	options := setupOption().FindAllStringSubmatchIndex(s.text, -1)
	var value source.Span
	for _, at := range options {
		if at[0] >= value.End { // or else it is a part of the last value
			value = s.expressionAt(at[1])
			s.addValue(value, setupOptions[s.text[at[2]:at[3]]], 0)
		}
	}
	if at := unpackedOptions().FindStringIndex(s.code); at != nil && options == nil {
		m.Computed = append(m.Computed, Dependency{Pos: f.Pos(at[0])})
	}
	if offset, isOpen := src.Unclosed(); isOpen {
		m.Computed = append(m.Computed, Dependency{Pos: f.Pos(offset)})
	}
	return nil
}

// addValue adds the requirements that an expression stands for.
func (s *setupScript) addValue(value source.Span, like Dependency, depth int) {
	const deepest = 20
	for _, term := range s.split(value, "+") {
		code := s.code[term.Start:term.End]
		inner := source.Span{Start: term.Start + 1, End: term.End - 1}
		isBracketed := len(code) > 1 && strings.ContainsAny(code[:1], "([{") && s.find(inner, "") == inner.End
		isRead := true
		switch name := pythonVariable().FindStringSubmatch(code); {
		case code == "None":
		case depth > deepest:
			isRead = false
		case pythonString().MatchString(code):
			isRead = s.addString(term, like)
		case name != nil:
			isRead = s.addVariable(name[1], like, depth+1)
		case isBracketed && !pythonLoop().MatchString(code):
			s.addItems(inner, like, depth+1)
		default:
			isRead = false
		}
		if !isRead {
			s.addComputed(term, like)
		}
	}
}

func (s *setupScript) addString(literal source.Span, like Dependency) (isRead bool) {
	code := s.code[literal.Start:literal.End]
	start := literal.End - len(strings.TrimLeft(code, `ru"'`))
	end := literal.Start + len(strings.TrimRight(code, `"'`))
	return s.addLines(s.file, source.Span{Start: start, End: max(start, end)}, like) == nil
}

// addItems adds those of a list, or the extras of a dictionary.
func (s *setupScript) addItems(items source.Span, like Dependency, depth int) {
	for _, item := range s.split(items, ",") {
		like := like
		if pair := s.split(item, ":"); len(pair) == 2 {
			like.Dev = like.Dev || isForDevelopment(s.text[pair[0].Start:pair[0].End])
			item = pair[1]
		}
		item.Start = item.End - len(strings.TrimLeft(s.code[item.Start:item.End], "*"))
		s.addValue(item, like, depth)
	}
}

// addVariable adds all that a variable is ever given, under any condition. It reports false if that is nothing.
func (s *setupScript) addVariable(name string, like Dependency, depth int) bool {
	const mostVariables = 200 // each costs a pass over the file
	key := variable{name: name, isDev: like.Dev}
	if s.followed[key] || len(s.followed) == mostVariables {
		return s.followed[key]
	}
	s.followed[key] = true
	assignment := regexp.MustCompile(`(?m)(?:^|:)[ \t]*` + name + `(\[[^\]\n]*\])?` +
		`(?:(?::[^=\n]+)? *[+|]?=|\.(?:append|extend|update|add)\(|\.insert\([^,]*,)`)
	isAssigned := false
	statementEnd := 0
	for _, at := range assignment.FindAllStringSubmatchIndex(s.code, -1) {
		value := s.expressionAt(max(at[1], statementEnd))
		statementEnd = value.End
		if strings.TrimSpace(s.code[value.Start:value.End]) == name {
			continue // install_requires=install_requires
		}
		like := like
		if hasKey := at[2] >= 0; hasKey && isForDevelopment(s.text[at[2]:at[3]]) {
			like.Dev = true
		}
		s.addValue(value, like, depth)
		isAssigned = true
	}
	return isAssigned
}

// addComputed takes an expression to read the requirements files that it names, or else those that the script names.
// If there are none, what it gives is not known.
func (s *setupScript) addComputed(value source.Span, like Dependency) {
	like.Pos = s.file.Pos(value.Start)
	files := s.filesNamedIn(s.text[value.Start:value.End])
	if files == nil {
		files = slices.DeleteFunc(slices.Clone(s.named), func(file string) bool {
			return isForDevelopment(path.Base(file)) && !like.Dev
		})
	}
	isUnreadable := func(file string) bool { return s.include(file, like) != nil }
	if len(files) == 0 || slices.ContainsFunc(files, isUnreadable) {
		s.manifest.Computed = append(s.manifest.Computed, like)
	}
}

func (s *setupScript) filesNamedIn(text string) []string {
	var files []string
	for _, quoted := range quotedRequirement().FindAllStringSubmatch(text, -1) {
		for _, folder := range []string{".", "requirements"} {
			if file := beside(s.file.Path, path.Join(folder, quoted[1])); isRequirements(file) && s.has(file) {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// expressionAt returns the value of an argument or of an assignment.
func (s *setupScript) expressionAt(start int) source.Span {
	start = len(s.code) - len(strings.TrimLeft(s.code[start:], " \t\n\\"))
	return source.Span{Start: start, End: s.find(source.Span{Start: start, End: len(s.code)}, ",\n")}
}

// split cuts code at a mark that is in no brackets, and trims the parts.
func (s *setupScript) split(span source.Span, mark string) []source.Span {
	const space = " \t\n\\"
	var parts []source.Span
	for span.Start < span.End {
		end := s.find(span, mark)
		part := strings.TrimLeft(s.code[span.Start:end], space)
		if start := end - len(part); part != "" {
			parts = append(parts, source.Span{Start: start, End: start + len(strings.TrimRight(part, space))})
		}
		span.Start = end + 1
	}
	return parts
}

// find returns the offset of the first of some marks that is in no brackets, or of the bracket that ends the span.
func (s *setupScript) find(span source.Span, marks string) int {
	return lang.IndexOutsideBrackets(s.code[:span.End], span.Start, marks)
}
