package constraint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A fault is why a line cannot be read.
type fault struct {
	offset  int // in the line
	message string
}

// A word is a run of text without spaces, a "quoted string", a /pattern/, a comma or an operator.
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

func (w word) isOperator() bool { return w.text != "" && strings.Trim(w.text, "<>=|") == "" }

// A mode says how to read the next word. Outside their modes, "/" and ">" are part of a path or of a Go constant.
type mode int

const (
	plain     mode = iota
	patterns       // a slash opens a pattern
	operators      // "<", ">" and "|" are words
	keys           // as operators, and quotes may stand within a word
)

// modeAfter returns the mode for the word that follows some words.
func modeAfter(words []word) mode {
	if len(words) > 2 && Verb(words[0].text) == Lift {
		words = words[2:]
	}
	if len(words) > 0 && Verb(words[0].text) == Layers {
		return operators
	}
	endsThings := func(w word) bool { return w.text == "in" || w.text == "except" }
	if len(words) < 2 || kindsOf[Verb(words[0].text)] == nil || slices.ContainsFunc(words, endsThings) {
		return plain
	}
	switch Kind(words[1].text) {
	case Text, Code, Matches:
		if !slices.ContainsFunc(words, word.isOperator) {
			return patterns
		}
	case Module, Modules:
		return operators
	case Setting:
		if !words[len(words)-1].isOperator() {
			return keys
		}
	}
	return plain
}

// split divides a line into its words and its comment, which keeps its "#".
func split(line string) (words []word, comment word, f *fault) {
	for offset := 0; offset < len(line); {
		rest := line[offset:]
		switch rest[0] {
		case ' ', '\t':
			offset++
			continue
		case '#':
			return words, word{offset: offset, text: rest}, nil
		}
		mode := modeAfter(words)
		if isSlashComment(rest, mode == patterns) {
			return nil, word{}, &fault{offset: offset, message: `a comment starts with "#", not "//"`}
		}
		length, problem := wordLength(rest, mode)
		if problem != "" {
			return nil, word{}, &fault{offset: offset, message: problem}
		}
		words = append(words, word{offset: offset, text: rest[:length]})
		offset += length
	}
	return words, word{}, nil
}

// nameInComment warns of a comment that reads as one of Node's imports, such as #db/client.
func nameInComment(comment word) *fault {
	fields := strings.Fields(comment.text)
	if len(fields) == 0 || strings.Trim(fields[0], "#0123456789") == "" || !isName(fields[0]) {
		return nil
	}
	goesOnAsLine := len(fields) == 1 || slices.Contains(keywords, fields[1])
	if !goesOnAsLine && !strings.Contains(fields[0], "/") {
		return nil
	}
	const message = `%s starts a comment; write %[1]q if it is a name, or else put a space after the "#"`
	return &fault{offset: comment.offset, message: fmt.Sprintf(message, fields[0])}
}

// isSlashComment reports whether text opens with "// a reason", and not with a pattern such as //api/v1/.
func isSlashComment(text string, mayBePattern bool) bool {
	after, hasSlashes := strings.CutPrefix(text, "//")
	return hasSlashes && (!mayBePattern || after == "" || after[0] == ' ')
}

// curlyQuotes are what a word processor makes of quotes.
const curlyQuotes = "“”„‘’«»"

// wordLength measures the word that text opens with.
func wordLength(text string, mode mode) (length int, problem string) {
	hasOperators := mode == operators || mode == keys
	switch first := text[0]; {
	case hasOperators && (strings.HasPrefix(text, ">=") || strings.HasPrefix(text, "<=")):
		return 2, ""
	case first == '=' || first == ',' || (hasOperators && strings.ContainsAny(text[:1], "<>|")):
		return 1, ""
	case (first == '"' || first == '`') && mode != keys:
		return stringLength(text)
	case first == '\'':
		if character, err := strconv.QuotedPrefix(text); err == nil {
			return len(character), ""
		}
		return 0, "write a string in double quotes"
	case first == '/' && mode == patterns:
		return patternLength(text)
	}

	length, problem = bareLength(text, mode)
	switch bare := text[:length]; {
	case strings.Trim(bare, curlyQuotes) != bare:
		return 0, `this has curly quotes; write straight ones, as in "text"`
	case mode != keys && strings.Contains(bare, "\u00a0"):
		return 0, "this has a no-break space; write a plain one, or put the word in quotes"
	}
	return length, problem
}

func stringLength(text string) (length int, problem string) {
	quoted, err := strconv.QuotedPrefix(text)
	switch {
	case err == nil:
		return len(quoted), ""
	case strings.ContainsAny(text, curlyQuotes):
		return 0, "this string is not closed; a curly quote does not close it"
	}
	return 0, `this string is not closed, or has a backslash that is not written \\`
}

// bareLength measures a word that is no string, pattern or operator.
func bareLength(text string, mode mode) (length int, problem string) {
	ends := " \t="
	if mode == operators || mode == keys {
		ends += "<>|"
	}
	depth := 0 // a comma in "*.{js,ts}" is part of the word
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case mode == keys && (c == '"' || c == '`'):
			if length, problem = stringLength(text[i:]); problem != "" {
				return 0, problem
			}
			i += length - 1
		case strings.IndexByte(ends, c) >= 0 || (c == ',' && depth <= 0):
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
