package verify

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/progress"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/constraint/gosource"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// checkUse returns where some Go files use one of a line's things.
func (g *goCode) checkUse(r *Result, thing int, name constraint.Name) []sighting {
	defer progress.Begin(g.ctx, readingTypes)()
	if g.OwnsLogs {
		g.checkExists(r, name)
	}
	if g.onlyLine(r.Constraint) {
		return nil
	}
	files := g.mayUse(r.Constraint, name)
	found := g.usesOf(r, thing, name, files)
	if r.explains && len(found) == 0 {
		for _, file := range files {
			if f, err := g.openSource(file); err == nil { // the search has said why not
				f.noteSpelling(r, path.Base(name.Text))
			}
		}
	}
	return found
}

func (g *goCode) checkExists(r *Result, name constraint.Name) {
	if program := g.programOf(r, name); program != nil {
		lookup := func(q *inquiry) { q.lookup(name) }
		g.inquire(r, program, lookup, program.Glance(program.Build, name.Package), program.Slice(program.Build))
	}
}

// A hunt looks for the uses of one name. Only the declarations that spell it, or an alias, are given types.
type hunt struct {
	*goCode
	line  *constraint.Constraint
	thing int
	name  constraint.Name

	aliases map[string]bool // other words that may mean it
	found   []sighting
	doubts  *Result // what kept it from seeing everything
}

func (g *goCode) usesOf(r *Result, thing int, name constraint.Name, files []string) []sighting {
	c := r.Constraint
	h := &hunt{goCode: g, line: c, thing: thing, name: name, doubts: &Result{Constraint: c}}
	byModule := map[string][]string{}
	for _, file := range files {
		if !h.searchGiven(file) {
			module := g.set.Modules().Holding(path.Dir(file))
			byModule[module] = append(byModule[module], file)
		}
	}
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		h.searchModule(module, byModule[module])
	}
	if c.Bans() || c.Each || !h.foundInEachPlace() {
		r.Gaps = append(r.Gaps, h.doubts.Gaps...)
	}
	return h.found
}

func (h *hunt) foundInEachPlace() bool {
	lacksIt := func(place constraint.Place) bool {
		isHere := func(use sighting) bool { return h.line.AppliesIn(place, h.path(h.line, use.pos.Filename)) }
		return !slices.ContainsFunc(h.found, isHere)
	}
	return !slices.ContainsFunc(h.line.Places(), lacksIt)
}

func (h *hunt) skips(file string) bool {
	text := h.snap.Text(file)
	return text != nil && text.Role.Has(tree.Generated) && h.line.SkipsGenerated(file)
}

// searchGiven searches a file by the pass's own types, and reports whether those were enough.
func (h *hunt) searchGiven(file string) bool {
	if h.given[file] == nil {
		return false
	}
	var refs []reference
	for _, decl := range h.given[file].Decls {
		refs = append(refs, referencesIn(decl, h.Package.Info)...)
	}
	isOpen := func(ref reference) bool { return ref.id.Name == h.name.Ident() && !ref.isSettled() }
	if slices.ContainsFunc(refs, isOpen) {
		return false
	}
	if !h.skips(file) {
		h.sight(h.Package.Fset, refs)
	}
	return true
}

// searchModule searches some files from source, each in a build that has it.
func (h *hunt) searchModule(module string, names []string) {
	program := h.program(h.doubts, module)
	if program == nil {
		return
	}
	h.aliases = h.findAliases(program, names)
	var builds []gosource.Build
	suspects := map[gosource.Build]gosource.Code{}
	for _, name := range names {
		if !h.isMentionedIn(name) || h.skips(name) {
			continue
		}
		f := program.File(name)
		if err := f.Syntax().Err; err != nil {
			h.doubts.gapf("%s may use %s, but %s", name, h.name, h.notCompiling(err))
		}
		isClear := func(decl ast.Decl) bool { return len(h.suspectsIn(f, decl, nil)) == 0 }
		if decls := slices.DeleteFunc(slices.Clone(f.Syntax().Parts), isClear); len(decls) > 0 {
			build := program.BuildWith(f)
			if suspects[build] == nil {
				builds, suspects[build] = append(builds, build), gosource.Code{}
			}
			suspects[build][f] = decls
		}
	}

	for _, build := range builds {
		code := suspects[build]
		if h.name.Member == "" { // a member could be hidden by one that a glance does not see
			code = h.settle(program.Glance(build, h.name.Package), code)
		}
		h.settle(program.Slice(build), code)
	}
}

