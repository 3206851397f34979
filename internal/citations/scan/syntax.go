package scan

import (
	"path"
	"strings"
	"sync"
)

// A syntax is enough of a language to tell comments from strings. Every
// language is taken to have one-line strings in single and double quotes.
type syntax struct {
	lineComments  []string     // what opens a comment to the end of the line
	blockComments []delimiters // comments that may span lines
	longStrings   []delimiters // strings that may span lines
	heredocs      bool         // <<END opens a string
	runes         bool         // ' quotes one character, or nothing
	docstrings    bool         // a long string that stands alone is a comment
	regexps       bool         // a slash may open a regular expression
	hashIsWord    bool         // # opens a comment only at the start of a word, so not in $# or a#b
	noBareURLs    bool         // "://" opens a comment, as in Go's "default:// note"
}

type delimiters struct {
	open, close string
	raw         bool // a backslash between them is plain text
	nests       bool // ${...} between them is code, which may hold strings of its own
}

// syntaxOf returns the syntax of a file, by its extension.
func syntaxOf(file string) *syntax {
	if s, known := syntaxes()[strings.ToLower(path.Ext(file))]; known {
		return s
	}
	return &unknownSyntax
}

// unknownSyntax has the commonest comments, and suits a Dockerfile or a Makefile.
var unknownSyntax = syntax{
	lineComments:  []string{"#", "//"},
	blockComments: []delimiters{{open: "<!--", close: "-->"}},
}

var syntaxes = sync.OnceValue(func() map[string]*syntax {
	var (
		slashes      = []string{"//"}
		hash         = []string{"#"}
		slashStar    = []delimiters{{open: "/*", close: "*/"}}
		tripleDouble = delimiters{open: `"""`, close: `"""`}
		tripleSingle = delimiters{open: "'''", close: "'''"}
		tripleQuotes = []delimiters{tripleDouble, tripleSingle}
	)
	byExtension := map[string]*syntax{}
	add := func(extensions string, s syntax) {
		for extension := range strings.FieldsSeq(extensions) {
			byExtension["."+extension] = &s
		}
	}

	add("go", syntax{
		lineComments:  slashes,
		blockComments: slashStar,
		longStrings:   []delimiters{{open: "`", close: "`", raw: true}},
		runes:         true,
		noBareURLs:    true,
	})
	add("rs", syntax{
		lineComments:  slashes,
		blockComments: slashStar,
		longStrings: []delimiters{
			{open: `r##"`, close: `"##`, raw: true},
			{open: `r#"`, close: `"#`, raw: true},
			{open: `r"`, close: `"`, raw: true},
			{open: `"`, close: `"`},
		},
		runes: true,
	})
	add("c h cc cpp cxx hpp m mm java kt kts scala cs swift zig", syntax{
		lineComments:  slashes,
		blockComments: slashStar,
		longStrings:   []delimiters{tripleDouble},
		runes:         true,
	})
	add("js jsx mjs cjs ts tsx mts cts", syntax{
		lineComments:  slashes,
		blockComments: slashStar,
		longStrings:   []delimiters{{open: "`", close: "`", nests: true}},
		regexps:       true,
	})
	add("dart groovy gradle proto sol css scss less jsonc json5", syntax{
		lineComments:  slashes,
		blockComments: slashStar,
		longStrings:   tripleQuotes,
	})
	add("html xml vue svelte astro", syntax{
		lineComments:  slashes,
		blockComments: []delimiters{{open: "<!--", close: "-->"}, {open: "/*", close: "*/"}},
	})
	add("php nix", syntax{lineComments: []string{"//", "#"}, blockComments: slashStar})
	add("tf hcl", syntax{lineComments: []string{"//", "#"}, blockComments: slashStar, heredocs: true})
	add("py pyi", syntax{lineComments: hash, longStrings: tripleQuotes, docstrings: true})
	add("toml ex exs jl bzl graphql", syntax{lineComments: hash, longStrings: tripleQuotes})
	add("rb sh bash zsh bats pl", syntax{lineComments: hash, heredocs: true, hashIsWord: true})
	add("yaml yml", syntax{lineComments: hash, hashIsWord: true})
	add("r mk", syntax{lineComments: hash})
	add("ps1", syntax{lineComments: hash, blockComments: []delimiters{{open: "<#", close: "#>"}}})
	add("sql lua hs elm", syntax{lineComments: []string{"--"}, blockComments: slashStar})
	add("clj cljs el lisp ini", syntax{lineComments: []string{";", "#"}, runes: true})
	add("erl tex", syntax{lineComments: []string{"%"}})
	add("json jsonl ipynb csv", syntax{})
	return byExtension
})

// firstBytes returns the set of bytes that may open a comment or a string.
func (s *syntax) firstBytes() (set [256]bool) {
	set['"'] = true
	set['\''] = true
	set['<'] = s.heredocs
	for _, open := range s.lineComments {
		set[open[0]] = true
	}
	for _, d := range s.blockComments {
		set[d.open[0]] = true
	}
	for _, d := range s.longStrings {
		set[d.open[0]] = true
	}
	return set
}
