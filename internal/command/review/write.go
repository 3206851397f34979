package review

import (
	"fmt"
	"strings"

	"github.com/adrvet/adrvet/internal/command/view"
)

// Text returns the review for a terminal. Unless it is verbose, each section keeps to a few rows.
func (r *Review) Text(verbose bool) string {
	const mostRows = 5

	var page view.Page
	page.Linef("%s", r.headline().In(textStyle(verbose)))
	for _, section := range r.sections(verbose) {
		shown := section.Rows
		if !verbose && len(shown) > mostRows+1 { // a line that counts one row might as well show it
			shown = shown[:mostRows]
		}
		page.Linef("")
		page.Linef("%s", section.Title)
		style := textStyle(verbose || section.uncut)
		for _, row := range shown {
			page.Linef("  %s", row.In(style))
		}
		if more := len(section.Rows) - len(shown); more > 0 {
			page.Linef("  and %d more; --verbose shows them", more)
		}
	}
	return page.String()
}

// textStyle writes text as it is, and cuts a long one unless it is wanted whole.
func textStyle(whole bool) Style {
	write := func(text string) string {
		if whole {
			return text
		}
		return view.Clip(text, 200)
	}
	return Style{Name: write, Quote: write}
}

// Markdown returns the review for GitHub, in which a comment holds at most 65,536 characters.
// All that comes from the repository is in code spans, where nothing is markup, a link or a mention.
func (r *Review) Markdown() string {
	const (
		limit    = 60_000 // in bytes, for the rows
		unfolded = 10
	)
	style := Style{Name: view.Code, Quote: view.Code}

	var out strings.Builder
	fmt.Fprintf(&out, "## Decisions\n\n%s\n", r.headline().In(style))
	sections := r.sections(false)
	for _, section := range sections {
		lines := section.Lines(style, limit/len(sections))
		fmt.Fprintf(&out, "\n### %s\n\n", section.Title)
		out.WriteString(strings.Join(lines[:min(len(lines), unfolded)], ""))
		if len(lines) > unfolded {
			fmt.Fprintf(&out, "\n<details><summary>%d more</summary>\n\n%s\n</details>\n",
				len(section.Rows)-unfolded, strings.Join(lines[unfolded:], ""))
		}
	}
	return out.String()
}

// Lines returns as many rows as fit in some bytes, as the items of a list, and then a count of the rest.
func (s Section) Lines(style Style, room int) []string {
	var lines []string
	for i, row := range s.Rows {
		line := "- " + row.In(style) + "\n"
		if room -= len(line); room < 0 {
			return append(lines, fmt.Sprintf("- and %d more, which `adrvet review --verbose` shows\n", len(s.Rows)-i))
		}
		lines = append(lines, line)
	}
	return lines
}
