// Package scan finds what a text file says about records: ids, paths, links
// and waivers. It knows nothing of which records exist.
package scan

import (
	"path"
	"strings"
	"sync"

	"github.com/adrvet/adrvet/internal/lazy"
	"github.com/adrvet/adrvet/internal/markdown"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/tree"
)

// A File is a text file, whose structure is worked out only when asked for.
type File struct {
	*source.File
	Role  tree.Role
	Prose bool

	marks   []int // those that are telling
	lexer   lexer
	fences  func() markdown.Spans
	waivers func() []Waiver
	labels  func() map[string]string // of reference links
}

// New prepares a file for scanning.
func New(src *source.File) *File { return newFile(src, findMarks(src.Text)) }

func newFile(src *source.File, marks []int) *File {
	f := &File{File: src, marks: marks, Role: tree.RoleOf(src.Path), Prose: tree.IsProse(src.Path) && path.Base(src.Path) != "CMakeLists.txt"}
	f.fences = sync.OnceValue(func() markdown.Spans { return markdown.Fences(f.Text, 0) })
	f.labels, f.waivers = sync.OnceValue(f.readLabels), sync.OnceValue(f.readWaivers)
	// A schema dump outlives the migrations that it was made from, and is then the only source.
	if path.Ext(f.Path) != ".sql" && isGenerated(f.Text) {
		f.Role |= tree.Generated
	}
	return f
}

var generatedMark = lazy.Regexp(`(?im)^\W*(?:code generated .*do not edit|@generated\b|generated file\b|(?:this (?:file|page|code) (?:is|was|has been) )?(?:auto-?|automatically )generated\b|(?:this (?:file|page) (?:is|was) )?generated\b.*do not (?:edit|modify)|do not edit\b.*generated)`)

func isGenerated(text string) bool {
	const header = 2048 // room for a licence
	says := func(text string) bool {
		return strings.Contains(text, "generated") || strings.Contains(text, "Generated") || strings.Contains(text, "GENERATED")
	}
	if text = text[:min(len(text), header)]; !says(text) {
		return false
	}
	for line := range strings.Lines(text) {
		if says(line) && generatedMark().MatchString(line) {
			return true
		}
		if strings.HasPrefix(line, "package ") || strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "## ") {
			break
		}
	}
	return false
}

// InComment reports whether offset is in a comment or a docstring.
func (f *File) InComment(offset int) bool { return !f.Prose && f.tokens(offset).comments.Has(offset) }

// StringAt returns the contents of the string literal that holds offset.
func (f *File) StringAt(offset int) (markdown.Span, bool) {
	if f.Prose {
		return markdown.Span{}, false
	}
	return f.tokens(offset).strings.At(offset)
}

// InTest reports whether offset is in test code. Rust keeps its tests beside the code.
func (f *File) InTest(offset int) bool {
	if f.Role.Has(tree.Test) {
		return !f.Prose || !strings.EqualFold(path.Base(f.Path), "README.md")
	}
	if !strings.HasSuffix(f.Path, ".rs") {
		return false
	}
	i := strings.LastIndex(f.Text[:offset], "#[cfg(test)]\nmod ")
	return i >= 0 && !strings.Contains(f.Text[i:offset], "\n}\n") && strings.Contains(f.Text[i:source.LineEnd(f.Text, i+len("#[cfg(test)]\n"))], "{")
}

// Speaks reports whether the text at offset is the author's own word, and not
// an example in a fence or the data of a test.
func (f *File) Speaks(offset int) bool {
	if f.InTest(offset) {
		return f.InComment(offset)
	}
	if f.Prose {
		return !f.fences().Has(offset)
	}
	return !f.inHelp(offset)
}

var examplesHeading = lazy.Regexp(`(?m)^\s*(?:Examples?|EXAMPLES?):\s*$`)

// inHelp reports whether offset is among the examples of a help text.
func (f *File) inHelp(offset int) bool {
	const reach = 1000
	from := max(0, offset-reach)
	if before := f.Text[from:offset]; !strings.Contains(before, "Example") && !strings.Contains(before, "EXAMPLE") {
		return false // most files need no lexing
	}
	literal, ok := f.StringAt(offset)
	return ok && examplesHeading().MatchString(f.Text[max(from, literal.Start):offset])
}

// Passage returns the comment or paragraph around offset, or else its line.
func (f *File) Passage(offset int) markdown.Span {
	const reach = 4096
	from, to := max(0, offset-reach), min(len(f.Text), offset+reach)
	text := f.Text[from:to]
	span := markdown.Span{Start: source.LineBegin(text, offset-from), End: source.LineEnd(text, offset-from)}
	joins := func(int) bool { return false }
	if f.Prose {
		joins = func(start int) bool {
			line := strings.TrimSpace(text[start:source.LineEnd(text, start)])
			return line != "" && line[0] != '|'
		}
	} else if f.InComment(offset) {
		joins = func(start int) bool {
			line := text[start:source.LineEnd(text, start)]
			return f.InComment(from + start + len(line) - len(strings.TrimLeft(line, " \t")))
		}
	}
	for span.Start > 0 && joins(source.LineBegin(text, span.Start-1)) {
		span.Start = source.LineBegin(text, span.Start-1)
	}
	for span.End < len(text) && joins(span.End+1) {
		span.End = source.LineEnd(text, span.End+1)
	}
	return markdown.Span{Start: from + span.Start, End: from + span.End}
}

// Before returns up to n bytes of the line before offset.
func (f *File) Before(offset, n int) string {
	text := f.Text[max(0, offset-n):offset]
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// Occurrences calls visit with the offset of each needle in text.
func Occurrences(text, needle string, visit func(offset int)) {
	for offset := 0; ; offset += len(needle) {
		i := strings.Index(text[offset:], needle)
		if i < 0 {
			return
		}
		offset += i
		visit(offset)
	}
}

// IsWord reports whether text has a letter, digit or underscore at i.
func IsWord(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
