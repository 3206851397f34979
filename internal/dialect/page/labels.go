package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/lexicon"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// A Label is a named value in a page's text, such as "**Status:** Accepted".
type Label struct {
	Name  string
	Start int // of the name's markup
	Value source.Span
	Bold  bool
}

const (
	labelName = `\pL[\pL\pM\d \x{A0}()/_'-]{0,39}?`
	gap       = `[ \x{A0}\x{202F}]?` // French puts a space, often unbreakable, before a colon
	openBold  = `(?:\*\*?|__?|<b>|<strong>)`
	closeBold = `(?:\*\*?|__?|</b>|</strong>)`
)

var (
	labelPattern = pattern.New(`^(?:` + lexicon.Emoji + `+` + gap + ` *)?(?:` +
		// "**Status:**", "**Status**:", "**Status: Accepted**"
		`(?:` + lexicon.Shortcode + ` )?` + openBold + `(?P<bold>` + labelName + `)` + gap +
		`(?:[:：] ?` + closeBold + `|` + closeBold + gap + `(?:[:：]|$)|[:：])` +
		`|:(?P<plain>` + labelName + `):` + // ":status:"
		`|(?P<plain>` + labelName + `)` + gap + `(?:::?(?:[\s\x{A0}\x{202F}]|$)|：)` + // "Status: ", "Status:: "
		`|(?P<plain>[\p{Han}\p{Katakana}\p{Hangul}ー]{2,8}):` + // "状态:已接受"
		`)[ \t\x{A0}\x{202F}]*`)

	// What parts two labels on one line.
	nextLabel = pattern.New(`(?:\s[|·•]|<br ?/?>|&nbsp;)\s*` + // "Accepted | Date: today"
		`|[,;]?\s+(?P<label>\*\*[^*:]{1,30}(?::\*\*|\*\*:)` + // "Accepted, **Owner:** a team"
		`|(?:Date|Enforcement|Enforced by): )`) // "Accepted Date: today"
)

// labelAt reads the label that a line's content opens with.
func labelAt(content outline.Line) (Label, bool) {
	const (
		longest   = 64
		mostWords = 4
	)
	head := content.Text[:min(len(content.Text), longest)]
	hasColon := strings.Contains(head, ":") || strings.Contains(head, "：")
	if !hasColon && !strings.HasSuffix(content.Text, "**") {
		return Label{}, false
	}
	m, ok := labelPattern.Find(head)
	if !ok {
		return Label{}, false
	}
	l := Label{
		Name:  m.Group("bold") + m.Group("plain"),
		Start: content.Start,
		Value: source.Span{Start: content.Start + m.End, End: content.End()},
		Bold:  m.Group("bold") != "",
	}
	return l, strings.Count(l.Name, " ") < mostWords
}

// readLabels reads the labels of a run of lines, in any of the usual layouts:
// bold or plain, in bullets, several to a line, or in a table.
func (p *Page) readLabels(lines []outline.Line) []Label {
	var (
		labels   []Label
		open     *Label // the label that a wrapped line would continue
		indent   int    // of that label's line
		ownsList bool   // its value is the list below it
		inProse  bool   // in a paragraph, where "Note: ..." is only a wrapped line
	)
	for i := 0; i < len(lines); i++ {
		content, bulleted := outline.Content(lines[i])
		l, isLabel := labelAt(content)
		awaitsValue := open != nil && open.Value.Start >= open.Value.End
		nested := lines[i].Indent() > indent
		isAttribute := strings.HasPrefix(content.Text, ":") // ":status:", which may follow AsciiDoc's author line
		opensOwnLabel := isLabel && (l.Bold || !nested)
		opensOwnItem := bulleted && !awaitsValue && !ownsList && !nested

		switch {
		case content.Text == "" || outline.IsRule(content.Text):
			inProse = false
			listGoesOn := ownsList && content.Text == "" && i+1 < len(lines) && isBulleted(lines[i+1])
			if !awaitsValue && !listGoesOn {
				open = nil
			}
		case content.Text[0] == '|':
			rows := p.rowsFrom(content.Start)
			labels = append(labels, tableLabels(rows)...)
			open = nil
			for len(rows) > 0 && i+1 < len(lines) && lines[i+1].Start < rows[len(rows)-1].End {
				i++
			}
		case open != nil && !opensOwnLabel && !opensOwnItem:
			if awaitsValue {
				open.Value.Start = lines[i].Start + lines[i].Indent()
				ownsList = bulleted
			}
			open.Value.End = content.End()
		case isLabel && (l.Bold || bulleted || isAttribute || !inProse):
			labels = append(labels, split(p.Text, l)...)
			open = &labels[len(labels)-1]
			indent = lines[i].Indent()
			ownsList = false
			inProse = false
		default:
			open = nil
			inProse = true
		}
	}
	return labels
}

// joints spare most values the search for nextLabel, which is slow on a long one.
var joints = []string{"|", "·", "•", "<br", "&nbsp;", ":**", "**:", "Date: ", "Enforce"}

// split separates the labels that share a line.
func split(text string, l Label) []Label {
	start, end := l.Value.Start, l.Value.End
	line := text[start:end]
	if !slices.ContainsFunc(joints, func(joint string) bool { return strings.Contains(line, joint) }) {
		return []Label{l}
	}
	var labels []Label
	for _, m := range nextLabel.FindAll(line) {
		at := start + m.End
		span, onlySpaced := m.GroupSpan("label")
		if onlySpaced {
			at = start + span.Start
		}
		next, ok := labelAt(outline.Line{Start: at, Text: text[at:end]})
		partOfValue := onlySpaced && l.Bold && !next.Bold // "**Note:** see Date: below"
		if !ok || at <= l.Value.Start || partOfValue {
			continue
		}
		value := text[l.Value.Start:max(l.Value.Start, start+m.Start)]
		l.Value.End = l.Value.Start + len(strings.TrimRight(value, " "))
		labels = append(labels, l)
		l = next
	}
	return append(labels, l)
}

func isBulleted(line outline.Line) bool {
	_, bulleted := outline.Content(line)
	return bulleted
}
