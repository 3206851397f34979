package verify

// This file finds the Go files that spell a name, so that only those need types.

import (
	"path"
	"slices"

	"github.com/adrvet/adrvet/internal/base/needles"
	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
)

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
