package drift

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

var (
	codeExtensions = strings.Fields(`.go .py .pyi .rs .js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .java .kt .kts
		.scala .groovy .cs .fs .swift .m .mm .c .h .cc .cpp .cxx .hpp .rb .php .ex .exs .erl .hs .ml .clj .cljs .lua .dart
		.zig .sol .pl .r .jl .sh .bash .ps1 .proto .graphql`)

	// A name may live on in settings, a schema or a template. JSON is left out, since
	// a baseline or a saved report holds the very names that were found to be gone.
	settingsExtensions = strings.Fields(`.yaml .yml .toml .ini .cfg .conf .env .example .properties .xml .sql .tf .hcl
		.nix .mk .cmake .gradle .bzl .html .css .scss .tmpl .tpl .j2 .erb .cshtml .razor`)
)

// isCode reports whether a file may declare a name.
func isCode(file string) bool {
	return slices.Contains(codeExtensions, strings.ToLower(path.Ext(file)))
}

// isSource reports whether a name in a file is still in use. A file with no extension may be a script or a Makefile.
func isSource(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == "" || isCode(file) || slices.Contains(settingsExtensions, extension)
}

const modifiers = `(?:(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|final` +
	`|abstract|sealed|partial|open|data|case|async|unsafe|extern|override|virtual|readonly|suspend|inline)\s+)`

// Each pattern has one group, which is the name.
var (
	anyLanguage = []func() *regexp.Regexp{
		// "def open_store(", "pub struct Store", "func (s *Store) Open("
		lazy.Regexp(`^\s*` + modifiers + `*(?:func(?:\s*\([^)]*\))?|function\*?|fun|fn|defp?|defmodule|class|struct` +
			`|interface|enum|trait|type|record|object|protocol|module|message|service|rpc|#define)\s+(?:self\.)?(?P<name>\w+)`),
		// "const maxSize", but not a local variable, which is indented
		lazy.Regexp(`^(?:\s*` + modifiers + `+)?(?:const|var|let|val|static)\s+(?P<name>\w+)` +
			`\s*(?:[:=]|[\w.*\[\]]+\s*(?:=|$))`),
		// "MAX_SIZE = 4", "    MAX_SIZE: int = 4"
		lazy.Regexp(`^\s*(?P<name>_?[A-Z][A-Z\d]*_[A-Z\d_]+)\s*(?::[^=]+)?=[^=>]`),
		// "public static Store openStore(", "private async openStore(", "static final int MAX_SIZE ="
		lazy.Regexp(`^\s*` + modifiers + `+(?:[\w.<>\[\],?]+\s+)*(?P<name>\w+)\s*(?:\(|=[^=]|\{ get)`),
	}

	byExtension = map[string]func() *regexp.Regexp{
		// In a const or var group: "\tMaxSize = 4", "\tKindDisk Kind = iota"
		".go": lazy.Regexp(`^\t(?P<name>\w+)(?: +[\w.]+)? += `),
		// "default_store = Store()"
		".py": lazy.Regexp(`^(?P<name>\w+)\s*(?::[^=]+)?=[^=]`),
		// "struct store *open_store(const char *path)"
		".c": cFunction, ".h": cFunction, ".cc": cFunction, ".cpp": cFunction,
		// "open_store() {"
		".sh": lazy.Regexp(`^(?P<name>\w+)\(\)`),
	}

	cFunction = lazy.Regexp(`^\w[\w\s*&:<>]*[\s*&:](?P<name>\w+)\(`)
)

// declaredBy returns the name that a line of a file declares, or "".
func declaredBy(file, line string) string {
	patterns := anyLanguage
	if own := byExtension[path.Ext(file)]; own != nil {
		patterns = append([]func() *regexp.Regexp{own}, anyLanguage...)
	}
	for _, pattern := range patterns {
		if match := pattern().FindStringSubmatch(line); match != nil {
			return match[1]
		}
	}
	return ""
}
