package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/outline"
	"github.com/adrvet/adrvet/records"
)

// gist returns the first paragraph or bullet of a record's summary, or of its decision.
func gist(r *records.Record) string {
	for _, name := range []string{"Summary", "Decision", "Decision Outcome"} {
		h := r.Section(name)
		if h == nil {
			continue
		}
		if text := opening(r.File.Text[:h.End], min(h.Body, h.End)); text != "" {
			return Clip(text, 400)
		}
	}
	return ""
}

// opening returns the first paragraph of text[start:]. One such as "We will:" gains the first items of its list.
func opening(text string, start int) string {
	paragraph, rest := firstParagraph(outline.Prose(text, start))
	lead := plainText(paragraph)
	if !strings.HasSuffix(lead, ":") {
		return lead
	}
	items := listAfter(paragraph, rest)
	if len(items) == 0 {
		return lead
	}
	between := text[paragraph[len(paragraph)-1].End():items[0][0].Start]
	if strings.TrimSpace(between) != "" {
		return lead // the colon leads to a block of code
	}

	const mostItems = 3
	var phrases []string
	for _, item := range items[:min(len(items), mostItems)] {
		phrases = append(phrases, strings.TrimRight(plainText(item), ".,;:"))
	}
	if len(items) > mostItems {
		phrases = append(phrases, "…")
	}
	return lead + " " + strings.Join(phrases, "; ")
}

// firstParagraph returns the lines of the first paragraph or bullet, past any heading or table, and those after it.
func firstParagraph(lines []outline.Line) (paragraph, rest []outline.Line) {
	for i, line := range lines {
		_, bulleted := outline.Content(line)
		isHeadingOrTable := strings.HasPrefix(line.Text, "#") || strings.HasPrefix(line.Text, "|")
		isProse := strings.TrimSpace(line.Text) != "" && !isHeadingOrTable && !outline.IsRule(line.Text)
		endsParagraph := bulleted || !isProse
		if paragraph != nil && endsParagraph {
			return paragraph, lines[i:]
		}
		if isProse {
			paragraph = append(paragraph, line)
		}
	}
	return paragraph, nil
}

// listAfter returns the first paragraph of each item in the list that follows a lead. Nested lists are left out.
func listAfter(lead, lines []outline.Line) (items [][]outline.Line) {
	_, leadIsBullet := outline.Content(lead[0])
	indent := 0 // of the items
	for i, line := range lines {
		isNested := items != nil && line.Indent() > indent
		if isNested || strings.TrimSpace(line.Text) == "" {
			continue
		}
		_, bulleted := outline.Content(line)
		isBesideLead := leadIsBullet && line.Indent() <= lead[0].Indent()
		if !bulleted || isBesideLead || outline.IsRule(line.Text) {
			break
		}
		item, _ := firstParagraph(lines[i:])
		items = append(items, item)
		indent = line.Indent()
	}
	return items
}

// plainText joins some lines, without their bullets and markup.
func plainText(lines []outline.Line) string {
	var text strings.Builder
	for _, line := range lines {
		content, _ := outline.Content(line)
		text.WriteString(" " + content.Text)
	}
	return OneLine(outline.Plain(text.String()))
}
