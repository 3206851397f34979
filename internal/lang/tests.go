package lang

import (
	"path"
	"strings"
)

// A testConvention tells a test by its folder and by its name without the extension.
type testConvention func(dir, stem string) bool

// IsTest reports whether the language's own convention makes a test of the file at a slash path.
// Folders that hold tests in any language, such as "tests", are not its concern.
func (l *Language) IsTest(file string) bool {
	dir, name := path.Split(file)
	return l.tests(dir, strings.TrimSuffix(name, path.Ext(name)))
}

// usualTests serves a language that has no convention of its own.
var usualTests = stems("test_*", "*_test", "*_tests", "*.test")

// stems returns the convention that goes by a file's name alone.
func stems(list ...string) testConvention {
	return func(_, stem string) bool { return names(list).match(stem) }
}
