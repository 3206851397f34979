// Package usage finds where source code uses a name. It goes by how the code
// is spelt and by the file's own imports, and knows no types.
package usage

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/parallel"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// A Name is what is looked for.
type Name struct {
	words   []string
	isPath  bool // it is written with "::" alone
	isMacro bool
	home    func(path string) bool // if set, it counts only as imported from a file or folder that passes

	isAttribute bool // it counts only in square brackets
	isImported  bool // it counts only by way of an import
	isGlobal    bool // it counts only where it is no member, and not the file's own
	isOfModule  bool // the line says which module it starts at
}

// NewName prepares a chain of a line. For one that starts at a path, home says what lies there.
func NewName(c constraint.Chain, home func(path string) bool) Name {
	n := Name{words: c.Words, isMacro: strings.HasSuffix(c.Text, "!")}
	switch {
	case c.From.Local:
		n.home = home
	case c.From.Text != "":
		n.words = slices.Concat(moduleWords(c.From.Path), c.Words)
		n.isOfModule = true
	default:
		n.isPath = strings.Contains(c.Text, "::") && !strings.Contains(c.Text, ".")
	}
	return n
}

// Word returns what a file must spell somewhere, if it is to use the name.
func (n Name) Word() string { return cmp.Or(strings.TrimSuffix(n.last(), attributeEnding), n.last()) }

func (n Name) last() string { return n.words[len(n.words)-1] }

// attributeEnding may be left off in C#: [Obsolete] is ObsoleteAttribute.
const attributeEnding = "Attribute"

// spellings returns the ways in which the file may write a name.
func (f *File) spellings(n Name) []Name {
	other := n
	other.words = slices.Clone(n.words)
	switch first := n.words[0]; {
	case f.family == find.CSharp && n.Word() == n.last():
		other.words[len(n.words)-1] += attributeEnding
	case f.family == find.CSharp:
		other.words[len(n.words)-1], other.isAttribute = n.Word(), true
	case f.family == find.Script && len(n.words) > 1 && slices.Contains(globalObjects, first) && n.home == nil:
		other.words, other.isGlobal = other.words[1:], true // window.fetch is fetch
	case f.family == find.Script && len(n.words) > 1 && strings.ToLower(first) != first:
		other.words[0], other.isImported = strings.ToLower(first), true // React.useEffect is react's
	default:
		return []Name{n}
	}
	return []Name{n, other}
}

// isInBrackets reports whether a chain stands where an attribute does: [Here] or [A, Here("b")].
func (f *File) isInBrackets(c chain) bool {
	const reach = 200
	start := c.spans[0].Start
	before := strings.TrimRight(f.code[max(0, start-reach):start], space)
	isOpen := strings.LastIndex(before, "[") > strings.LastIndex(before, "]")
	return isOpen && strings.ContainsAny(before[len(before)-1:], "[,:")
}

// A File is the chains in some source code, and what its imports make of them.
type File struct {
	path   string
	family find.Family
	source *lang.Source
	code   string // with comments, strings and imports blank
	graph  *imports.Graph

	chains   []chain
	imports  []find.Import
	bound    map[string][]meaning // by the word that the file has for it
	open     []meaning
	passedOn []meaning         // the modules of a script's "export … from", in order
	called   map[int][]meaning // by the end of the call that imports it

	parameters func() map[string][]parameter // by name
	declared   parallel.Memo[string, bool]
}

// Read prepares a source file.
func Read(graph *imports.Graph, text *source.File, src *lang.Source) *File {
	found := find.ImportsIn(text.Path, text.Text, src)
	f := &File{
		path:    text.Path,
		family:  find.FamilyFor(src.Language()),
		source:  src,
		graph:   graph,
		imports: found.Imports,
		bound:   map[string][]meaning{},
		called:  map[int][]meaning{},
	}
	f.learn(found)

	code := []byte(src.Code())
	blank := 0 // one statement may have many imports
	for _, imp := range found.Imports {
		mayPassOn := f.family == find.Script && imp.Binds == nil // export { a } from "b"
		if imp.Inline || mayPassOn || imp.Statement.End <= blank {
			continue
		}
		start := imp.Statement.Start
		for start < imp.Statement.End && find.IsWord(code[start]) { // its first word stays, as "require" must
			start++
		}
		blank = imp.Statement.End
		copy(code[start:blank], strings.Repeat(";", blank-start))
	}
	parts := source.Spans{{End: len(code)}}
	if language := src.Language(); language == lang.Vue || language == lang.Svelte || language == lang.Astro {
		parts = src.Scripts()
	}
	if f.family == find.Script {
		spellWithDots(code, text.Text)
	}
	f.code = string(code)
	f.parameters = sync.OnceValue(f.findParameters)
	for _, part := range parts {
		f.chains = append(f.chains, f.chainsIn(part)...)
	}
	return f
}

