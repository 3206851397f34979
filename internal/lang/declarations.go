package lang

import (
	"regexp"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// A pattern matches a line that declares a name. Its one group is the name.
type pattern = func() *regexp.Regexp

// DeclaredBy returns the name that a line declares, or "". The line stands alone, as those of a patch do.
func (l *Language) DeclaredBy(line string) string {
	for _, declaration := range l.declarations {
		if match := declaration().FindStringSubmatch(line); match != nil {
			return match[1]
		}
	}
	return ""
}

// usualDeclarationsAnd puts a language's own pattern before the usual ones.
func usualDeclarationsAnd(own string) []pattern {
	return append([]pattern{lazy.Regexp(own)}, usualDeclarations...)
}

const modifiers = `(?:(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|final` +
	`|abstract|sealed|partial|open|data|case|async|unsafe|extern|override|virtual|readonly|suspend|inline)\s+)`

// usualDeclarations are the shapes that most languages share.
var usualDeclarations = []pattern{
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
