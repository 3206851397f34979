package verify

// This file lets the lines that apply to the same files share the work on them. Without it, a thousand
// lines for the whole repository would each go through every file.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/imports"
	"github.com/adrvet/adrvet/internal/imports/resolve"
	"github.com/adrvet/adrvet/records"
)

// A domain is what is known of the files that some lines apply to.
type domain struct {
	files     lazy.Value[[]string]
	samples   lazy.Value[[]string]
	importers lazy.Value[[]*importers]
	goText    lazy.Value[*goText]
}

// A domainKey is all of a line that decides which files it applies to. A file line also depends on what it names.
type domainKey struct {
	log        *records.Log
	verb       constraint.Verb
	kind       constraint.Kind
	in, except string

	each, withTests, withoutDev, needsTypes bool
}

func (v *verifier) domainOf(c *constraint.Constraint) *domain {
	key := domainKey{
		log:        c.Record.Log,
		verb:       c.Verb,
		kind:       c.Kind,
		in:         fmt.Sprintf("%q", c.In),
		except:     fmt.Sprintf("%q", c.Except),
		each:       c.Each,
		withTests:  c.WithTests,
		withoutDev: c.WithoutDev,
		needsTypes: c.NeedsTypes(),
	}
	return v.domains.Get(key, func() *domain { return &domain{} })
}

// filesOf returns the files that are checked against a line, sorted. The caller must not alter the list.
func (v *verifier) filesOf(c *constraint.Constraint) []string {
	return v.domainOf(c).files.Get(func() []string {
		leftToOthers := c.Verb == constraint.Forbid && c.NeedsTypes() && v.Elsewhere != nil
		var files []string
		for _, place := range c.Places() {
			for _, file := range place.Files(v.candidates(c)) {
				if c.Reads(file) && c.AppliesIn(place, v.path(c, file)) && (!leftToOthers || !v.Elsewhere(file)) {
					files = append(files, file)
				}
			}
		}
		return sorted(files)
	})
}

// sorted puts a list in order, without repeats.
func sorted(files []string) []string {
	slices.Sort(files)
	return slices.Compact(files)
}

// importers is the files that import one thing.
type importers struct {
	edge  *imports.Edge // one of their imports of it; nil if they could import anything
	files []string
}

// mayImport returns those of a line's files that may import one of its things themselves.
func (k *importCheck) mayImport() []string {
	var files []string
	for _, group := range k.domainOf(k.Constraint).importers.Get(k.groupImporters) {
		if group.edge == nil || k.isListed(group.edge) {
			files = append(files, group.files...)
		}
	}
	return sorted(files)
}

func (k *importCheck) groupImporters() []*importers {
	type target struct {
		family, path, names string
		origin              resolve.Origin
	}
	files := k.filesOf(k.Constraint)
	if k.graph.Load(k.ctx, files) != nil {
		return nil
	}
	anything := &importers{}
	groups := []*importers{anything}
	byTarget := map[target]*importers{}
	for _, file := range files {
		node := k.graph.Of(file)
		isOpen := func(e *imports.Edge) bool { return e.Wildcard || e.Origin == resolve.Unknown }
		if node.Fault != "" || slices.ContainsFunc(node.Edges, isOpen) {
			anything.files = append(anything.files, file)
			continue
		}
		for _, e := range node.Edges {
			key := target{family: string(e.Family), path: e.Path, names: strings.Join(e.Names, " "), origin: e.Origin}
			if byTarget[key] == nil {
				byTarget[key] = &importers{edge: e}
				groups = append(groups, byTarget[key])
			}
			byTarget[key].files = append(byTarget[key].files, file)
		}
	}
	return groups
}

// goText is what the Go files of a domain spell.
type goText struct {
	files      []string
	modules    []string
	spelling   map[string][]string // the files that hold the last word of each name that a line has
	unreadable []string
}

// mayUse returns those of a line's Go files that may use a name.
func (g *goCode) mayUse(c *constraint.Constraint, name constraint.Name) []string {
	if g.Package != nil { // a driver's types say more, and cost nothing
		return gofiles.Among(g.filesOf(c))
	}
	text := g.domainOf(c).goText.Get(func() *goText { return g.sweep(gofiles.Among(g.filesOf(c))) })
	mayHaveAlias := func(module string) bool {
		program := g.program(&Result{}, module) // the search says why there is none
		return program == nil || isTypeIn(program, name)
	}
	if slices.ContainsFunc(text.modules, mayHaveAlias) {
		return text.files
	}
	return sorted(slices.Concat(text.spelling[name.Ident()], text.unreadable))
}

func (g *goCode) sweep(files []string) *goText {
	found := make([][]string, len(files))
	faults := make([]error, len(files))
	g.eachFile(len(files), func(i int) {
		f, err := g.snap.Source().Read(files[i], disk.MaxSource)
		if faults[i] = err; err != nil {
			return
		}
		for word := range g.words.All(f.Text) {
			found[i] = append(found[i], word)
		}
	})

	text := &goText{files: files, spelling: map[string][]string{}}
	for i, file := range files {
		text.modules = append(text.modules, g.set.Modules().Holding(path.Dir(file)))
		if faults[i] != nil {
			text.unreadable = append(text.unreadable, file)
		}
		for _, word := range sorted(found[i]) {
			text.spelling[word] = append(text.spelling[word], file)
		}
	}
	text.modules = sorted(text.modules)
	return text
}

// wordsOf returns the last word of each Go name in some lines.
func wordsOf(results []*Result) *needles.Set {
	var words []string
	for _, r := range results {
		for _, name := range r.Constraint.Names {
			words = append(words, name.Ident())
		}
	}
	return needles.New(words)
}
