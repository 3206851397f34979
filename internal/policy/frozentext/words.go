package frozentext

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

var (
	// "\[", or a backslash that breaks the line, but not that of "C:\tmp"
	escape = lazy.Regexp(`\\(?P<escaped>[[:punct:]\x01\x02]|$)`)

	address = lazy.Regexp(urlPattern)
)

// A splitter splits masked prose into words, each followed by a space. A code span may go on over several lines.
type splitter struct{ inCode bool }

// line leaves out what a formatter may change: emphasis, escapes, and rules.
func (s *splitter) line(text string) string {
	unmasked := standIns.Replace(text)
	onlyMarks := strings.Trim(unmasked, "-*_:| \t") == ""
	if !s.inCode && (onlyMarks || outline.IsRule(unmasked)) {
		return ""
	}
	return s.words(text)
}

// row keeps each value of a table's row in its column.
func (s *splitter) row(text string) string {
	var cells []string
	for _, cell := range outline.Cells(outline.Line{Text: text}) {
		if strings.Trim(cell.Text, "•·") == "" && cell.Text != "" {
			cells = append(cells, "• ") // a tick
		} else {
			cells = append(cells, s.words(strings.ReplaceAll(cell.Text, `\|`, "|")))
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return strings.Join(cells, "| ")
}

func (s *splitter) words(text string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(text, string([]byte{codeStart, codeEnd}))
		if end < 0 {
			end = len(text)
		}
		if s.inCode {
			writeWhole(&out, byNumber(text[:end]))
		} else {
			writeProse(&out, byNumber(text[:end]))
		}
		if end == len(text) {
			return out.String()
		}
		out.WriteString("` ")
		s.inCode = text[end] == codeStart
		text = text[end+1:]
	}
}

// writeWhole splits text at spaces only, since each of its marks matters.
func writeWhole(out *strings.Builder, text string) {
	for word := range strings.FieldsSeq(text) {
		out.WriteString(word + " ")
	}
}

// writeProse keeps each URL whole. One may move from http to https.
func writeProse(out *strings.Builder, text string) {
	text = escape().ReplaceAllString(text, "${escaped}")
	done := 0
	for _, m := range address().FindAllStringIndex(text, -1) {
		writeWords(out, text[done:m[0]])
		_, url, _ := strings.Cut(text[m[0]:m[1]], "://")
		writeWhole(out, "//"+standIns.Replace(strings.TrimSuffix(url, ">")))
		done = m[1]
	}
	writeWords(out, text[done:])
}

// writeWords splits text at spaces and punctuation.
func writeWords(out *strings.Builder, text string) {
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
		if layout := unicode.IsSpace(c) || strings.ContainsRune(`*_|·•`, c); !layout {
			out.WriteString(string(c) + " ")
		}
		inWord = false
	}
	if inWord {
		out.WriteByte(' ')
	}
}

// isWordLetter reports whether c joins its neighbours in a word. Chinese and
// Japanese wrap without spaces, so each of their characters is a word.
func isWordLetter(c rune) bool {
	const firstCJK = 0x2E80
	return c < firstCJK && (unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c))
}

// codeWords keeps a line of code whole, since its spacing may matter. The line is at a span of a block.
func codeWords(text string, code *outline.Block, at source.Span) string {
	text = strings.TrimRight(text, " \t")
	atEdge := at.Start <= code.Start || at.End >= code.End
	unquoted := strings.TrimLeft(text, " \t>")
	isFence := atEdge && strings.ContainsAny(code.Fence, "`~") && strings.HasPrefix(unquoted, code.Fence)
	switch {
	case text == "":
		return ""
	case isFence && strings.EqualFold(code.Language, "adrvet"):
		return "```adrvet\n" // under any other name the block is not enforced
	case isFence:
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
			return "record" + cmp.Or(name.Number, path.Base(file)) // one that is named by its date has none
		}
		return file
	})
}
