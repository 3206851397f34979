package revise

import (
	"path"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/records"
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
	// are matched only so that nothing is found inside them.
	unspoken = lazy.Regexp("`(?:[^`\n]|\n[^`\n])+\n?`" + `|(<!--(?s:.*?)-->)|\](\((?:[^()\n]|\n[^()\n]|\([^()\n]*\))*\))|(?m:^ {0,3}\[[^\]^\n]+\]:[ \t]*(\S+))` +
		`|(https?://[^\s<>()\[\]]*[^\s<>()\[\].,;:])|\b(?:href|src)=("[^"\n]*")|\b(?:link|xref):([^\s\[]+)\[|(?m:^\.\. (adrvet:ignore.*))`)
	pagePath = lazy.Regexp(`[\pL\d_./%+:@~-]+\.(?:md|markdown|mdx|adoc|asciidoc|rst|toml)\b`)
)

const bareURL = 4 // its group in unspoken

// blocks reads a record's body, less the hidden spans.
func blocks(r *records.Record, hidden []markdown.Span) []block {
	text := r.File.Text[:r.Body.End]
	fences := markdown.Fences(text, r.Body.Start)
	data := []byte(text)
	from := r.Body.Start
	for _, fence := range append(fences[:len(fences):len(fences)], markdown.Span{Start: len(text), End: len(text)}) {
		for _, m := range unspoken().FindAllStringSubmatchIndex(text[from:fence.Start], -1) {
			for i := 2; i < len(m); i += 2 {
				blank(data, from+m[i], from+m[i+1]) // nothing, for a group that did not match
			}
			if url := m[2*bareURL]; url >= 0 {
				data[from+url] = '@' // it may be repaired, but not removed
			}
		}
		from = fence.End
	}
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
			content.Text = mark + content.Text // others may cite an item by its number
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

// words splits prose at spaces and punctuation, and leaves out what a formatter
// may change: emphasis, escapes, and the marks of headings, tables and rules.
func words(text string) string {
	if strings.Trim(text, "-*_:| \t") == "" || markdown.IsRule(text) {
		return ""
	}
	var out strings.Builder
	inWord := false
	for _, c := range byNumber(text) {
		// Past U+2E80 are the scripts that wrap without spaces.
		letter := c < 0x2E80 && (unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c))
		if inWord && !letter {
			out.WriteByte(' ')
		}
		hash := c == '#' && !inWord // but not that of C#
		if inWord = letter; letter {
			out.WriteRune(c)
		} else if !unicode.IsSpace(c) && !hash && !strings.ContainsRune(`*_\|·•`, c) {
			out.WriteString(string(c) + " ")
		}
	}
	if inWord {
		out.WriteByte(' ')
	}
	return out.String()
}
