// Package reindex works out the text of a log's index and of its overview.
package reindex

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/index"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// WithBlock returns the text of a page with new contents in a block. A page that lacks the block gains it at the end.
func WithBlock(page *source.File, block index.Block, contents string) (string, error) {
	inside, marked, err := block.Find(page, outline.Read(page.Path, page.Text))
	switch {
	case err != nil:
		return "", err
	case marked:
		return splice(page.Text, inside, contents), nil
	}
	return page.Text + blankLineAfter(page.Text) + block.Open() + "\n" + contents + block.Close() + "\n", nil
}

func splice(text string, span source.Span, replacement string) string {
	return text[:span.Start] + replacement + text[span.End:]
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

// Table returns adrvet's own table of a log's records, for the page at a path.
func Table(log *records.Log, page string) string {
	var out strings.Builder
	out.WriteString("\n| Record | Title | Status | Date |\n|---|---|---|---|\n")
	for _, r := range log.Records {
		out.WriteString(tableRow(r, page) + "\n")
	}
	return out.String() + "\n"
}

func tableRow(r *records.Record, page string) string {
	status := cmp.Or(string(r.Standing()), outline.Escape(r.Front.Get("status").String())) + bySuccessors(r, page)
	return fmt.Sprintf("| %s | %s | %s | %s |", link(r, page), outline.Escape(r.Title), status, outline.Escape(r.Date))
}

// bySuccessors returns the " by ADR-N" that follows the status of a superseded record, or "".
func bySuccessors(r *records.Record, page string) string {
	var links []string
	for _, successor := range r.Successors() {
		links = append(links, link(successor, page))
	}
	if r.Standing() != records.Superseded || links == nil {
		return ""
	}
	return " by " + strings.Join(links, ", ")
}

func link(r *records.Record, page string) string {
	return "[" + outline.Escape(r.ID) + "](" + edit.Link(page, r.Path) + ")"
}
