package view

import (
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// A Hover is what an editor shows of a record: a title, and a few facts.
type Hover struct {
	title string
	facts []fact
}

type fact struct{ label, text string }

// HoverOf describes a record, and the section of it that is cited, if any.
func HoverOf(r *records.Record, section string) Hover {
	h := Hover{title: titled(r)}
	h.add("Standing", BriefOf(r).standingText())
	if heading := r.Section(section); section != "" && heading != nil {
		h.add("Section", heading.Text)
	}
	h.add("Decision", gist(r))
	if r.Standing().Stale() {
		for _, heir := range r.Heirs() {
			h.add("Successor", titled(heir)+" ("+BriefOf(heir).standingText()+")")
			h.add("It says", gist(heir))
		}
	}
	return h
}

// titled returns "ADR-N: Title", or the id alone for a record with no title.
func titled(r *records.Record) string {
	return strings.TrimSuffix(r.ID+": "+Clip(printable.OneLine(r.Title), 200), ": ")
}

func (h *Hover) add(label, text string) {
	if text != "" {
		h.facts = append(h.facts, fact{label: label, text: text})
	}
}

// Markdown writes the hover so that no text from the record is markup.
func (h Hover) Markdown() string {
	paragraphs := []string{"#### " + outline.Escape(h.title)}
	for _, f := range h.facts {
		paragraphs = append(paragraphs, "**"+f.label+":** "+outline.Escape(f.text))
	}
	return strings.Join(paragraphs, "\n\n")
}

// Text writes the hover for an editor that shows no Markdown.
func (h Hover) Text() string {
	lines := []string{printable.Text(h.title)}
	for _, f := range h.facts {
		lines = append(lines, f.label+": "+printable.Text(printable.OneLine(f.text)))
	}
	return strings.Join(lines, "\n")
}
