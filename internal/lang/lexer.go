package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/records/source"
)

// A form is one way to write a comment or a literal.
type form struct {
	open string

	// read is called with the lexer at the opener, and leaves it past the form's end.
	// If the text turns out to be something else, read reports false, and leaves the
	// lexer as far as it looked. The form is not tried again before there, so cost stays linear.
	read func(l *lexer) bool

	isComment bool
	close     string // of a comment that does not end with its line
}

// lexed is what a lexer has found.
type lexed struct {
	tokens   []token       // in order
	literals []source.Span // the contents of each, with any code in them
	sections []section
	unclosed *source.Span // a comment or a literal that only the end of the text ended
}

// A token is a comment, or a stretch of a literal's text.
type token struct {
	source.Span
	isComment bool
	literal   int // its index in literals
}

// A section is a part of a file that is in another language, as a page's script is.
type section struct {
	source.Span
	language *Language
}

// A lexer finds comments and literals. All else is code, of which it only counts the brackets.
type lexer struct {
	text     string
	language *Language
	lexed

	pos      int
	brackets int            // how many are open at pos
	holes    int            // how many stretches of code in a literal are open at pos
	retryAt  map[*form]int  // where each form that failed may be tried again
	lastLine map[string]int // see [lexer.hasLineAfter]
}

// bracketChange is 1 for a byte that opens a bracket, and -1 for one that closes it.
var bracketChange = [256]int{'(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1}

// readTo reads every form that opens before end.
func (l *lexer) readTo(end int) {
	for l.pos < end {
		l.step()
		l.skipCode(end)
	}
}

// skipCode moves on to the next byte that may open a form. Most of a file is read here.
func (l *lexer) skipCode(end int) {
	text, mayOpen := l.text[:end], &l.language.mayOpen
	pos, brackets := l.pos, l.brackets
	for ; pos < len(text) && !mayOpen[text[pos]]; pos++ {
		brackets += bracketChange[text[pos]]
	}
	l.pos, l.brackets = pos, brackets
}

// step reads one form, or else one byte of code.
func (l *lexer) step() {
	c := l.text[l.pos]
	for i := range l.language.forms {
		if f := &l.language.forms[i]; f.open[0] == c && l.at(f.open) && l.try(f) {
			return
		}
	}
	l.brackets += bracketChange[c]
	l.pos++
}

// try reads a form, or leaves the lexer as it was.
func (l *lexer) try(f *form) bool {
	if l.pos < l.retryAt[f] {
		return false
	}
	start, brackets, tokens := l.pos, l.brackets, len(l.tokens)
	unclosed := l.unclosed
	if f.read(l) {
		return true
	}
	if l.pos > max(start, l.retryAt[f]) {
		if l.retryAt == nil {
			l.retryAt = map[*form]int{}
		}
		l.retryAt[f] = l.pos
	}
	l.pos, l.brackets, l.tokens = start, brackets, l.tokens[:tokens]
	l.unclosed = unclosed
	return false
}

// deepestHole bounds the recursion. A hole that lies deeper is read as text.
const deepestHole = 50

// hole reads the code between the brace at pos and the one that matches it, as in "a ${code}".
// With hasFormat, a colon ends the code, and the rest is text: "{price:#.2f}".
func (l *lexer) hole(hasFormat bool) {
	l.pos++
	if l.holes == deepestHole {
		return
	}
	outer := l.brackets
	l.holes++
	l.brackets = 1
	endsCode := func(c byte) bool { return l.brackets <= 1 && (c == '}' || (c == ':' && hasFormat)) }
	for l.pos < len(l.text) && !endsCode(l.text[l.pos]) {
		l.step()
	}
	if !l.skip("}") && l.skip(":") {
		l.contents(&quoting{close: "}", raw: true, hole: "{"})
	}
	l.brackets = outer
	l.holes--
}

// section reads the text up to end in another language.
func (l *lexer) section(language *Language, end int) {
	inner := lexer{text: l.text[:end], language: language, lexed: l.lexed, pos: l.pos}
	inner.readTo(end)
	l.lexed = inner.lexed
	l.sections = append(l.sections, section{Span: source.Span{Start: l.pos, End: end}, language: language})
	l.pos = end
}

// addComment notes a comment from start up to pos.
func (l *lexer) addComment(start int) {
	l.tokens = append(l.tokens, token{Span: source.Span{Start: start, End: l.pos}, isComment: true})
}

// leaveOpen notes that what began at start has reached the end of the text.
func (l *lexer) leaveOpen(start int) { l.unclosed = &source.Span{Start: start, End: l.pos} }

// addText notes a stretch of a literal's text, from start up to pos.
func (l *lexer) addText(literal, start int) {
	if start < l.pos {
		l.tokens = append(l.tokens, token{Span: source.Span{Start: start, End: l.pos}, literal: literal})
	}
}

// addLiteral notes a literal that is all text, from start up to pos.
func (l *lexer) addLiteral(start int) {
	l.addText(len(l.literals), start)
	l.literals = append(l.literals, source.Span{Start: start, End: l.pos})
}

// at reports whether s is next.
func (l *lexer) at(s string) bool { return strings.HasPrefix(l.text[l.pos:], s) }

// skip moves past s, if it is next.
func (l *lexer) skip(s string) bool {
	found := l.at(s)
	if found {
		l.pos += len(s)
	}
	return found
}

// advance moves on by n bytes, or to the end.
func (l *lexer) advance(n int) { l.pos = min(l.pos+n, len(l.text)) }

// find returns the offset of the next s, or else the end.
func (l *lexer) find(s string) int {
	if i := strings.Index(l.text[l.pos:], s); i >= 0 {
		return l.pos + i
	}
	return len(l.text)
}

// before returns the text up to pos.
func (l *lexer) before() string { return l.text[:l.pos] }

// isWord reports whether a byte may be part of a name.
func isWord(c byte) bool {
	return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c >= utf8.RuneSelf
}

// firstWord returns the name that text starts with, or "".
func firstWord(text string) string {
	end := 0
	for end < len(text) && isWord(text[end]) {
		end++
	}
	return text[:end]
}

// lastWord returns the name that text ends with, or "".
func lastWord(text string) string {
	start := len(text)
	for start > 0 && isWord(text[start-1]) {
		start--
	}
	return text[start:]
}

// trailing returns the run of the given bytes that text ends with.
func trailing(text, chars string) string { return text[len(strings.TrimRight(text, chars)):] }

// endsWithAny reports whether the last byte of text is one of chars.
func endsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[len(text)-1]) >= 0
}

// IndexOutsideBrackets returns the offset of the first of chars that is in no bracket opened since pos.
// It stops sooner at the end of the brackets around pos, or of the code.
func IndexOutsideBrackets(code string, pos int, chars string) int {
	for depth := 0; pos < len(code); pos++ {
		c := code[pos]
		if depth == 0 && (bracketChange[c] < 0 || strings.IndexByte(chars, c) >= 0) {
			break
		}
		depth += bracketChange[c]
	}
	return pos
}
