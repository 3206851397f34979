package draft

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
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

// marks returns where each of a page's lines that is just the mark begins.
func marks(text, mark string) []int {
	var found []int
	fences, at := markdown.Fences(text, 0), 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == mark && !fences.Has(at) {
			found = append(found, at)
		}
		at += len(line)
	}
	return found
}

// HasIndex reports whether a page has either mark of an index.
func HasIndex(page *source.File) bool {
	return len(marks(page.Text, indexStart))+len(marks(page.Text, indexEnd)) > 0
}

// Index returns the edit that brings a page's marked block up to date, or appends one.
func Index(log *records.Log, page *source.File) (source.Edit, error) {
	text, table := page.Text, indexTable(log, page.Path)
	starts, ends := marks(text, indexStart), marks(text, indexEnd)
	switch {
	case len(starts)+len(ends) == 0:
		gap := "\n\n"[min(2, len(text)-len(strings.TrimRight(text, "\n"))):]
		return source.Edit{Start: len(text), End: len(text), New: gap + indexStart + "\n" + table + indexEnd + "\n"}, nil
	case len(starts) != 1 || len(ends) != 1 || ends[0] < starts[0]:
		return source.Edit{}, fmt.Errorf("%s: an index needs one line %s and, further down, one line %s", page.Pos(append(starts, ends...)[0]), indexStart, indexEnd)
	}
	start := source.LineEnd(text, starts[0]) + 1
	if text[start:ends[0]] == table {
		return source.Edit{}, nil
	}
	return source.Edit{Start: start, End: ends[0], New: table}, nil
}

// Code that holds no markup stays code.
var escapedCode = lazy.Regexp("\\\\`([\\w ./()=:-]+)\\\\`")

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
		title := escapedCode().ReplaceAllString(markdown.Escape(r.Title), "`$1`")
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", link(r), title, status, markdown.Escape(r.Date))
	}
	return out.String() + "\n"
}
