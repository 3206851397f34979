package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/lang"
	"github.com/adrvet/adrvet/records/source"
)

// Waive returns an edit that adds a waiver of a rule for one line, with the reason left to write.
// It reports false if there is no safe place for a comment, as in JSON or inside a long string.
func (f *File) Waive(rule string, line int) (source.Edit, bool) {
	for _, edit := range f.waiverEdits(rule, line) {
		edited := New(source.Decode(f.Path, []byte(f.Text[:edit.Start]+edit.New+f.Text[edit.End:])))
		moved := line + strings.Count(edit.New, "\n")
		if slices.ContainsFunc(edited.Waivers(), func(w Waiver) bool { return w.Covers(rule, moved) }) {
			return edit, true
		}
	}
	return source.Edit{}, false
}

// waiverEdits returns the ways to waive a line that do not harm the text around it, the best first.
func (f *File) waiverEdits(rule string, line int) []source.Edit {
	start := f.LineStart(line)
	text := f.Line(line)
	end := start + len(text)
	style, ok := f.commentStyle(start)
	if !ok {
		return nil
	}
	comment := strings.TrimSpace(style.Open + " " + directive + " " + rule + " " + style.Close)
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	above := source.Edit{Start: start, End: start, New: indent + comment + "\n"}
	beside := source.Edit{Start: end, End: end, New: " " + comment}

	switch {
	case line == 1 && f.Outline().Start > 0: // nothing may come before the frontmatter
		return []source.Edit{{Start: end, End: end, New: "\n# " + directive + "-file " + rule}}
	case f.Prose && style == htmlComment && !strings.HasPrefix(text, "#"):
		return []source.Edit{beside} // a line of its own would split a paragraph or a table
	case line == 1 && (strings.HasPrefix(text, "#!") || strings.HasPrefix(text, "<?")):
		return nil // these must come first, and take nothing after them
	case line > 1 && strings.HasSuffix(f.Line(line-1), `\`):
		return nil // the line continues the one above
	}
	return []source.Edit{above, beside}
}

var htmlComment = lang.Delimiters{Open: "<!--", Close: "-->"}

// commentStyle returns how a comment is written on the line that starts at an offset.
func (f *File) commentStyle(start int) (lang.Delimiters, bool) {
	switch strings.ToLower(path.Ext(f.Path)) {
	case ".rst":
		return lang.Delimiters{Open: ".."}, true
	case ".adoc":
		return lang.Delimiters{Open: "//"}, true
	}
	if f.Prose && start < f.Outline().Start {
		return lang.Delimiters{Open: "#"}, true
	}
	if f.Prose {
		return htmlComment, true
	}
	return f.code().CommentStyle(start)
}
