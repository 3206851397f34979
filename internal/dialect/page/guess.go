package page

// This file finds a status that is in no label or section.

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// GuessStatus looks further for the status of a record that has no such field.
// It returns the status with any fields that stand beside it, or nil.
func (p *Page) GuessStatus() []Field {
	if fields := p.fencedFields(); fields != nil {
		return fields
	}
	header := p.Prose(source.Span{Start: p.Start, End: p.headerEnd})
	for i, line := range header {
		if label, ok := p.badge(line); ok {
			return []Field{p.field(label)}
		}
		if label, ok := p.looseStatus(header[i:]); ok {
			return []Field{p.field(label)}
		}
	}
	// A lone bold status further down is the record's; several are those of its options.
	if len(p.laterStatuses) == 1 {
		return []Field{p.field(p.laterStatuses[0])}
	}
	return p.closingStatus()
}

// closingStatus reads a plain "Status: Accepted" that ends the page. After another like it, it is the last option's.
func (p *Page) closingStatus() []Field {
	text := strings.TrimSpace(p.Text[p.Start:])
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	if !strings.HasPrefix(lastLine, "Status:") || strings.Count(text, "Status:") > 1 {
		return nil
	}
	fields := p.readFields(p.Prose(source.Span{Start: strings.LastIndex(p.Text, lastLine), End: len(p.Text)}))
	if !slices.ContainsFunc(fields, p.givesStatus) {
		return nil
	}
	return fields
}

// fencedFields reads a block of YAML that stands where labels would, if it gives a known status.
func (p *Page) fencedFields() []Field {
	isNestedOrComment := func(line outline.Line) bool { return line.Indent() > 0 || strings.HasPrefix(line.Text, "#") }
	for _, b := range p.labelled {
		if b.Language != "yaml" && b.Language != "yml" {
			continue
		}
		fields := p.readFields(slices.DeleteFunc(slices.Clone(b.Lines), isNestedOrComment))
		if slices.ContainsFunc(fields, p.givesStatus) {
			return fields
		}
	}
	return nil
}

func (p *Page) givesStatus(f Field) bool {
	status, _, _ := p.words.Status(p.Text[f.Value.Start:max(f.Value.Start, f.Value.End)])
	return f.Key == "status" && status != ""
}

// Each of these finds the text of a badge.
var badges = []pattern.Pattern{
	// "![](/badge/status-accepted-green)", "![](/v1?label=status&message=accepted)"
	pattern.New(`(?i)(?:/badge/(?:adr[-_]*|adr%20)?(?:status)?-|label=status&message=)(?P<text>[\pL_]+)`),
	// "![Status: accepted](a.svg)", "![Accepted](a.svg)"
	pattern.New(`(?i)^\W*!\[(?:status\W+)?(?P<text>[^\]]+)\]`),
	// `<Badge text="Accepted" />`, `<img alt="Status: accepted">`
	pattern.New(`(?i)<(?:\w*badge|\w*status|img)\b[^>]*\b(?:text|status|value|alt)="(?:status\W+)?(?P<text>[^"]+)"`),
	// `<span class="status">Accepted</span>`
	pattern.New(`(?i)^\s*(?:<[^>]+>\s*)*<[^>]*(?:status|badge|label|tag|pill)[^>]*>\s*(?P<text>[^<]+?)\s*</`),
}

// badge reads a status from an image or an HTML element whose whole text is one.
func (p *Page) badge(line outline.Line) (Label, bool) {
	if !strings.ContainsAny(line.Text, "<[") {
		return Label{}, false
	}
	for _, badge := range badges {
		for _, m := range badge.FindAll(line.Text) {
			status, _, end := p.words.Status(m.Group("text"))
			rest := m.Group("text")[end:]
			if status == "" || (rest != "" && !strings.HasPrefix(rest, " by ")) {
				continue
			}
			text, _ := m.GroupSpan("text")
			value := source.Span{Start: line.Start + text.Start, End: line.Start + text.End}
			return Label{Name: "Status", Start: line.Start, Value: value}, true
		}
	}
	return Label{}, false
}

// "**Status** Accepted", "2026-01-02 · Status: Accepted", "Status | Accepted", "<th>Status</th><td>Accepted".
var looseStatusLabel = pattern.New(`(?i)(?:^|[.,;·|>] ?)\W*` +
	`(?P<name>(?:(?:adr|decision|record|current) )?status|state)` +
	`(?:\W*[:|*_·—–-]|(?: *</?\w+>)+| *$)[\s\x{A0}*_]*`)

// looseStatus reads a status on the first line. The layout proves little, so only a known word counts.
func (p *Page) looseStatus(lines []outline.Line) (Label, bool) {
	line := lines[0]
	m, ok := looseStatusLabel.Find(line.Text)
	if !ok {
		return Label{}, false
	}
	name, _ := m.GroupSpan("name")
	label := Label{Name: "Status", Start: line.Start + name.Start}

	value := line.Text[m.End:]
	if below := slices.IndexFunc(lines[1:], hasText); value == "" && below >= 0 { // "Status", then ": Accepted"
		line = lines[1+below]
		value = strings.TrimLeft(line.Text, ": *_")
	}
	label.Value.Start = line.End() - len(value)
	label.Value.End = label.Value.Start + strings.IndexAny(value+"|", "|<`")
	status, _ := p.words.Word(value)
	return label, status != ""
}

func hasText(line outline.Line) bool { return line.Text != "" }
