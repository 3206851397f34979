package constraint

// This file finds the blocks that would enforce nothing, because a fence is mistyped or missing.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/suggest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/outline"
)

// noteSlips looks at code in another language, for signs that it was meant to be ours.
func (b *Blocks) noteSlips(r *records.Record, code *outline.Block) {
	if resemblesLanguage(code.Language) && opensWithVerb(code.Lines) {
		b.warnf(r, code.Start, "a block marked %q enforces nothing; did you mean %q?", code.Language, language)
	}
	for i, line := range code.Lines {
		// An example would have needed a longer fence around it.
		if strings.TrimSpace(line.Text) == code.Fence+language && opensWithVerb(code.Lines[i+1:]) {
			b.warnf(r, line.Start, "this block enforces nothing, since the code at line %d is not closed above it",
				r.File.Pos(code.Start).Line)
		}
	}
}

// openers are how a block begins in Markdown, reStructuredText and AsciiDoc.
var openers = []string{
	"```" + language, "~~~" + language,
	".. code-block:: " + language, ".. code:: " + language,
	"[source," + language + "]", "[source, " + language + "]", "[," + language + "]",
}

// noteLostOpeners finds what would open a block, if it were not a table's cell or indented into a paragraph.
func (b *Blocks) noteLostOpeners(r *records.Record, text *outline.Block) {
	lines := text.Lines
	if text.Kind == outline.Row {
		lines = text.Cells()
	}
	for _, line := range lines {
		if slices.Contains(openers, line.Text) {
			b.warnf(r, line.Start, "this block enforces nothing, since it is read as a part of the text or table around it")
		}
	}
}

func (b *Blocks) warnf(r *records.Record, offset int, format string, args ...any) {
	b.Misspelt = append(b.Misspelt, node.Problem{Pos: r.File.Pos(offset), Message: fmt.Sprintf(format, args...)})
}

// resemblesLanguage reports whether a fence's language is nearly ours: "adrvte", "adr-vet".
func resemblesLanguage(name string) bool {
	startsAlike := strings.HasPrefix(name, "a") || strings.HasPrefix(name, "A")
	return startsAlike && suggest.Nearest(name, []string{language}) != ""
}

// opensWithVerb reports whether the first line that is not blank or a comment starts as a constraint does.
func opensWithVerb(lines []outline.Line) bool {
	for _, line := range lines {
		first, _, _ := strings.Cut(line.Trimmed().Text, " ")
		if first != "" && !strings.HasPrefix(first, "#") {
			return slices.Contains(verbs, first)
		}
	}
	return false
}
