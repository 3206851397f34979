package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/source"
)

// Sections, by the key of their heading.
var (
	// The section is the value of a field.
	fieldSections = []string{
		"status", "date", "supersedes", "superseded_by", "amends", "amended_by", "enforcement", "enforced_by",
	}
	// The section holds labels.
	labelSections = []string{
		"metadata", "meta", "properties", "header", "info", "information", "details",
		"record_metadata", "decision_metadata", "document_information",
	}
	// The section may state relations.
	linkSections = []string{
		"related", "links", "references", "relations", "relationships", "related_adrs", "related_decisions",
		"related_records", "more_information", "see_also", "supersession",
	}
)

// "Status - Accepted".
var dashedStatus = pattern.New(`^(?i:status) [-–—] (?P<value>.*)`)

// sectionKey returns the field that a heading names, and the value in "## Status: Accepted".
func (p *Page) sectionKey(heading markdown.Line) (key string, value markdown.Line) {
	const longest = 100
	name, rest, _ := strings.Cut(heading.Text, ":")
	if m, ok := dashedStatus.Find(heading.Text); ok {
		name, rest = "status", m.Group("value")
	}
	if len(name) > longest {
		return "", markdown.Line{}
	}
	_, name = SplitHeading(name)
	key = p.words.Key(name)
	if key != "state" && lexicon.MayHoldStatus(key) { // "## State" is as often the state of a system
		key = "status"
	}
	rest = strings.TrimLeft(rest, "* ")
	return key, markdown.Line{Start: heading.End() - len(rest), Text: rest}
}

// readSection takes the fields and paragraphs from one section.
func (p *Page) readSection(heading markdown.Line, lines []markdown.Line) {
	key, inline := p.sectionKey(heading)
	isField := slices.Contains(fieldSections, key)
	holdsLabels := isField || heading.Text == "" || slices.Contains(labelSections, key)
	if holdsLabels || slices.Contains(linkSections, key) {
		p.addParagraphs(lines)
	}
	if !holdsLabels {
		p.readBoldLabels(lines)
		return
	}
	labels := markdown.Labels(p.text, lines)
	if isField {
		value := p.sectionValue(key, inline, lines, labels)
		p.add(Field{Key: key, Label: markdown.Label{Name: heading.Text, Start: heading.Start, Value: value}})
	}
	for _, label := range labels {
		p.add(p.field(label))
	}
}

// readBoldLabels reads the two labels that count in any section: "**Status:**" and "**Enforced by:**".
func (p *Page) readBoldLabels(lines []markdown.Line) {
	const longestValue = 60 // in lines
	for i, line := range lines {
		isStatus := strings.HasPrefix(line.Text, "**Status")
		isEnforcement := strings.HasPrefix(strings.TrimPrefix(line.Text, "- "), "**Enforce")
		if !isStatus && !isEnforcement {
			continue
		}
		labels := markdown.Labels(p.text, lines[i:min(i+longestValue, len(lines))])
		if len(labels) == 0 {
			continue
		}
		switch lexicon.Normalize(labels[0].Name) {
		case "status":
			p.laterStatuses = append(p.laterStatuses, labels[0])
		case "enforcement", "enforced_by":
			p.add(p.field(labels[0]))
		}
	}
}

// sectionValue returns the value of a section such as "## Status": its text up to any label.
func (p *Page) sectionValue(
	key string, inline markdown.Line, lines []markdown.Line, labels []markdown.Label,
) source.Span {
	value := source.Span{Start: inline.Start, End: inline.End()}
	inPrompt := false // in a quotation left over from a template: "> Pick one."
	for _, line := range lines {
		content, _ := markdown.Content(line)
		if content.Text == "" || markdown.IsRule(content.Text) {
			continue
		}
		for len(labels) > 0 && labels[0].Start < line.Start {
			labels = labels[1:]
		}
		isLabel := len(labels) > 0 && labels[0].Start <= line.End()
		begun := value.Start != value.End
		if begun && isLabel {
			break
		}
		if !begun && key == "status" {
			status, _, _ := p.words.Status(content.Text)
			quoted := line.Text[0] == '>'
			opensPrompt := status == "" && !strings.HasPrefix(content.Text, "[!") // "[!NOTE]" opens a banner
			inPrompt = quoted && (inPrompt || opensPrompt)
			isTableRow := content.Text[0] == '|'
			saysSomethingElse := status == "" &&
				(isLabel || quoted || isTableRow || relation.OpensWithVerb(content.Text))
			if inPrompt || saysSomethingElse {
				continue
			}
		}
		if !begun {
			value.Start = line.Start + line.Indent()
		}
		value.End = content.End()
	}
	return value
}

func (p *Page) field(label markdown.Label) Field {
	return Field{Label: label, Key: p.words.Key(label.Name)}
}

func (p *Page) add(f Field) {
	p.Fields = append(p.Fields, f)
	p.hasTitleField = p.hasTitleField || f.Key == "title"
}

// addParagraphs notes each paragraph and list item, since one may open with "Superseded by".
func (p *Page) addParagraphs(lines []markdown.Line) {
	inParagraph := false
	for _, line := range lines {
		content, bulleted := markdown.Content(line)
		isBannerMark := strings.HasPrefix(content.Text, "[!") || strings.HasPrefix(content.Text, ":::")
		switch {
		case content.Text == "" || isBannerMark:
			inParagraph = false
		case inParagraph && !bulleted:
			p.Paragraphs[len(p.Paragraphs)-1].End = content.End()
		default:
			p.Paragraphs = append(p.Paragraphs, source.Span{Start: content.Start, End: content.End()})
			inParagraph = true
		}
	}
}
