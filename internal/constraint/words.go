package constraint

import (
	"strconv"
	"strings"
)

// A fault is why a line cannot be read.
type fault struct {
	offset  int // in the line
	message string
}

// A word is a run of text without spaces, a "quoted string", a /pattern/, or one of "=" and ",".
type word struct {
	offset int
	text   string // as written; "" at the end of the line
}

func (w word) end() int { return w.offset + len(w.text) }

func (w word) quoted() bool { return strings.HasPrefix(w.text, `"`) || strings.HasPrefix(w.text, "`") }

// value returns the word without any quotes.
func (w word) value() string { return Unquote(w.text) }

// Unquote returns one of [Constraint.Items] without its quotes, if it has any.
func Unquote(item string) string {
	if value, err := strconv.Unquote(item); err == nil && item[0] != '\'' {
		return value
	}
	return item
}

// split divides a line into its words and its comment.
func split(line string) (words []word, comment string, f *fault) {
	for offset := 0; offset < len(line); {
		rest := line[offset:]
		switch rest[0] {
		case ' ', '\t':
			offset++
			continue
		case '#':
			return words, strings.TrimSpace(rest[1:]), nil
		}
		mayBePattern := expectsPattern(words)
		if isSlashComment(rest, mayBePattern) {
			return nil, "", &fault{offset: offset, message: `a comment starts with "#", not "//"`}
		}
		length, problem := wordLength(rest, mayBePattern)
		if problem != "" {
			return nil, "", &fault{offset: offset, message: problem}
		}
		words = append(words, word{offset: offset, text: rest[:length]})
		offset += length
	}
	return words, "", nil
}

// isSlashComment reports whether text opens with "// a reason", and not with a pattern such as //api/v1/.
func isSlashComment(text string, mayBePattern bool) bool {
	after, hasSlashes := strings.CutPrefix(text, "//")
	return hasSlashes && (!mayBePattern || after == "" || after[0] == ' ')
}

// expectsPattern reports whether a slash after these words opens a pattern, and not a path or a division.
func expectsPattern(words []word) bool {
	expects := false
	for i, w := range words {
		followsVerb := i > 0 && (Verb(words[i-1].text) == Forbid || Verb(words[i-1].text) == Require)
		switch {
		case followsVerb && (Kind(w.text) == Text || Kind(w.text) == Matches):
			expects = true
		case w.text == "in" || w.text == "except" || w.text == "=":
			expects = false
		}
	}
	return expects
}

// wordLength measures the word that text opens with.
func wordLength(text string, mayBePattern bool) (length int, problem string) {
	switch first := text[0]; {
	case first == '=' || first == ',':
		return 1, ""
	case first == '"' || first == '`':
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return 0, `this string is not closed, or has a backslash that is not written \\`
		}
		return len(quoted), ""
	case first == '\'':
		if character, err := strconv.QuotedPrefix(text); err == nil {
			return len(character), ""
		}
		return 0, "write a string in double quotes"
	case first == '/' && mayBePattern:
		return patternLength(text)
	}
	depth := 0 // a comma in "*.{js,ts}" is part of the word
	for i, c := range text {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ' ' || c == '\t' || c == '=' || (c == ',' && depth <= 0):
			return i, ""
		}
	}
	return len(text), ""
}

// patternLength finds the slash that ends a word, so that /api/v1/ needs no backslash.
func patternLength(text string) (length int, problem string) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '/':
			if after := strings.TrimPrefix(text[i+1:], ","); after == "" || after[0] == ' ' || after[0] == '\t' {
				return i + 1, ""
			}
		}
	}
	return 0, "this pattern is not closed; end it with a slash, and write a flag inside it, as in /(?i)todo/"
}
