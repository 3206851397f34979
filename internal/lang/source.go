package lang

import (
	"slices"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// A Source is the text of a file in some language. It is lexed only as far as
// it is asked about, since most citations are near the top. It is safe for concurrent use.
type Source struct {
	language *Language
	tests    lazy.Value[source.Spans]

	mu    sync.Mutex
	lexer lexer
}

// Read prepares a text, whose lines end in "\n" as those of a [source.File] do. No text is an error.
func (l *Language) Read(text string) *Source {
	return &Source{language: l, lexer: lexer{text: text, language: l}}
}

// Language returns the language that the text is read in.
func (s *Source) Language() *Language { return s.language }

// InComment reports whether offset is in a comment or a docstring, delimiters included.
func (s *Source) InComment(offset int) bool {
	t, ok := s.upTo(offset).tokenAt(offset)
	return ok && t.isComment
}

// StringAt returns the whole contents of the literal whose text holds offset. A regular expression
// and the text of a JSX element are literals. The x of "a ${x}" is code, and no part of the text.
func (s *Source) StringAt(offset int) (source.Span, bool) {
	found := s.upTo(offset)
	t, ok := found.tokenAt(offset)
	if !ok || t.isComment {
		return source.Span{}, false
	}
	return found.literals[t.literal], true
}

// InTest reports whether offset is in a test that stands beside the code, as Rust's do.
func (s *Source) InTest(offset int) bool {
	find := s.language.testItems
	return find != nil && s.tests.Get(func() source.Spans { return find(s.Code()) }).Has(offset)
}

// Code returns the text with a space for each byte of its comments and of its
// literals' text, line ends too. The quotes stay, and so does every offset.
func (s *Source) Code() string { return s.blank(len(s.lexer.text), true) }

// CodeThrough returns the start of [Source.Code], up to a line end that follows an offset and is in no brackets.
// It lexes no further, so it is for a caller that knows the rest to hold nothing for it.
func (s *Source) CodeThrough(offset int) string {
	s.mu.Lock()
	l := &s.lexer
	l.readTo(min(offset, len(l.text)))
	endsLine := func() bool { return strings.HasSuffix(l.before(), "\n") && !strings.HasSuffix(l.before(), "\\\n") }
	for l.pos < len(l.text) && (l.brackets > 0 || !endsLine()) {
		l.readTo(min(l.find("\n")+1, len(l.text)))
	}
	end := l.pos
	s.mu.Unlock()
	return s.blank(end, true)
}

// WithoutComments returns the text with a space for each byte of its comments and docstrings.
func (s *Source) WithoutComments() string { return s.blank(len(s.lexer.text), false) }

var spaces = strings.Repeat(" ", 256)

// blank takes an end that lies in no comment or literal.
func (s *Source) blank(end int, literalsToo bool) string {
	var code strings.Builder
	code.Grow(end)
	for _, t := range s.upTo(end - 1).tokens {
		if t.End > end || (!t.isComment && !literalsToo) {
			continue
		}
		code.WriteString(s.lexer.text[code.Len():max(code.Len(), t.Start)])
		for code.Len() < t.End {
			code.WriteString(spaces[:min(len(spaces), t.End-code.Len())])
		}
	}
	code.WriteString(s.lexer.text[code.Len():end])
	return code.String()
}

// Scripts returns the parts of a page or a component that are JavaScript or TypeScript.
// Each expression in a component's markup is one.
func (s *Source) Scripts() source.Spans {
	var scripts source.Spans
	for _, section := range s.upTo(len(s.lexer.text)).sections {
		if section.language == JavaScript {
			scripts = append(scripts, section.Span)
		}
	}
	return scripts
}

// Unclosed returns the offset of a comment or a literal that is never closed, and so hides the rest of the text.
func (s *Source) Unclosed() (offset int, found bool) {
	unclosed := s.upTo(len(s.lexer.text)).unclosed
	if unclosed == nil {
		return 0, false
	}
	return unclosed.Start, true
}

// Delimiters are what stands around a comment. Close is "" for one that ends with its line.
type Delimiters struct{ Open, Close string }

// CommentStyle returns how to write a comment above the line that starts at an offset.
// It follows the line's own comment, if there is one. It reports false if the language has no comments.
func (s *Source) CommentStyle(lineStart int) (Delimiters, bool) {
	language := s.language
	for _, section := range s.upTo(lineStart).sections {
		if section.Start <= lineStart && lineStart <= section.End {
			language = section.language
		}
	}
	line := strings.TrimLeft(s.lexer.text[lineStart:], " \t")
	i := slices.IndexFunc(language.syntax, func(f form) bool {
		return f.isComment && f.close == "" && strings.HasPrefix(line, f.open)
	})
	if i < 0 {
		i = slices.IndexFunc(language.syntax, func(f form) bool { return f.isComment })
	}
	if i < 0 {
		return Delimiters{}, false
	}
	return Delimiters{Open: language.syntax[i].open, Close: language.syntax[i].close}, true
}

// upTo returns all that begins at or before offset, and perhaps more.
func (s *Source) upTo(offset int) lexed {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lexer.readTo(min(offset+1, len(s.lexer.text)))
	return s.lexer.lexed
}

func (found lexed) tokenAt(offset int) (token, bool) {
	i, _ := slices.BinarySearchFunc(found.tokens, offset+1, func(t token, end int) int { return t.End - end })
	if i < len(found.tokens) && found.tokens[i].Start <= offset {
		return found.tokens[i], true
	}
	return token{}, false
}
