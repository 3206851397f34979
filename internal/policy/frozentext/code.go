package frozentext

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

var (
	// What an indented paragraph of Markdown may be a part of: "- an item", "!!! note", "<details>", "[^1]: a footnote"
	container = lazy.Regexp(`^ {0,3}(?:[-*+] |\d+[.)] |!!!|\?\?\?|<|\[\^|:)`)

	// What stands before code in reStructuredText: "Run this::", ".. code-block:: sh"
	literalLead = lazy.Regexp(`^[^.\s].*::\s*$|^::\s*$|^\.\. (?:code|code-block|sourcecode)::`)
)

// codeBlocks returns the blocks of code in a record's body, in order.
func codeBlocks(r *records.Record) source.Spans {
	text := r.File.Text[:r.Body.End]
	fences := outline.Fences(text, r.Body.Start)
	lines := outline.Prose(text, r.Body.Start)
	var others source.Spans
	switch path.Ext(r.File.Path) {
	case ".adoc", ".asciidoc":
		others = listings(lines)
	case ".rst":
		others = indented(lines, 1, afterLiteralLead)
	case ".md", ".markdown":
		others = indented(lines, 4, outsideContainer)
	}

	all := slices.Concat(fences, others)
	slices.SortFunc(all, func(a, b source.Span) int { return a.Start - b.Start })
	var apart source.Spans
	for _, span := range all {
		if last := len(apart) - 1; last >= 0 && span.Start < apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// indented returns each run of indented lines after a blank one, where code may
// start. The function update is shown each line of prose, and says whether it may.
func indented(lines []outline.Line, depth int, update func(may bool, line string, first bool) bool) source.Spans {
	var spans source.Spans
	mayStart := false
	afterBlank := true
	inCode := false
	for _, line := range lines {
		if strings.TrimSpace(line.Text) == "" {
			afterBlank = true
			continue
		}
		isDeep := line.Indent() >= depth || line.Text[0] == '\t'
		switch {
		case isDeep && inCode:
			spans[len(spans)-1].End = line.End()
		case isDeep && afterBlank && mayStart:
			spans = append(spans, source.Span{Start: line.Start, End: line.End()})
			inCode = true
		default:
			mayStart = update(mayStart, line.Text, afterBlank && line.Indent() == 0)
			inCode = false
		}
		afterBlank = false
	}
	return spans
}

// outsideContainer holds from the first line of a paragraph in the margin, until a list or the like opens.
func outsideContainer(was bool, line string, first bool) bool {
	return (was || first) && !container().MatchString(line)
}

// afterLiteralLead holds below a line that announces code, and below its options.
func afterLiteralLead(was bool, line string, _ bool) bool {
	isOption := strings.HasPrefix(strings.TrimSpace(line), ":") // ":linenos:"
	return literalLead().MatchString(line) || (was && isOption)
}

// listings returns AsciiDoc's blocks between two lines of "----" or "....".
func listings(lines []outline.Line) source.Spans {
	var spans source.Spans
	var opening outline.Line
	for _, line := range lines {
		switch {
		case opening.Text != "" && line.Text == opening.Text:
			spans = append(spans, source.Span{Start: opening.Start, End: line.End()})
			opening = outline.Line{}
		case opening.Text == "" && (line.Text == "----" || line.Text == "...."):
			opening = line
		}
	}
	return spans
}

// InCode reports whether an offset of a record is in a block of code.
func InCode(r *records.Record, offset int) bool { return codeBlocks(r).Has(offset) }
