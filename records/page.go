package records

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// Sections, by their normalised heading.
var (
	fieldSections = strings.Fields("status date supersedes superseded_by amends amended_by enforcement enforced_by")
	labelSections = strings.Fields("metadata meta properties header info information details record_metadata decision_metadata document_information")
	statusKeys    = strings.Fields("decision_status current_status adr_status record_status status_and_date status_date state")
	linkSections  = strings.Fields("related links references relations relationships related_adrs related_decisions related_records more_information see_also supersession")
)

// readPage reads a record in Markdown, AsciiDoc or reStructuredText.
func readPage(r *Record) {
	if !r.Shared {
		r.readFrontmatter()
	}
	lines := markdown.Prose(r.File.Text[:r.Body.End], r.Body.Start)
	var strays []markdown.Label
	var header []markdown.Line
	section, from, inHeader := markdown.Line{}, 0, true // the header has no heading
	for i := 0; i <= len(lines); i++ {
		level, heading := 1, markdown.Line{}
		if i < len(lines) {
			level, heading = markdown.HeadingAt(lines, i)
		}
		if level == 0 || level > 2 && r.isStatusHeading(section, heading) {
			continue
		}
		if inHeader = inHeader && (section.Text == "" || r.isSubtitle(section, lines[from:i])); inHeader {
			header, section = lines[:i], markdown.Line{}
		}
		strays = append(strays, r.readSection(section, lines[from:i])...)
		if inHeader && r.isTitle(level, heading) {
			r.Heading = contract.Word{Text: markdown.Plain(heading.Text), Pos: r.File.Pos(heading.Start)}
			heading = markdown.Line{}
		}
		section, from = heading, i+1
	}
	if r.Field("status") == nil {
		r.findStatus(header, strays)
	}
}

func (r *Record) isTitle(level int, heading markdown.Line) bool {
	key, _ := r.sectionKey(heading)
	return r.Heading.Text == "" && heading.Text != "" && !slices.Contains(fieldSections, key) && (level == 1 || r.Get("title") == nil)
}

func (r *Record) readFrontmatter() {
	front, ok := markdown.Frontmatter(r.File.Text)
	if !ok {
		return
	}
	switch r.Body.Start = front.Body; {
	case !front.Closed:
		fence := r.File.Pos(front.Start).Line - 1
		r.Problems = []node.Problem{{
			Pos:     r.File.Pos(r.File.LineStart(fence)),
			Message: "frontmatter is never closed; end it with a line that holds only " + strings.TrimSpace(r.File.Line(fence)),
		}}
	case front.TOML:
		r.Front, r.Problems = node.TOML(r.File, front.Start, front.End)
	default:
		r.Front, r.Problems = node.YAML(r.File, front.Start, front.End)
	}
	if r.Front.Is(node.Scalar) || r.Front.Is(node.List) {
		r.Front, r.Problems = nil, []node.Problem{{Pos: r.Front.Pos, Message: "frontmatter must be a map of keys, not " + r.Front.Kind.String()}}
	}
	r.Unreadable = r.Front == nil
	r.addFields(r.Front)
}

var dashedStatus = lazy.Regexp(`^(?i:status) [-–—] (.*)`)

// sectionKey returns the field that a heading names, and the value in "## Status: Accepted".
func (r *Record) sectionKey(heading markdown.Line) (key string, value markdown.Line) {
	const longest = 100
	name, rest, _ := strings.Cut(heading.Text, ":")
	if m := dashedStatus().FindStringSubmatch(heading.Text); m != nil {
		name, rest = "status", m[1]
	}
	if len(name) > longest {
		return "", value
	}
	_, name = SplitHeading(name)
	rest = strings.TrimLeft(rest, "* ")
	key = r.Log.key(name)
	if key != "state" && slices.Contains(statusKeys, key) {
		key = "status"
	}
	return key, markdown.Line{Start: heading.End() - len(rest), Text: rest}
}

// readSection takes the fields from one section. It returns any bold status
// that stands where the record's own does not usually.
func (r *Record) readSection(heading markdown.Line, lines []markdown.Line) (strays []markdown.Label) {
	key, inline := r.sectionKey(heading)
	text := r.File.Text
	if heading.Text == "" || slices.Contains(labelSections, key) || slices.Contains(fieldSections, key) {
		labels := markdown.Labels(text, lines)
		if slices.Contains(fieldSections, key) {
			r.addSection(key, heading, inline, lines, labels)
		}
		for _, l := range labels {
			r.addLabel(l)
		}
		r.addStatements(lines)
		return nil
	}
	if slices.Contains(linkSections, key) {
		r.addStatements(lines)
	}
	for i, line := range lines {
		if !strings.HasPrefix(line.Text, "**Status") && !strings.HasPrefix(strings.TrimPrefix(line.Text, "- "), "**Enforce") {
			continue
		}
		const longestValue = 60
		if labels := markdown.Labels(text, lines[i:min(i+longestValue, len(lines))]); len(labels) > 0 {
			switch Key(labels[0].Name) {
			case "status":
				strays = append(strays, labels[0])
			case "enforcement", "enforced_by":
				r.addLabel(labels[0])
			}
		}
	}
	return strays
}

// addSection makes a field of a section such as "## Status". The value is its
// text up to any label, less a quoted prompt left over from a template.
func (r *Record) addSection(key string, heading, inline markdown.Line, lines []markdown.Line, labels []markdown.Label) {
	value := source.Span{Start: inline.Start, End: inline.End()}
	inPrompt := false
	for _, line := range lines {
		content, _ := markdown.Content(line)
		if content.Text == "" || markdown.IsRule(content.Text) {
			continue
		}
		for len(labels) > 0 && labels[0].Start < line.Start {
			labels = labels[1:]
		}
		isLabel := len(labels) > 0 && labels[0].Start <= line.End()
		if value.Start == value.End && key == "status" {
			status, _, _ := r.Log.ReadStatus(content.Text)
			quoted := line.Text[0] == '>'
			inPrompt = quoted && (inPrompt || status == "" && !strings.HasPrefix(content.Text, "[!"))
			if inPrompt || status == "" && (isLabel || quoted || content.Text[0] == '|' || phrase().MatchString(content.Text)) {
				continue
			}
		}
		if value.Start == value.End {
			value.Start = line.Start + len(line.Text) - len(strings.TrimLeft(line.Text, " \t"))
		} else if isLabel {
			break
		}
		value.End = content.End()
	}
	r.addLabel(markdown.Label{Name: heading.Text, Start: heading.Start, Value: value})
	r.Fields[len(r.Fields)-1].Key = key
}

func (r *Record) addLabel(l markdown.Label) {
	value := &node.Value{Kind: node.Scalar, Pos: r.File.Pos(l.Value.Start), Text: r.File.Text[l.Value.Start:max(l.Value.Start, l.Value.End)]}
	r.Fields = append(r.Fields, Field{r.Log.key(l.Name), l.Name, r.File.Pos(l.Start), value, true})
}

// addStatements notes each paragraph and list item, since one may open with "Superseded by".
func (r *Record) addStatements(lines []markdown.Line) {
	open := false
	for _, line := range lines {
		content, bulleted := markdown.Content(line)
		switch {
		case content.Text == "" || strings.HasPrefix(content.Text, "[!") || strings.HasPrefix(content.Text, ":::"):
			open = false
		case open && !bulleted:
			r.statements[len(r.statements)-1].End = content.End()
		default:
			r.statements, open = append(r.statements, source.Span{Start: content.Start, End: content.End()}), true
		}
	}
}
