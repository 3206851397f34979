package frozentext

import (
	"path"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
)

// literalMark finds the marks that cannot be emphasis, as in "2 * 3" and "max_size".
var literalMark = lazy.Regexp(`(?P<gapBefore>^| )\*(?P<gapAfter> |$)|(?P<before>[\pL\d])_(?P<after>[\pL\d])`)

// words splits prose at spaces and punctuation, and leaves out what a formatter
// may change: emphasis, escapes, and the marks of headings, tables and rules.
func words(text string) string {
	onlyMarks := strings.Trim(text, "-*_:| \t") == ""
	if onlyMarks || markdown.IsRule(text) {
		return ""
	}
	text = strings.ReplaceAll(byNumber(text), `\`, "")
	text = literalMark().ReplaceAllString(text, "${gapBefore}${before}"+literalStar+"${gapAfter}${after}")
	var out strings.Builder
	inWord := false
	for _, c := range text {
		if isWordLetter(c) {
			out.WriteRune(c)
			inWord = true
			continue
		}
		if inWord {
			out.WriteByte(' ')
		}
		headingMark := c == '#' && !inWord // but not that of C#
		layout := headingMark || unicode.IsSpace(c) || strings.ContainsRune(`*_|·•`, c)
		if !layout {
			out.WriteString(string(c) + " ")
		}
		inWord = false
	}
	if inWord {
		out.WriteByte(' ')
	}
	return out.String()
}

// isWordLetter reports whether c joins its neighbours in a word. Chinese and
// Japanese wrap without spaces, so each of their characters is a word.
func isWordLetter(c rune) bool {
	const firstCJK = 0x2E80
	return c < firstCJK && (unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c))
}

// codeWords keeps a line of code whole, since its spacing may matter.
func codeWords(text string) string {
	text = strings.TrimRight(text, " \t\n")
	if text == "" {
		return ""
	}
	unindented := strings.TrimLeft(text, " \t")
	if strings.HasPrefix(unindented, "```") || strings.HasPrefix(unindented, "~~~") {
		return "```\n" // a formatter may restyle the fence, or name its language
	}
	return byNumber(text) + "\n"
}

// pagePath matches the path of any page: "../adr/0007-use-kafka.md".
var pagePath = lazy.Regexp(`[\pL\d_./%+:@~-]+\.(?:md|markdown|mdx|adoc|asciidoc|rst|toml)\b`)

// byNumber replaces the path of a record, which moves, by its number, which does not.
func byNumber(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return pagePath().ReplaceAllStringFunc(text, func(file string) string {
		if name, ok := records.ParseName(path.Base(file)); ok {
			return "record" + name.Number
		}
		return file
	})
}
