package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/relation"
	"github.com/adrvet/adrvet/records/outline"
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
		"record_metadata", "decision_metadata", "document_metadata", "adr_metadata",
		"document_information", "document_info", "document_control", "record_information",
		"identity", "adr_identity", "identification",
	}
	// The section opens a record that has no title.
	usualSections = []string{"decision", "summary", "introduction", "overview", "abstract", "changelog", "metadata"}
	// The section may state relations.
	linkSections = []string{
		"related", "links", "references", "relations", "relationships", "related_adrs", "related_decisions",
		"related_records", "more_information", "see_also", "supersession",
	}
)

// cutHeading parts "Status: Accepted" or "Status - Accepted" into a name and the rest.
func cutHeading(text string) (name, rest string) {
	name, rest, _ = strings.Cut(text, " ")
	if strings.EqualFold(name, "status") {
		if dash, value, _ := strings.Cut(rest, " "); dash == "-" || dash == "–" || dash == "—" {
			return name, value
		}
	}
	name, rest, found := strings.Cut(text, ":")
	if !found {
		name, rest, _ = strings.Cut(text, "：")
	}
	return name, rest
}

// sectionKey returns the field that a heading names, and the value in "## Status: Accepted".
func (p *Page) sectionKey(heading outline.Line) (key string, value outline.Line) {
	const longest = 100
	name, rest := cutHeading(lexicon.WithoutEmoji(heading.Text))
	cutsCode := strings.Count(name, "`")%2 == 1 // "## `status:open` is a label"
	if len(name) > longest || cutsCode {
		return "", outline.Line{}
	}
	_, name = SplitHeading(name)
	key = p.key(name)
	if key != "state" && lexicon.MayHoldStatus(key) { // "## State" is as often the state of a system
		key = "status"
	}
	if gloss := strings.IndexFunc(name, opensGloss); gloss > 0 && p.isBilingualStatus(name, gloss) {
		key = "status"
	}
	rest = strings.TrimLeft(rest, "* ")
	return key, outline.Line{Start: heading.End() - len(rest), Text: rest}
}

func opensGloss(r rune) bool { return r == '(' || r == '（' || r == '/' }

// isBilingualStatus reports whether both halves of a heading such as "상태 (Status)" name the status.
func (p *Page) isBilingualStatus(name string, middle int) bool {
	namesStatus := func(half string) bool { return p.key(half) == "status" || p.key(half) == "state" }
	return namesStatus(name[:middle]) && namesStatus(name[middle:])
}

// readPart takes the fields and paragraphs from the text below one heading.
func (p *Page) readPart(s part) {
	key, inline := p.sectionKey(s.heading)
	opening := firstLine(s.blocks)
	if key == "state" && p.isOnlyStatus(opening.Text) {
		key = "status"
	}
	p.HasDecision = p.HasDecision || key == "decision"
	isField := slices.Contains(fieldSections, key)
	holdsLabels := isField || s.heading.Text == "" || slices.Contains(labelSections, key)
	if holdsLabels || slices.Contains(linkSections, key) {
		p.addParagraphs(s.blocks)
	} else if relation.OnlySupersedes(opening.Text) {
		p.Paragraphs = append(p.Paragraphs, opening.Span())
	}
	if !holdsLabels {
		p.readBoldLabels(s)
		return
	}
	p.labelled = append(p.labelled, s.blocks...)
	lines := p.Prose(s.Span)
	labels := p.readLabels(lines)
	if isField {
		value := p.sectionValue(key, inline, lines, labels)
		p.add(Field{Key: key, Label: Label{Name: s.heading.Text, Start: s.heading.Start, Value: value}})
	}
	for _, label := range labels {
		p.add(p.field(label))
	}
}

// isOnlyStatus reports whether a text is a status word and no more.
func (p *Page) isOnlyStatus(text string) bool {
	status, _, end := p.words.Status(text)
	return status != "" && outline.Slug(text[end:]) == ""
}

// firstLine returns the first line of text in some blocks.
func firstLine(blocks []*outline.Block) outline.Line {
	for b := range outline.Walk(blocks) {
		if len(b.Lines) > 0 && !b.IsFenced() {
			return b.Lines[0].Trimmed()
		}
	}
	return outline.Line{}
}

// readBoldLabels reads the two labels that count in any section: "**Status:**" and "**Enforced by:**".
func (p *Page) readBoldLabels(s part) {
	const longestValue = 60 // in lines
	if text := p.Text[s.Start:s.End]; !strings.Contains(text, "**Status") && !strings.Contains(text, "**Enforce") {
		return
	}
	lines := p.Prose(s.Span)
	for i, line := range lines {
		isStatus := strings.HasPrefix(line.Text, "**Status")
		isEnforcement := strings.HasPrefix(strings.TrimPrefix(line.Text, "- "), "**Enforce")
		if !isStatus && !isEnforcement {
			continue
		}
		labels := p.readLabels(lines[i:min(i+longestValue, len(lines))])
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
	key string, inline outline.Line, lines []outline.Line, labels []Label,
) source.Span {
	value := source.Span{Start: inline.Start, End: inline.End()}
	inPrompt := false // in a quotation left over from a template: "> Pick one."
	for _, line := range lines {
		content, _ := outline.Content(line)
		if content.Text == "" || outline.IsRule(content.Text) {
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
			isQuestion := strings.HasSuffix(content.Text, "?") // "What is the status?"
			saysSomethingElse := status == "" &&
				(isLabel || quoted || isTableRow || isQuestion || relation.OpensWithVerb(content.Text))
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

func (p *Page) readFields(lines []outline.Line) (fields []Field) {
	for _, label := range p.readLabels(lines) {
		fields = append(fields, p.field(label))
	}
	return fields
}

func (p *Page) field(label Label) Field {
	return Field{Label: label, Key: p.key(label.Name)}
}

// key returns the field that a label or a heading stands for, in any language.
func (p *Page) key(name string) string { return lexicon.Translate(p.words.Key(name)) }

func (p *Page) add(f Field) {
	p.Fields = append(p.Fields, f)
	p.hasTitleField = p.hasTitleField || f.Key == "title"
}

// addParagraphs notes each paragraph, those of list items too, since one may open with "Superseded by".
func (p *Page) addParagraphs(blocks []*outline.Block) {
	for b := range outline.Walk(blocks) {
		if b.IsFenced() {
			continue
		}
		inParagraph := false
		for _, line := range b.Lines {
			content, _ := outline.Content(line)
			isBannerMark := strings.HasPrefix(content.Text, "[!") || strings.HasPrefix(content.Text, ":::")
			switch {
			case content.Text == "" || isBannerMark:
				inParagraph = false
			case inParagraph:
				p.Paragraphs[len(p.Paragraphs)-1].End = content.End()
			default:
				p.Paragraphs = append(p.Paragraphs, content.Span())
				inParagraph = true
			}
		}
	}
}
