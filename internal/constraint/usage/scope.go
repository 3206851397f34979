package usage

// This file works out what the first word of a chain may stand for.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
)

// A meaning is a qualified name that an import gives a word of the file, or that it opens with a wildcard.
type meaning struct {
	words []string
	from  *find.Import // nil for what the language opens in every file
}

// alwaysOpen holds what needs no import. For C#, those are the SDK's implicit usings.
var alwaysOpen = map[*lang.Language][]string{
	lang.Python: {"builtins"},
	lang.Java:   {"java.lang"},
	lang.Kotlin: {"java.lang", "kotlin", "kotlin.collections", "kotlin.io", "kotlin.text"},
	lang.CSharp: {
		"System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http",
		"System.Threading", "System.Threading.Tasks",
	},
}

// learn notes the names that the file's imports give it.
func (f *File) learn(found *find.File) {
	for _, name := range slices.Concat(alwaysOpen[f.source.Language()], found.Packages) {
		words := wordsOf(name)
		f.open = append(f.open, meaning{words: words})
		for end := 1; end < len(words) && f.family == find.CSharp; end++ { // a namespace sees into those around it
			f.open = append(f.open, meaning{words: words[:end]})
		}
	}
	for _, imp := range slices.Concat(found.Imports, f.graph.SharedWith(f.path)) {
		if imp.Inline {
			continue
		}
		if imp.Wildcard {
			f.open = append(f.open, f.meaningsOf(&imp, imp.Name)...)
		}
		for _, binding := range imp.Binds {
			f.bound[binding.Local] = append(f.bound[binding.Local], f.meaningsOf(&imp, binding.Target)...)
		}
		if f.family == find.Script && imp.Binds == nil {
			f.passedOn = append(f.passedOn, f.meaningsOf(&imp, imp.Name)...)
		}
		if f.family == find.Script || f.family == find.Python { // require("fs").readFile
			f.called[imp.Statement.End] = f.meaningsOf(&imp, imp.Name)
		}
	}
}

// meaningsOf returns the ways to write in full what an import gives.
func (f *File) meaningsOf(imp *find.Import, target string) []meaning {
	if f.family == find.Script {
		return scriptMeanings(imp, target)
	}
	written := wordsOf(target)
	meanings := []meaning{{words: written, from: imp}}
	if f.family == find.Rust { // "use std::fs" and then "use fs::read"
		for _, outer := range f.bound[written[0]] {
			meanings = append(meanings, meaning{words: slices.Concat(outer.words, written[1:]), from: imp})
		}
	}
	if !slices.Contains([]string{"", "crate", "self", "super"}, written[0]) {
		return meanings[:min(len(meanings), mostMeanings)]
	}
	for _, resolved := range f.graph.Resolve(f.path, *imp) {
		for _, name := range resolved.Names {
			module := wordsOf(name)
			rest := written[max(0, slices.Index(written, module[len(module)-1]))+1:]
			meanings = append(meanings, meaning{words: slices.Concat(module, rest), from: imp})
		}
	}
	return meanings[:min(len(meanings), mostMeanings)]
}

// mostMeanings keeps aliases of aliases from multiplying.
const mostMeanings = 8

// scriptMeanings takes what "lodash/fp" has for lodash's too.
func scriptMeanings(imp *find.Import, target string) []meaning {
	module := moduleWords(imp.Name)
	var members []string
	if rest := strings.TrimPrefix(target, imp.Name+"."); target != imp.Name {
		members = strings.Split(rest, ".")
	}
	meanings := []meaning{{words: slices.Concat(module, members), from: imp}}
	length := 1
	if strings.HasPrefix(imp.Name, "@") {
		length = 2
	}
	if len(module) > length && !strings.HasPrefix(imp.Name, ".") {
		meanings = append(meanings, meaning{words: slices.Concat(module[:length], members), from: imp})
	}
	return meanings
}

func moduleWords(module string) []string {
	return strings.Split(strings.TrimPrefix(module, "node:"), "/")
}

// wordsOf divides a qualified name. One of Python's that is relative starts with "".
func wordsOf(name string) []string {
	if relative := strings.TrimLeft(name, "."); relative != name {
		return append([]string{""}, strings.FieldsFunc(relative, func(r rune) bool { return r == '.' })...)
	}
	return strings.Split(strings.ReplaceAll(strings.TrimPrefix(name, "::"), "::", "."), ".")
}

// A reading is a chain with its start written out in full.
type reading struct {
	meaning
	shift  int  // how many more words it has than the chain
	isOpen bool // it is only what a wildcard may have brought
}

// readings returns what a chain may be short for.
func (f *File) readings(c chain) []reading {
	var readings []reading
	add := func(meanings []meaning, rest []string, isOpen bool) {
		for _, m := range meanings {
			if m.from != nil && m.from.InTest && !f.source.InTest(c.spans[0].Start) {
				continue
			}
			m.words = slices.Concat(m.words, rest)
			readings = append(readings, reading{meaning: m, shift: len(m.words) - len(c.words), isOpen: isOpen})
		}
	}
	if c.isMember {
		add(f.called[c.receiver], c.words, true)
		return readings
	}
	start := c.spans[0].Start
	i, _ := slices.BinarySearchFunc(f.passedOn, start, func(m meaning, at int) int { return m.from.Start - at })
	for ; i < len(f.passedOn) && f.passedOn[i].from.Statement.Start < start; i++ {
		add(f.passedOn[i:i+1], c.words, true)
	}
	add(f.bound[c.words[0]], c.words[1:], false)
	if readings == nil {
		add(f.open, c.words, true)
	}
	return readings
}
