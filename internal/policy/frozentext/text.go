package frozentext

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A line is the words of one line of a body, each followed by a space.
type line struct {
	words  string
	offset int
}

// A block is a paragraph, a list item, a heading, a table row or a fenced
// example. Reflowing the text changes its lines, but not their sum.
type block []line

func (b block) words() string {
	var all strings.Builder
	for _, l := range b {
		all.WriteString(l.words)
	}
	return all.String()
}

var (
	// What says nothing of the decision: comments and link targets. Code spans
	// are matched so that nothing is found inside them.
	unspoken = lazy.Regexp("(`(?:[^`\n]|\n[^`\n])+\n?`)" +
		`|(<https?://[^\s<>]*>|https?://[^\s<>()\[\]]*[^\s<>()\[\].,;:])` +
		`|(<!--(?s:.*?)-->)|(?m:^\.\. (adrvet:ignore.*))` +
		`|\](\(\n?(?:[^()\n]|\n[^()\n]|\([^()\n]*\))*\n?\))|(?m:^ {0,3}(\[[^\]^\n]+\]:[ \t]*\n?[ \t]*\S+))` +
		`|\b(?:href|src)=("[^"\n]*")|\b(?:link|xref):([^\s\[]+)\[`)
	pagePath = lazy.Regexp(`[\pL\d_./%+:@~-]+\.(?:md|markdown|mdx|adoc|asciidoc|rst|toml)\b`)
)

// The first two groups of unspoken.
const codeSpan, bareURL = 1, 2

// star stands for a "*" in a code span, which is no emphasis.
const star = '\x01'

// spoken returns the text with what is unspoken blanked out, at the same offsets.
func spoken(text string, from int, fences markdown.Spans) []byte {
	data := []byte(text)
	for _, fence := range slices.Concat(fences, markdown.Spans{{Start: len(text), End: len(text)}}) {
		for _, m := range unspoken().FindAllStringSubmatchIndex(text[from:fence.Start], -1) {
			group := len(m)/2 - 1
			for m[2*group] < 0 {
				group--
			}
			start, end := from+m[2*group], from+m[2*group+1]
			if group == codeSpan {
				copy(data[start:], strings.ReplaceAll(text[start:end], "*", string(star)))
			} else if blank(data, start, end); group == bareURL {
				data[start] = '@' // it may be repaired, but not removed
			}
		}
		from = fence.End
	}
	return data
}

// blocks reads a record's body, less the hidden spans.
func blocks(r *records.Record, hidden []source.Span) []block {
	text := r.File.Text[:r.Body.End]
	fences := markdown.Fences(text, r.Body.Start)
	data := spoken(text, r.Body.Start, fences)
	for _, span := range hidden {
		blank(data, span.Start, span.End)
	}

	var all []block
	var open bool // the last block may go on
	offset := r.Body.Start
	for raw := range strings.Lines(string(data[offset:])) {
		l := line{offset: offset}
		offset += len(raw)
		content, bulleted := markdown.Content(markdown.Line{Text: strings.TrimRight(raw, " \t\n")})
		if mark := strings.TrimLeft(raw[:content.Start], " \t>"); bulleted && unicode.IsDigit(rune(mark[0])) {
			content.Text = strings.Replace(mark, ")", ".", 1) + content.Text // others may cite an item by its number
		}
		alone := strings.HasPrefix(content.Text, "#") || strings.HasPrefix(content.Text, "|")
		if fence, fenced := fences.At(l.offset); fenced {
			indent := fence.Start + len(text[fence.Start:]) - len(strings.TrimLeft(text[fence.Start:], " \t"))
			l.words, bulleted, alone = codeWords(strings.TrimPrefix(raw, text[fence.Start:indent])), l.offset == fence.Start, false
		} else if l.words = words(content.Text); l.words == "" {
			open = open && strings.TrimSpace(text[l.offset:offset]) != ""
		}
		if l.words == "" {
			continue
		}
		if !open || bulleted || alone {
			all = append(all, nil)
		}
		all[len(all)-1], open = append(all[len(all)-1], l), !alone
	}
	return all
}

func blank(data []byte, start, end int) {
	for i := start; i < end && i < len(data); i++ {
		if data[i] != '\n' {
			data[i] = ' '
		}
	}
}

// codeWords keeps a line of code whole, since its spacing may matter.
func codeWords(text string) string {
	if text = strings.TrimRight(text, " \t\n"); text == "" {
		return ""
	}
	if mark := strings.TrimLeft(text, " \t"); strings.HasPrefix(mark, "```") || strings.HasPrefix(mark, "~~~") {
		return "```\n" // a formatter may restyle the fence, or name its language
	}
	return byNumber(text) + "\n"
}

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

// literalMark finds the marks that cannot be emphasis, as in "2 * 3" and "max_size".
var literalMark = lazy.Regexp(`(^| )\*( |$)|([\pL\d])_([\pL\d])`)

// words splits prose at spaces and punctuation, and leaves out what a formatter
// may change: emphasis, escapes, and the marks of headings, tables and rules.
func words(text string) string {
	if strings.Trim(text, "-*_:| \t") == "" || markdown.IsRule(text) {
		return ""
	}
	text = strings.ReplaceAll(byNumber(text), `\`, "")
	text = literalMark().ReplaceAllString(text, "$1$3"+string(star)+"$2$4")
	var out strings.Builder
	inWord := false
	for _, c := range text {
		// Past U+2E80 are the scripts that wrap without spaces.
		letter := c < 0x2E80 && (unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c))
		if inWord && !letter {
			out.WriteByte(' ')
		}
		hash := c == '#' && !inWord // but not that of C#
		if inWord = letter; letter {
			out.WriteRune(c)
		} else if !unicode.IsSpace(c) && !hash && !strings.ContainsRune(`*_|·•`, c) {
			out.WriteString(string(c) + " ")
		}
	}
	if inWord {
		out.WriteByte(' ')
	}
	return out.String()
}
