package scan

import (
	"regexp"
	"strings"
)

// Before returns up to n bytes of the line before offset.
func (f *File) Before(offset, n int) string {
	text := f.Text[max(0, offset-n):offset]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// After returns up to n bytes from offset on. Unlike [File.Before], it may span lines.
func (f *File) After(offset, n int) string {
	return f.Text[offset:min(len(f.Text), offset+n)]
}

// Occurrences calls visit with the offset of each needle in text.
func Occurrences(text, needle string, visit func(offset int)) {
	offset := 0
	for {
		i := strings.Index(text[offset:], needle)
		if i < 0 {
			return
		}
		visit(offset + i)
		offset += i + len(needle)
	}
}

// IsWord reports whether text has an ASCII letter, a digit or an underscore at i.
// It has none before its start or past its end.
func IsWord(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return c == '_' || isDigit(c) || isLetter(c)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= lower(c) && lower(c) <= 'z' }

// caseBit is all that tells an ASCII letter from its capital.
const caseBit = 0x20

// lower returns a letter in lower case. No other byte becomes a letter.
func lower(c byte) byte { return c | caseBit }

// startsWithAny reports whether the first byte of text is one of chars.
func startsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[0]) >= 0
}

// endsWithAny reports whether the last byte of text is one of chars.
func endsWithAny(text, chars string) bool {
	return text != "" && strings.IndexByte(chars, text[len(text)-1]) >= 0
}

// A match gives the named groups of a regular expression.
type match struct {
	re     *regexp.Regexp
	groups []string
}

// find returns the first match in text, if there is one.
func find(re *regexp.Regexp, text string) (match, bool) {
	groups := re.FindStringSubmatch(text)
	return match{re: re, groups: groups}, groups != nil
}

func (m match) group(name string) string { return m.groups[m.re.SubexpIndex(name)] }
