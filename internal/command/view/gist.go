package view

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// gist returns the first paragraph or bullet of a record's summary, or of its decision.
func gist(r *records.Record) string {
	for _, name := range []string{"Summary", "Decision", "Decision Outcome"} {
		if s := r.FindSection(name); s != nil {
			if text := opening(s); text != "" {
				return Clip(text, 400)
			}
		}
	}
	return ""
}

// opening returns the first paragraph of a section. One such as "We will:" gains the first items of its list.
func opening(s *outline.Section) string {
	blocks := slices.Collect(outline.Walk(s.AllBlocks()))
	first := slices.IndexFunc(blocks, func(b *outline.Block) bool { return b.Kind == outline.Paragraph })
	if first < 0 {
		return ""
	}
	lead := plainText(blocks[first])
	leadsToList := strings.HasSuffix(lead, ":") && first+1 < len(blocks) && blocks[first+1].Kind == outline.List
	if !leadsToList {
		return lead
	}

	const mostItems = 3
	items := blocks[first+1].Children
	var phrases []string
	for _, item := range items[:min(len(items), mostItems)] {
		phrases = append(phrases, strings.TrimRight(plainText(item.Opening()), ".,;:"))
	}
	if len(items) > mostItems {
		phrases = append(phrases, "…")
	}
	return lead + " " + strings.Join(phrases, "; ")
}

func plainText(b *outline.Block) string { return printable.OneLine(outline.Plain(b.Text())) }