// Uses returns where the file uses a name.
func (f *File) Uses(n Name) []source.Span {
	isStandard := f.isOfPythonsLibrary(n)
	var spans []source.Span
	for _, n := range f.spellings(n) {
		for _, c := range f.chains {
			if span, ok := f.match(n, c, isStandard); ok && (!n.isAttribute || f.isInBrackets(c)) {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// Imports returns where the file imports a name, as one does that only passes it on.
func (f *File) Imports(n Name) []source.Span {
	isStandard := f.isOfPythonsLibrary(n)
	var spans []source.Span
	for _, imp := range f.imports {
		gives := func(binding find.Binding) bool {
			_, ok := f.match(n, chain{words: []string{binding.Local}, spans: []source.Span{imp.Span}, path: 1}, isStandard)
			return ok
		}
		opened := wordsOf(imp.Name) // using static System.Console
		opensIt := imp.Wildcard && len(opened) >= len(n.words) && n.standsAt(opened, len(opened)-len(n.words))
		if slices.ContainsFunc(imp.Binds, gives) || (opensIt && f.family.ImportsTypes() && len(n.words) > 1) {
			spans = append(spans, imp.Span)
		}
	}
	return spans
}

// Resembling returns the first chain that has a name's last word as a member.
func (f *File) Resembling(n Name) (source.Span, bool) {
	for _, c := range f.chains {
		if i := slices.Index(c.words, n.last()); i > 0 || (i == 0 && c.isMember) {
			return source.Span{Start: c.spans[0].Start, End: c.spans[i].End}, true
		}
	}
	return source.Span{}, false
}

// isOfPythonsLibrary tells time.sleep, which a project's own module called time does not have.
func (f *File) isOfPythonsLibrary(n Name) bool {
	if f.family != find.Python || len(n.words) == 1 || n.home != nil {
		return false
	}
	isStandard := func(t resolve.Target) bool { return t.Origin == resolve.Standard }
	return slices.ContainsFunc(f.graph.Resolve(f.path, find.Import{Name: n.words[0]}), isStandard)
}

// match returns the part of a chain that is the name.
func (f *File) match(n Name, c chain, isStandard bool) (source.Span, bool) {
	if n.isPath && f.family == find.Rust { // fs.read() is the method of some variable
		c.isMacro = c.isMacro && c.path == len(c.words)
		c.words = c.words[:c.path]
	}
	mayBeAlias := f.bound[c.words[0]] != nil
	if (n.isMacro && !c.isMacro) || (!mayBeAlias && !slices.Contains(c.words, n.last())) {
		return source.Span{}, false
	}
	spanAt := func(i int) (source.Span, bool) {
		return source.Span{Start: c.spans[max(0, i)].Start, End: c.spans[max(0, i+len(n.words)-1)].End}, true
	}

	if n.isGlobal {
		i := f.globalIn(c)
		if i < 0 || !n.standsAt(c.words, i) {
			return source.Span{}, false
		}
		return source.Span{Start: c.spans[0].Start, End: c.spans[i+len(n.words)-1].End}, true
	}

	var readings []reading
	if len(n.words) > 1 || !f.startsAtParameter(c) {
		readings = f.readings(c)
	}
	for _, r := range readings {
		for i := range r.words {
			if n.standsAt(r.words, i) && f.counts(n, r, i) && (!isStandard || r.words[0] == n.words[0]) {
				return spanAt(i - r.shift)
			}
		}
	}
	for i := range c.words {
		switch {
		case n.isImported || !n.standsAt(c.words, i):
		case n.home != nil: // by default, a script may import it under its own name
			if i == 0 && mayBeAlias && slices.ContainsFunc(readings, func(r reading) bool { return f.isFromHome(n, r) }) {
				return spanAt(i)
			}
		case isStandard && (mayBeAlias || i > 0):
		case len(n.words) == 1 && i == 0 && f.startsAtParameter(c):
		case len(n.words) == 1 || f.mayStartAt(n, c, i):
			return spanAt(i)
		}
	}
	return source.Span{}, false
}

func (n Name) standsAt(words []string, i int) bool {
	end := i + len(n.words)
	return end <= len(words) && slices.Equal(words[i:end], n.words) && (!n.isMacro || end == len(words))
}

// counts reports whether a name that stands at some word of a reading is used there.
func (f *File) counts(n Name, r reading, i int) bool {
	reachesCode := i+len(n.words) > r.shift
	switch {
	case r.isOpen && !reachesCode:
		return false
	case n.home != nil:
		return reachesCode && f.isFromHome(n, r)
	case len(n.words) == 1: // a folder on the way to what is imported is not used
		return i == 0 || i == r.shift
	}
	return i <= r.shift
}

func (f *File) isFromHome(n Name, r reading) bool {
	if r.from == nil {
		return false
	}
	isPlainImport := f.family == find.Python && r.from.Member == "" && !r.from.Wildcard
	if module := wordsOf(r.from.Name); isPlainImport && !slices.Equal(module, r.words[:min(len(module), len(r.words))]) {
		return false // "import shop.db" gives the file shop, and so shop.web too
	}
	isHome := func(t resolve.Target) bool { return t.Path != "" && n.home(t.Path) }
	return slices.ContainsFunc(f.graph.Resolve(f.path, *r.from), isHome)
}
