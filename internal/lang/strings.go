package lang

// This file holds the forms of literal that languages share.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

var (
	doubleQuoted = quoted(quoting{close: `"`})
	singleQuoted = quoted(quoting{close: `'`})
	tripleDouble = quoted(quoting{close: `"""`, multiline: true})
	tripleSingle = quoted(quoting{close: `'''`, multiline: true})

	// The loose forms are for a language in which a quote may also be plain text, as in YAML.
	// They count only if they close on their own line.
	looseDouble = loose(`"`)
	looseSingle = loose(`'`).unless(endsInWord)

	character = form{open: "'", read: readCharacter}
	heredoc   = form{open: "<<", read: readHeredoc}
)

// A quoting says how the contents of a literal are read.
type quoting struct {
	close     string
	multiline bool
	raw       bool     // a backslash is plain text
	greedy    bool     // of a longer run of quotes, the last ones close
	hole      string   // what opens code in the text; it ends in "{"
	hasFormat bool     // see [lexer.hole]
	escapes   []string // text that only starts like a closer or a hole, such as "{{"
}

// longestDelimiter bounds a delimiter whose length is the writer's choice. It is Rust's own limit.
const longestDelimiter = 255

// quoted returns the form of a literal that opens as it closes.
func quoted(q quoting) form {
	return form{open: q.close, read: func(l *lexer) bool { return l.literal(&q) }}
}

// literal reads a literal that opens as it closes. One that is left open ends with its line, or with the file.
func (l *lexer) literal(q *quoting) bool {
	l.skip(q.close)
	l.contents(q)
	return true
}

// contents reads a literal from after its opener, and reports whether it was closed.
func (l *lexer) contents(q *quoting) bool {
	literal := len(l.literals)
	l.literals = append(l.literals, source.Span{Start: l.pos})
	start := l.pos
	for l.skipText(q) {
		l.pos += len(q.hole) - len("{")
		l.addText(literal, start)
		l.hole(q.hasFormat)
		start = l.pos
	}
	l.addText(literal, start)
	l.literals[literal].End = l.pos
	isClosed := l.skip(q.close)
	if !isClosed && q.multiline {
		l.leaveOpen(l.literals[literal].Start - 1)
	}
	return isClosed
}

// mayEndText holds the first byte of every closer, hole and escape.
var mayEndText = [256]bool{'"': true, '\'': true, '`': true, '\\': true, '\n': true, '$': true, '{': true, '}': true}

// skipText moves to the end of a literal's text, and reports whether a hole comes next.
func (l *lexer) skipText(q *quoting) bool {
	for l.pos < len(l.text) {
		c := l.text[l.pos]
		switch {
		case !mayEndText[c]:
			l.pos++
		case slices.ContainsFunc(q.escapes, l.skip):
		case c == '\\' && !q.raw && !l.at(`\{`): // no backslash hides a brace
			l.advance(2)
		case c == '\n' && !q.multiline:
			return false
		case l.at(q.close) && (!q.greedy || !l.at(q.close+q.close[:1])):
			return false
		case q.hole != "" && l.at(q.hole):
			return true
		default:
			l.pos++
		}
	}
	return false
}

func loose(quote string) form {
	q := &quoting{close: quote}
	return form{open: quote, read: func(l *lexer) bool { return l.skip(quote) && l.contents(q) }}
}

// endsInWord tells the apostrophe of "don't" from the quote of r'text', whose prefix is shorter.
func endsInWord(before string) bool { return len(lastWord(before)) > len("rb") }

// readCharacter reads 'x' or '\n', and passes over any other quote, such as that of Rust's &'a.
func readCharacter(l *lexer) bool {
	rest := l.text[l.pos+1:]
	_, length := utf8.DecodeRuneInString(rest)
	if len(rest) > 2 && rest[0] == '\\' {
		const longest = len(`\u{10_FFFF}'`)
		length = 2 + max(0, strings.IndexAny(rest[2:min(len(rest), longest)], "'\n"))
	}
	if !strings.HasPrefix(rest[length:], "'") {
		return false
	}
	start := l.pos + 1
	l.pos = start + length
	l.addLiteral(start)
	return l.skip("'")
}

// <<END, <<-'END' or <<~END.
var heredocOpener = lazy.Regexp(`^<<[-~]? ?['"]?(?P<terminator>[A-Za-z_]\w*)(?:$|[\s'";,.|>])`)

func readHeredoc(l *lexer) bool {
	const longestOpener = 80
	opener := heredocOpener().FindStringSubmatch(l.text[l.pos:min(len(l.text), l.pos+longestOpener)])
	isHereString := strings.HasSuffix(l.before(), "<") // <<<word
	if opener == nil || isHereString {
		return false
	}
	terminator := opener[1]
	if !l.hasLineAfter(terminator) {
		return false // a shift, as in $((1 << bits))
	}
	start := l.find("\n") + 1
	l.pos = start
	for line := range strings.Lines(l.text[start:]) {
		if strings.TrimSpace(line) == terminator {
			break
		}
		l.pos += len(line)
	}
	l.addLiteral(start)
	return true
}

// hasLineAfter reports whether a later line holds only the word. One pass answers for every word.
func (l *lexer) hasLineAfter(word string) bool {
	if l.lastLine == nil {
		l.lastLine = map[string]int{}
		offset := 0
		for line := range strings.Lines(l.text) {
			if content := strings.TrimSpace(line); content == firstWord(content) {
				l.lastLine[content] = offset
			}
			offset += len(line)
		}
	}
	return l.lastLine[word] > l.pos
}
