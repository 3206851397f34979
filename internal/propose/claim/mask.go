package claim

// This file puts one character in the place of each span of code, so that no pattern reads code as prose.

import (
	"sort"
	"strings"
	"unicode"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
)

// The marks are a plane of Unicode's characters for private use. The nth stands for a record's nth span.
const firstMark, lastMark = 0xF0000, 0xFFFFD

func isMark(r rune) bool { return firstMark <= r && r <= lastMark }

// spans is the spans of code in a record, in order.
type spans []outline.Line

// in returns the code that a text's marks stand for.
func (code spans) in(masked string) []string {
	var texts []string
	for _, r := range masked {
		if isMark(r) {
			texts = append(texts, unwrapped(strings.Join(strings.Fields(code[r-firstMark].Text), " ")))
		}
	}
	return texts
}

// unwrapped drops the signs round AsciiDoc's `+literal+`.
func unwrapped(text string) string {
	if len(text) > 2 && text[0] == '+' && text[len(text)-1] == '+' {
		return text[1 : len(text)-1]
	}
	return text
}

// role matches the ":func:" that reStructuredText puts before a name.
var role = pattern.New(`(?::[a-z]+)+:(\p{Co})`)

func withoutRoles(text string) string {
	if strings.Count(text, ":") < 2 {
		return text
	}
	return role().ReplaceAllString(text, "$1")
}

func (code spans) restore(masked string) string {
	var text strings.Builder
	for _, r := range masked {
		if isMark(r) {
			text.WriteString("`" + code.in(string(r))[0] + "`")
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

// A passage is some lines as one, masked and without markup.
type passage struct {
	text   string
	lines  []outline.Line
	starts []int // of each line in text
}

// offset returns where the line that holds a part of the text starts in the record.
func (p passage) offset(at int) int { return p.lines[sort.SearchInts(p.starts, at+1)-1].Start }

func (code spans) mask(lines []outline.Line) passage {
	p := passage{lines: lines}
	var text strings.Builder
	for _, line := range lines {
		p.starts = append(p.starts, text.Len())
		if plain := outline.Plain(code.maskLine(line)); plain != "" {
			text.WriteString(withoutRoles(plain) + " ")
		}
	}
	p.text = strings.TrimSpace(text.String())
	return p
}

func (code spans) maskLine(line outline.Line) string {
	next := sort.Search(len(code), func(i int) bool { return code[i].End() > line.Start })
	var text strings.Builder
	for i, r := range line.Text {
		at := line.Start + i
		for next < len(code) && code[next].End() <= at {
			next++
		}
		inCode := next < len(code) && code[next].Start <= at
		switch {
		case inCode && code[next].Start == at && isMark(rune(firstMark+next)):
			text.WriteRune(rune(firstMark + next))
		case !inCode:
			text.WriteString(asProse(r))
		}
	}
	return text.String()
}

func asProse(r rune) string {
	switch {
	case r == '*' || unicode.Is(unicode.Co, r):
		return ""
	case r == '’':
		return "'"
	}
	return string(r)
}
