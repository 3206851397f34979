package scan

import (
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// tokens is where a file's comments and strings are. A docstring is a comment.
type tokens struct {
	comments source.Spans // with their delimiters
	strings  source.Spans // without them
}

func (t *tokens) addComment(start, end int) {
	t.comments = append(t.comments, source.Span{Start: start, End: end})
}

func (t *tokens) addString(start, end int) {
	t.strings = append(t.strings, source.Span{Start: start, End: end})
}

// A lexer reads only as far as it is asked, since most citations are near the top.
type lexer struct {
	mu     sync.Mutex
	text   string
	syntax *syntax
	next   int // the first offset that is not yet read
	tokens
}

// tokensUpTo returns the tokens that begin at or before offset, and perhaps more.
func (f *File) tokensUpTo(offset int) tokens {
	l := &f.lexer
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.syntax == nil {
		l.text = f.Text
		l.syntax = syntaxOf(f.Path)
	}
	if l.next <= offset {
		l.advance(min(offset+1, len(f.Text)))
	}
	return l.tokens
}

// advance reads every token that begins before end.
func (l *lexer) advance(end int) {
	mayOpen := l.syntax.firstBytes()
	text := l.text
	i := l.next
	for i < end {
		if mayOpen[text[i]] {
			i = l.token(i)
		} else {
			i++
		}
	}
	l.next = i
}

// token reads any comment or string that opens at i. Like the methods that it
// calls, it returns where to go on.
func (l *lexer) token(i int) int {
	rest := l.text[i:]
	for _, d := range l.syntax.blockComments {
		if strings.HasPrefix(rest, d.open) {
			return l.blockComment(i, d)
		}
	}
	for _, open := range l.syntax.lineComments {
		if strings.HasPrefix(rest, open) && !l.inBareURL(i, open) && !l.inWord(i) {
			end := source.LineEnd(l.text, i)
			l.addComment(i, end)
			return end
		}
	}
	for _, d := range l.syntax.longStrings {
		if strings.HasPrefix(rest, d.open) {
			return l.longString(i, d)
		}
	}
	switch {
	case rest[0] == '/' && l.syntax.regexps:
		return l.regexpLiteral(i)
	case rest[0] == '<' && l.syntax.heredocs:
		return l.heredoc(i)
	case rest[0] == '"', rest[0] == '\'':
		return l.shortString(i)
	}
	return i + 1
}

// inBareURL reports whether a comment's opener is only the slashes of url(https://example.com).
func (l *lexer) inBareURL(i int, open string) bool {
	return open == "//" && !l.syntax.noBareURLs && strings.HasSuffix(l.text[:i], ":")
}

// inWord reports whether a # is only part of a word, as in $# or ${#list}.
func (l *lexer) inWord(i int) bool {
	return l.syntax.hashIsWord && (IsWord(l.text, i-1) || endsWithAny(l.text[:i], "${"))
}

func (l *lexer) blockComment(i int, d delimiters) int {
	closer := indexOrEnd(l.text, i+len(d.open), d.close)
	end := min(closer+len(d.close), len(l.text))
	l.addComment(i, end)
	return end
}

func (l *lexer) longString(i int, d delimiters) int {
	start := i + len(d.open)
	closer := d.closer(l.text, start)
	end := min(closer+len(d.close), len(l.text))
	if l.syntax.docstrings && isDocstring(l.text, i) {
		l.addComment(i, end)
	} else {
		l.addString(start, closer)
	}
	return end
}

// closer returns the offset of the delimiter that ends a string, or else len(text).
func (d delimiters) closer(text string, start int) int {
	if d.nests {
		return templateEnd(text, start)
	}
	closer := indexOrEnd(text, start, d.close)
	for !d.raw && closer < len(text) && endsInEscape(text[start:closer]) {
		closer = indexOrEnd(text, closer+1, d.close)
	}
	return closer
}

// shortString reads a string that closes on its own line. A quote that does not
// close is passed over, like the apostrophe of "don't" or of Rust's &'a.
func (l *lexer) shortString(i int) int {
	text := l.text
	quote := text[i]
	if quote == '\'' && isApostrophe(text, i) {
		return i + 1
	}
	longest := 1 << 16 // an unmatched quote must not cost a search of the whole file
	if quote == '\'' && l.syntax.runes {
		longest = len(`'\"'`)
	}
	limit := min(len(text), i+longest)
	for j := i + 1; j < limit && text[j] != '\n'; j++ {
		switch text[j] {
		case quote:
			l.addString(i+1, j)
			return j + 1
		case '\\':
			j++
		}
	}
	return i + 1
}

// isApostrophe reports whether the quote at i ends a word, as in "don't". The f of f'text' is too short for one.
func isApostrophe(text string, i int) bool {
	const longestPrefix = len("rb")
	start := i
	for start > 0 && i-start <= longestPrefix && isLetter(text[start-1]) {
		start--
	}
	return i-start > longestPrefix
}

// <<END, <<-'END' or <<~END.
var heredocOpener = lazy.Regexp(`^<<[-~]? ?['"]?(?P<terminator>[A-Za-z_]\w*)(?:$|[\s'";,.|>])`)

func (l *lexer) heredoc(i int) int {
	const longestOpener, longestHeredoc = 80, 1 << 16
	text := l.text
	opener, ok := find(heredocOpener(), text[i:min(len(text), i+longestOpener)])
	hereString := strings.HasSuffix(text[:i], "<") // <<<word
	if !ok || hereString {
		return i + 1
	}
	terminator := opener.group("terminator")
	start := min(source.LineEnd(text, i)+1, len(text))
	end := start
	for line := range strings.Lines(text[start:min(len(text), start+longestHeredoc)]) {
		if strings.TrimSpace(line) == terminator {
			l.addString(start, end)
			return end
		}
		end += len(line)
	}
	return i + len("<<") // a shift, as in $((1 << bits))
}

// indexOrEnd returns the offset of the first delimiter at or after from, or else len(text).
func indexOrEnd(text string, from int, delimiter string) int {
	if i := strings.Index(text[from:], delimiter); i >= 0 {
		return from + i
	}
	return len(text)
}

// endsInEscape reports whether text ends in a backslash that is not itself escaped.
func endsInEscape(text string) bool {
	backslashes := len(text) - len(strings.TrimRight(text, `\`))
	return backslashes%2 == 1
}

// isDocstring reports whether the Python string at i is a statement, not a value:
// it starts its line, and the line before does not lead on to it.
func isDocstring(text string, i int) bool {
	before := strings.TrimSuffix(text[:i], "r") // r"""raw"""
	before = strings.TrimRight(before, " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	return startsLine && !endsWithAny(strings.TrimRight(before, " \t\n"), `([{,=+\`)
}
