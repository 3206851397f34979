package usage

// This file cuts code into chains of names.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/imports/find"
	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// A chain is names with dots between them, or what a language writes for a dot.
type chain struct {
	words []string
	spans []source.Span

	path     int  // how many words at its start are joined by "::"
	isMacro  bool // its last word is followed by "!"
	isMember bool // it follows a dot, and so belongs to some expression
	receiver int  // where that expression ends
}

const space = " \t\n\r\f\\"

// A cutter reads code whose comments and strings are blank.
type cutter struct {
	code     string
	language *lang.Language
	family   find.Family
	pos      int
}

// chainsIn returns the chains in a part of some code, but for the names that it only declares.
func (f *File) chainsIn(part source.Span) []chain {
	c := &cutter{code: f.code[:part.End], language: f.source.Language(), family: f.family, pos: part.Start}
	var chains []chain
	isRead := map[int]bool{}
	for c.pos < len(c.code) {
		if !find.IsWord(c.code[c.pos]) {
			c.pos++
			continue
		}
		before := strings.TrimRight(c.code[:c.pos], space)
		start := c.pos
		if isRead[start] {
			c.word()
			continue
		}
		next := c.chain(before)
		if !c.onlyNames(before, next) {
			chains = append(chains, next)
		}
		if strings.Contains(c.code[start:c.pos], "<") { // go back for the names in its type arguments
			for _, span := range next.spans {
				isRead[span.Start] = true
			}
			c.pos = start
		}
	}
	if c.family == find.Script {
		chains = append(chains, destructured(c.code, part.Start)...)
	}
	return chains
}

func (c *cutter) chain(before string) chain {
	found := chain{path: 1}
	if receiver, hasDot := strings.CutSuffix(before, "."); hasDot && !strings.HasSuffix(receiver, ".") {
		found.receiver = len(strings.TrimRight(receiver, space+"?!"))
		found.isMember = !endsInGlobalObject(receiver[:found.receiver])
	}
	for {
		start := c.pos
		found.words = append(found.words, c.word())
		found.spans = append(found.spans, source.Span{Start: start, End: c.pos})

		end := c.pos
		separator := c.separator()
		if separator == "" {
			c.pos = end
			found.isMacro = c.take("!") && !c.take("=")
			c.pos = end
			return found
		}
		if separator == "::" && found.path == len(found.words) {
			found.path++
		}
	}
}

var castGlobalObject = lazy.Regexp(`\((?:window|globalThis|global) as [\w ]+\)$`)

// endsInGlobalObject finds (window as any), whose members are the globals.
func endsInGlobalObject(code string) bool {
	const longest = 60
	last := code[max(0, len(code)-longest):]
	return strings.Contains(last, " as ") && castGlobalObject().MatchString(last)
}

// separator moves on to the chain's next word, and returns what leads to it. It returns "" if there is none.
func (c *cutter) separator() string {
	c.skipTypeArguments()
	if start := c.pos; !c.take("(") || !c.take(")") { // Runtime.getRuntime().exec
		c.pos = start
	}
	for _, separator := range []string{".", "?.", "!.", "!!.", "::"} {
		if separator == "::" && (c.family == find.Python || c.family == find.Script) {
			break // a slice: items[start::step]
		}
		if !c.take(separator) {
			continue
		}
		c.skipTypeArguments() // Collections.<String>emptyList
		c.skipSpace()
		if c.pos < len(c.code) && find.IsWord(c.code[c.pos]) {
			return separator
		}
		break
	}
	return ""
}

func (c *cutter) word() string {
	start := c.pos
	for c.pos < len(c.code) && find.IsWord(c.code[c.pos]) {
		c.pos++
	}
	return c.code[start:c.pos]
}

func (c *cutter) skipSpace() {
	for c.pos < len(c.code) && strings.IndexByte(space, c.code[c.pos]) >= 0 {
		c.pos++
	}
}

func (c *cutter) take(mark string) bool {
	start := c.pos
	c.skipSpace()
	if strings.HasPrefix(c.code[c.pos:], mark) {
		c.pos += len(mark)
		return true
	}
	c.pos = start
	return false
}

// skipTypeArguments moves past the middle of Tensor::<B, 2>::random or Comparer<int>.Default.
func (c *cutter) skipTypeArguments() {
	const longest = 200
	rest := strings.TrimPrefix(c.code[c.pos:], "::")
	if !strings.HasPrefix(rest, "<") || c.family == find.Python {
		return
	}
	depth := 0
	for i := range min(len(rest), longest) {
		switch rest[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			c.pos = len(c.code) - len(rest) + i + 1
			return
		}
	}
}

var (
	destructuring = lazy.Regexp(`\{([^{}]*)\}(?:: *[\w.]+)?\s*=\s*([\w$]+(?:\.[\w$]+)*)[ \t]*(?:[;\n]|$)`)
	property      = lazy.Regexp(`(?:^|,)\s*([\w$]+)`)
)

// destructured returns the chain process.env for "const { env } = process".
func destructured(code string, start int) []chain {
	var chains []chain
	for _, at := range destructuring().FindAllStringSubmatchIndex(code[start:], -1) {
		pattern := start + at[2]
		object := strings.Split(code[start+at[4]:start+at[5]], ".")
		for _, key := range property().FindAllStringSubmatchIndex(code[pattern:start+at[3]], -1) {
			span := source.Span{Start: pattern + key[2], End: pattern + key[3]}
			words := append(slices.Clip(object), code[span.Start:span.End])
			chains = append(chains, chain{words: words, spans: slices.Repeat([]source.Span{span}, len(words))})
		}
	}
	return chains
}

var subscript = lazy.Regexp(`\[["'\x60] +["'\x60]\]`)

// spellWithDots rewrites console["log"] in a script's code as console.log. Every offset stays.
func spellWithDots(code []byte, text string) {
	for _, at := range subscript().FindAllIndex(code, -1) {
		before, key := text[:at[0]], text[at[0]+len(`["`):at[1]-len(`"]`)]
		if find.LastWord(key) != key {
			continue
		}
		switch word := find.LastWord(before); {
		case strings.HasSuffix(before, "?."):
			copy(code[at[0]:], "  "+key+"  ")
		case slices.Contains(wordsBeforeArray, word):
		case word != "" || strings.HasSuffix(before, ")") || strings.HasSuffix(before, "]"):
			copy(code[at[0]:], ". "+key+"  ")
		}
	}
}

var wordsBeforeArray = strings.Fields("await case in of return yield")
