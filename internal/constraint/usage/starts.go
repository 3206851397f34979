package usage

// This file says at which words of a chain a name may start.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/imports/find"
)

var (
	// globalObjects hold the globals of a script.
	globalObjects = strings.Fields("global globalThis self window")

	// holders are the words that may stand before any name of a file or of an object.
	holders = append(strings.Fields("cls this"), globalObjects...)

	// scriptGlobals are those whose members a line may name.
	scriptGlobals = strings.Fields(`
		Array Buffer Bun Date Deno Intl JSON Math Number Object Promise Reflect String Symbol URL
		console crypto document exports history import localStorage location module navigator performance process
		require sessionStorage`)

	// wordlikeLibraries are often banned, and so in no manifest, and have a name that a value may have too.
	wordlikeLibraries = strings.Fields("moment request requests")
)

// mayStartAt reports whether a name of several words may start at some word of a chain.
// That finds session.commit in db.session.commit, and keeps process.env apart from child.process.env.
func (f *File) mayStartAt(n Name, c chain, i int) bool {
	switch {
	case c.isMember:
	case i == 0 || (i == 1 && slices.Contains(holders, c.words[0])):
		return true
	case f.family.ImportsTypes() && startsInUpperCase(n.words[0]): // a package or a namespace stands before the type
		return true
	case !f.family.ImportsTypes() && i < c.path:
		return true
	}
	return f.isOfValue(n)
}

func startsInUpperCase(word string) bool { return unicode.IsUpper(rune(word[0])) }

// isOfValue reports whether a name starts at a value, which anything may hold, and not at a module or a global.
func (f *File) isOfValue(n Name) bool {
	first := n.words[0]
	switch {
	case n.isPath || n.isOfModule || slices.Contains(holders, first):
		return false
	case f.family.ImportsTypes():
		return !startsInUpperCase(first) && len(n.words) == 2 // a longer one starts at a package
	case f.family == find.Rust:
		return true
	case f.family == find.Script && slices.Contains(scriptGlobals, first):
		return false
	}
	isImported := slices.ContainsFunc(f.imports, func(imp find.Import) bool { return imp.Name == first })
	return !isImported && !slices.Contains(wordlikeLibraries, first) && !f.graph.IsLibrary(f.path, first)
}

// globalIn returns which word of a script's chain is a global, or -1.
func (f *File) globalIn(c chain) int {
	first := c.words[0]
	switch {
	case c.isMember:
		return -1
	case slices.Contains(globalObjects, first):
		return 1
	case f.bound[first] != nil || f.startsAtParameter(c) || f.declares(first):
		return -1
	}
	return 0
}

// declares reports whether a script has a variable, a function, a property or an attribute of some name, anywhere.
func (f *File) declares(word string) bool {
	return f.declared.Get(word, func() bool {
		name := `\b` + regexp.QuoteMeta(word) + `\b`
		return regexp.MustCompile(strings.Join([]string{
			`\b(?:class|const|function|let|var)\s+` + name,
			`\b(?:const|let|var)\s*[{\[][^;]*?` + name + `[^;()]*[}\]]\s*(?:[=:]|of\b)`, // const { open } = dialog
			`[(,]\s*[{\[][^;()]*` + name + `[^;()]*[}\]]\s*(?::|\)\s*(?:=>|\{))`,        // ({ open }) => …
			`\s` + name + `=[{"']`, // <Dialog open={…}>
		}, "|")).MatchString(f.code)
	})
}