// findAliases returns the other words by which some files may know the name, if it is a type's.
func (h *hunt) findAliases(program *gosource.Program, names []string) map[string]bool {
	if !isTypeIn(program, h.name) {
		return nil
	}
	var files []*gosource.File
	for _, name := range names {
		files = append(files, program.File(name))
	}
	// Only the repository's own packages can have an alias of one of its types.
	mayHaveOne := func(importPath string) bool { return h.name.Dir == "" || h.set.Modules().Dir(importPath, ".") != "" }
	return program.Aliases(files, mayHaveOne)
}

func isTypeIn(program *gosource.Program, name constraint.Name) bool {
	return name.Member == "" && name.Package != builtin && program.Import(name.Package, program.Build).HasType(name.Object)
}

func (h *hunt) isMentionedIn(file string) bool {
	text, err := h.snap.Source().Read(file, disk.MaxSource)
	if err != nil {
		h.unreadable(h.doubts, file, err)
		return false
	}
	for alias := range h.aliases {
		if strings.Contains(text.Text, alias) {
			return true
		}
	}
	return strings.Contains(text.Text, h.name.Ident())
}

// suspectsIn returns the identifiers of a declaration that are spelt like the name, and stand where they could mean it.
func (h *hunt) suspectsIn(f *gosource.File, decl ast.Decl, info *types.Info) []reference {
	isImported, isInScope := false, h.name.Package == builtin
	for _, spec := range f.Syntax().Imports {
		if gosource.ImportPath(spec) == h.name.Package {
			isImported = true
			isInScope = isInScope || (spec.Name != nil && spec.Name.Name == ".")
		}
	}
	isSuspect := func(ref reference) bool {
		switch {
		case h.aliases[ref.id.Name]:
			return true
		case ref.id.Name != h.name.Ident():
			return false
		case h.name.Member != "":
			return true
		case ref.selector != nil:
			_, followsWord := ref.selector.X.(*ast.Ident)
			return isImported && followsWord
		}
		return isInScope || f.IsIn(h.name.Package)
	}
	return slices.DeleteFunc(referencesIn(decl, info), func(ref reference) bool { return !isSuspect(ref) })
}

// settle gives some declarations their types, and sights the uses in them.
// It returns those for which a glance was not enough.
func (h *hunt) settle(slice *gosource.Slice, code gosource.Code) gosource.Code {
	open := gosource.Code{}
	slice.AddCode(code)
	for _, f := range code.Files() {
		info := slice.Check(slice.PackageOf(f)).Info
		for _, decl := range code[f] {
			suspects := h.suspectsIn(f, decl, info)
			i := slices.IndexFunc(suspects, h.isInDoubt)
			if i >= 0 && slice.IsGlance() {
				open[f] = append(open[f], decl)
				continue
			}
			h.sight(slice.Fset(), referencesIn(decl, info))
			if i >= 0 {
				h.doubt(slice.Only(f, decl), h.position(slice.Fset(), suspects[i].id.Pos()))
			}
		}
	}
	return open
}

// isInDoubt reports whether a suspect could be neither cleared nor convicted.
func (h *hunt) isInDoubt(ref reference) bool {
	isOfAnotherPackage := ref.qualifier() != nil && !h.aliases[ref.id.Name] // even of one that was not found
	return !ref.isSettled() && !ref.is(h.name) && !isOfAnotherPackage
}

// doubt notes an identifier that has no type, given a slice of its declaration alone.
// If nothing is wrong with that, its type comes from C.
func (h *hunt) doubt(slice *gosource.Slice, pos token.Position) {
	if fault := slice.Fault(); fault != nil {
		h.doubts.gapf("%s may use %s, but %s", pos.Filename, h.name, h.notCompiling(fault))
	} else if slice.Has(h.name.Package, h.name.Object) {
		const remedy = "give that value a variable with a Go type"
		h.doubts.gapf("%s:%d may use %s, through a value that comes from C; %s", pos.Filename, pos.Line, h.name, remedy)
	}
}

// sight records those of some identifiers that mean the name.
func (h *hunt) sight(fset *token.FileSet, refs []reference) {
	for _, ref := range refs {
		if !ref.is(h.name) {
			continue
		}
		start := ref.id.Pos()
		if ref.qualifier() != nil {
			start = ref.selector.Pos()
		}
		pos, end := h.position(fset, start), h.position(fset, ref.id.End())
		h.found = append(h.found, sighting{thing: h.thing, pos: pos, end: end, what: "this uses " + h.name.Text})
	}
}
