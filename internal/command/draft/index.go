package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/command/edit"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// The lines around the part of an index page that adrvet writes.
const (
	indexStart = "<!-- adrvet:index -->"
	indexEnd   = "<!-- /adrvet:index -->"
)

// marks returns the offset of each line that is just the mark, outside code blocks.
func marks(text, mark string) []int {
	var found []int
	fences := markdown.Fences(text, 0)
	at := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == mark && !fences.Has(at) {
			found = append(found, at)
		}
		at += len(line)
	}
	return found
}

// Index returns the edit that brings a page's marked block up to date, or appends one.
func Index(log *records.Log, page *source.File) (source.Edit, error) {
	text := page.Text
	table := indexTable(log, page.Path)
	starts, ends := marks(text, indexStart), marks(text, indexEnd)
	all := slices.Concat(starts, ends)
	if len(all) == 0 {
		block := blankLineAfter(text) + indexStart + "\n" + table + indexEnd + "\n"
		return source.Edit{Start: len(text), End: len(text), New: block}, nil
	}
	isPair := len(starts) == 1 && len(ends) == 1 && starts[0] < ends[0]
	if !isPair {
		return source.Edit{}, fmt.Errorf("%s: an index needs one line %s and, further down, one line %s",
			page.Pos(all[0]), indexStart, indexEnd)
	}
	start, end := source.LineEnd(text, starts[0])+1, ends[0]
	if text[start:end] == table {
		return source.Edit{}, nil
	}
	return source.Edit{Start: start, End: end, New: table}, nil
}

// blankLineAfter returns what text lacks to end in a blank line.
func blankLineAfter(text string) string {
	switch {
	case strings.HasSuffix(text, "\n\n"):
		return ""
	case strings.HasSuffix(text, "\n"):
		return "\n"
	}
	return "\n\n"
}

func indexTable(log *records.Log, page string) string {
	var out strings.Builder
	out.WriteString("\n| Record | Title | Status | Date |\n|---|---|---|---|\n")
	link := func(r *records.Record) string {
		return "[" + markdown.Escape(r.ID) + "](" + edit.Link(page, r.Path) + ")"
	}
	for _, r := range log.Records {
		status := cmp.Or(string(r.Standing()), markdown.Escape(r.Front.Get("status").String()))
		if successors := r.Successors(); r.Standing() == records.Superseded && len(successors) > 0 {
			var links []string
			for _, s := range successors {
				links = append(links, link(s))
			}
			status += " by " + strings.Join(links, ", ")
		}
		title := markdown.Escape(r.Title)
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", link(r), title, status, markdown.Escape(r.Date))
	}
	return out.String() + "\n"
}

// HasIndex reports whether a page has either mark of an index.
func HasIndex(page *source.File) bool {
	return len(marks(page.Text, indexStart))+len(marks(page.Text, indexEnd)) > 0
}
