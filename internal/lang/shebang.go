package lang

// This file tells the language of a script that has no extension.

import (
	"path"
	"slices"
	"strings"
)

// MayBeScript reports whether only its text can tell the language of the file at a slash path.
func MayBeScript(file string) bool { return path.Ext(file) == "" }

// OfText is [Of] for a caller that has the file's text, whose "#!" line may name an interpreter.
func OfText(file, text string) *Language {
	if !MayBeScript(file) || !strings.HasPrefix(text, "#!") {
		return Of(file)
	}
	line, _, _ := strings.Cut(text[len("#!"):], "\n")
	for _, word := range slices.Backward(strings.Fields(line)) { // "env -S node --import tsx" runs TypeScript
		if l, known := byInterpreter[strings.TrimRight(path.Base(word), "0123456789.")]; known {
			return l
		}
	}
	return unknown
}
