package find

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// A cursor moves through a file's code. Each method that reads something passes the space before it.
type cursor struct {
	name   string // of the file
	text   string
	code   string // see [lang.Source.Code]
	source *lang.Source
	found  *File

	pos    int
	byLine bool // a line end is no space, unless a backslash stands before it
}

// IsWord reports whether a byte may be part of a name.
func IsWord(b byte) bool {
	isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b >= utf8.RuneSelf
	return isLetter || '0' <= b && b <= '9' || b == '_' || b == '$'
}

const space = " \t\n\r\f"

// peek returns the next byte that is no space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.pos < len(c.code); c.pos++ {
		switch b := c.code[c.pos]; {
		case b == ' ', b == '\t', b == '\r', b == '\f', b == '\n' && !c.byLine:
		case b == '\\' && strings.HasPrefix(c.code[c.pos:], "\\\n"):
			c.pos++
		default:
			return b
		}
	}
	return 0
}

// next returns the offset of the next byte that is no space.
func (c *cursor) next() int {
	c.peek()
	return c.pos
}

// more reports whether any code is left.
func (c *cursor) more() bool { return c.next() < len(c.code) }

// take moves past some punctuation, if it is next.
func (c *cursor) take(mark string) bool {
	start := c.pos
	if strings.HasPrefix(c.code[c.next():], mark) {
		c.pos += len(mark)
		return true
	}
	c.pos = start
	return false
}

// word reads the name that is next, if one is.
func (c *cursor) word() string {
	before := c.pos
	start := c.next()
	for c.pos < len(c.code) && IsWord(c.code[c.pos]) {
		c.pos++
	}
	if c.pos == start {
		c.pos = before
		return ""
	}
	return c.code[start:c.pos]
}

// keyword moves past a word, if it is next.
func (c *cursor) keyword(want string) bool {
	start := c.pos
	if c.word() == want {
		return true
	}
	c.pos = start
	return false
}

// chain reads names with a separator between them, and returns them without any spaces.
func (c *cursor) chain(separator string) (string, source.Span) {
	start := c.next()
	for end := start; ; {
		if c.segment() == "" {
			c.pos = end
			break
		}
		if end = c.pos; !c.take(separator) {
			break
		}
	}
	return plainName(c.code[start:c.pos]), source.Span{Start: start, End: c.pos}
}

// segment reads a name that may be escaped, as a keyword must be: Kotlin's `in`, C#'s @event or Rust's r#type.
func (c *cursor) segment() string {
	start := c.pos
	isQuoted := c.take("`")
	if ahead := *c; (ahead.take("@") || ahead.take("r#")) && IsWord(ahead.peek()) { // r#"…"# is a string
		c.pos = ahead.pos
	}
	word := c.word()
	if word == "" || (isQuoted && !c.take("`")) {
		c.pos = start
		return ""
	}
	return word
}

var notOfName = strings.NewReplacer(
	" ", "", "\t", "", "\n", "", "\r", "", "\f", "", `\`, "",
	"`", "", "@", "", "r#", "",
)

func plainName(written string) string {
	if !strings.ContainsAny(written, space+"`@#") {
		return written
	}
	return notOfName.Replace(written)
}

// literal reads a string that holds no code. The span has its quotes.
func (c *cursor) literal() (value string, span source.Span, ok bool) {
	quote := c.peek()
	if quote != '"' && quote != '\'' && quote != '`' {
		return "", span, false
	}
	start := c.pos
	end := len(c.code) - len(strings.TrimLeft(c.code[start+1:], " "))
	if end == len(c.code) || c.code[end] != quote || end == start+1 {
		return "", span, false
	}
	c.pos = end + 1
	return c.text[start+1 : end], source.Span{Start: start, End: c.pos}, true
}

// wordsWith moves past each word that holds some text, and yields where it starts and the word.
// It is for a language in which most of a file need not be looked at.
func (c *cursor) wordsWith(part string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for {
			i := strings.Index(c.code[c.pos:], part)
			if i < 0 {
				return
			}
			c.pos += i
			c.pos -= len(LastWord(c.code[:c.pos]))
			start := c.pos
			word := c.word()
			end := c.pos
			if !yield(start, word) {
				return
			}
			c.pos = max(c.pos, end)
		}
	}
}

// before returns the code up to an offset, without the space at its end.
func (c *cursor) before(offset int) string { return strings.TrimRight(c.code[:offset], space) }

// LastWord returns the name that some code ends with, or "".
func LastWord(code string) string {
	start := len(code)
	for start > 0 && IsWord(code[start-1]) {
		start--
	}
	return code[start:]
}

// add notes the imports of the statement that began at start, and ends at the cursor.
func (c *cursor) add(start int, imports ...Import) {
	for _, imp := range imports {
		imp.Statement = source.Span{Start: start, End: max(c.pos, imp.End)}
		imp.InTest = c.source.InTest(start)
		c.found.Imports = append(c.found.Imports, imp)
	}
}

// malformed notes that the statement at start is an import that cannot be read.
func (c *cursor) malformed(start int) {
	if c.found.Fault == nil {
		c.found.Fault = &Fault{Offset: start, Why: "this import is malformed"}
	}
}

// Mentions reports whether some code has a name that is no member of something else.
func Mentions(code, name string) bool {
	c := &cursor{code: code}
	if name == "" || LastWord(name) != name {
		return false
	}
	for start, word := range c.wordsWith(name) {
		if word == name && !followsDot(c, start) && !strings.HasSuffix(code[:start], "::") {
			return true
		}
	}
	return false
}
