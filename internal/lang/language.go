// Package lang is the table of languages: for each, its extensions, comments,
// strings, tests and declarations. One lexer reads them all.
//
// To add a language, add a file that calls register, as kotlin.go does. It
// picks its syntax from comments.go and strings.go, or brings forms of its own.
package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// A Kind is what a language's files are for.
type Kind int

// The kinds.
const (
	Unknown  Kind = iota
	Program       // source code
	Settings      // settings, styles and templates, which people write and which may use the code's names
	Data          // which tools write as often as people do
)

// A Language is one entry of the table.
type Language struct {
	Name string
	Kind Kind

	extensions   string // in lower case, with spaces between
	interpreters string // that a "#!" line may name, without a version
	syntax       []form // its comments and strings; the first comment is the usual one
	tests        testConvention
	testItems    func(code string) source.Spans // finds the tests that stand beside the code
	declarations []pattern
	packageDocs  names // the files whose header may describe their whole package

	// Worked out from the syntax.
	forms   []form    // the longest opener first
	mayOpen [256]bool // the openers' first bytes
}

var (
	byExtension   = map[string]*Language{}
	byInterpreter = map[string]*Language{}
)

// register adds a language to the table.
func register(l Language) *Language {
	for extension := range strings.FieldsSeq(l.extensions) {
		if other := byExtension[extension]; other != nil {
			panic("lang: " + extension + " belongs to both " + other.Name + " and " + l.Name)
		}
		byExtension[extension] = &l
	}
	for interpreter := range strings.FieldsSeq(l.interpreters) {
		byInterpreter[interpreter] = &l
	}
	if l.tests == nil {
		l.tests = usualTests
	}
	l.forms = slices.Clone(l.syntax)
	slices.SortStableFunc(l.forms, func(a, b form) int { return len(b.open) - len(a.open) })
	for _, f := range l.forms {
		l.mayOpen[f.open[0]] = true
	}
	return &l
}

// Of returns the language of the file at a slash path. If the table lacks it, its kind is [Unknown].
func Of(file string) *Language {
	if l, known := byExtension[strings.ToLower(path.Ext(file))]; known {
		return l
	}
	return unknown
}

// unknown has the commonest conventions. They suit a Makefile, and a glob such as "*.spec.{js,ts}".
var unknown = register(Language{
	Name:   "unknown",
	syntax: append([]form{looseDouble, looseSingle}, commonComments...),
	tests:  stems("test_*", "*_test", "*_tests", "*.test", "*.spec", "*_spec", "*Test", "*Tests"),
})

var commonComments = []form{lineComment("#"), slashesOutsideURL, markupComment}

// MayDocumentPackage reports whether the language keeps a package's doc comment in such a file.
func (l *Language) MayDocumentPackage(file string) bool {
	return l.packageDocs.match(path.Base(file)) && !l.IsTest(file)
}

// names is a list of names. A * at the start or the end of one stands for any text.
type names []string

func (list names) match(name string) bool {
	return slices.ContainsFunc(list, func(want string) bool {
		if suffix, ok := strings.CutPrefix(want, "*"); ok {
			return strings.HasSuffix(name, suffix)
		}
		if prefix, ok := strings.CutSuffix(want, "*"); ok {
			return strings.HasPrefix(name, prefix)
		}
		return name == want
	})
}
