package lang

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// Rust is the entry of that language.
var Rust = register(Language{
	Name:         "Rust",
	Kind:         Program,
	extensions:   ".rs",
	syntax:       []form{slashes, nestedComment("/*", "*/"), character, {open: `"`, read: readRustString}},
	tests:        stems("test", "tests", "*_test", "*_tests"), // the usual files of "#[cfg(test)] mod tests;"
	testItems:    rustTests,
	declarations: usualDeclarations,
	packageDocs:  names{"mod.rs", "lib.rs"},
})

// readRustString reads a plain string, or a raw one such as r##"a "# b"##.
func readRustString(l *lexer) bool {
	q := quoting{close: `"`, multiline: true}
	hashes := trailing(l.before(), "#")
	switch lastWord(strings.TrimSuffix(l.before(), hashes)) {
	case "r", "br", "cr":
		q.raw = true
		q.close += hashes[:min(len(hashes), longestDelimiter)]
	}
	l.skip(`"`)
	l.contents(&q)
	return true
}

// rustTests finds the items that are compiled only for tests, each from its attribute on.
func rustTests(code string) source.Spans {
	var tests source.Spans
	for pos := 0; pos < len(code); pos++ {
		isInner := strings.HasPrefix(code[pos:], "#![") // it is about the module around it
		if !isInner && !strings.HasPrefix(code[pos:], "#[") {
			continue
		}
		start := pos
		open := pos + strings.IndexByte(code[pos:], '[') + 1
		pos = IndexOutsideBrackets(code, open, "")
		if !isTestAttribute(strings.Join(strings.Fields(code[open:pos]), "")) {
			continue
		}
		rest := min(pos+len("]"), len(code))
		if isInner {
			pos = IndexOutsideBrackets(code, rest, "")
		} else {
			pos = rustItemEnd(code, rest)
		}
		tests = append(tests, source.Span{Start: start, End: min(pos+1, len(code))})
	}
	return tests
}

var rustTestAttributes = strings.Fields("quickcheck rstest test test_case wasm_bindgen_test")

// isTestAttribute takes what is between the brackets, without spaces: "test", "tokio::test" or "cfg(all(test,unix))".
func isTestAttribute(attribute string) bool {
	name, arguments, _ := strings.Cut(attribute, "(")
	if name != "cfg" {
		return slices.Contains(rustTestAttributes, name[strings.LastIndex(name, ":")+1:])
	}
	conditions := strings.TrimPrefix(arguments, "all(") // any(test, unix) and not(test) are built into the program
	for pos := 0; pos < len(conditions); pos++ {
		end := IndexOutsideBrackets(conditions, pos, ",")
		if conditions[pos:end] == "test" {
			return true
		}
		pos = end
	}
	return false
}

var rustItemKeywords = strings.Fields("const enum fn impl let static struct trait type union")

// rustItemEnd returns the offset of the last byte of the item, field or statement that starts at pos.
func rustItemEnd(code string, pos int) int {
	end := IndexOutsideBrackets(code, pos, ",;{")
	isItem := slices.ContainsFunc(strings.Fields(code[pos:end]), func(field string) bool {
		return slices.Contains(rustItemKeywords, firstWord(field))
	})
	if isItem { // the comma of "impl<K, V>" ends nothing
		end = IndexOutsideBrackets(code, end, ";{")
	}
	if strings.HasPrefix(code[end:], "{") {
		return IndexOutsideBrackets(code, end+1, "")
	}
	return end
}
