package markdown

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/records/source"
)

// A Label is a named value in a page's text, such as "**Status:** Accepted".
type Label struct {
	Name  string
	Start int // of the name's markup
	Value source.Span
	Bold  bool
}

const name = `(\pL[\pL\pM\d ()/_'-]{0,39}?)`

var (
	label = lazy.Regexp(`^(?:[\p{So}\x{FE0F}]+ *)?(?:` +
		`(?:\*\*?|__?|<b>|<strong>)` + name + ` ?(?:[:：] ?(?:\*\*?|__?|</b>|</strong>)|(?:\*\*?|__?|</b>|</strong>) ?(?:[:：]|$)|[:：])` +
		`|:` + name + `:|` + name + ` ?(?:::?(?:\s|$)|：))[ \t]*`)
	nextLabel = lazy.Regexp(`(?:\s[|·•]|<br ?/?>|&nbsp;)\s*|[,;]?\s+(\*\*[^*:]{1,30}(?::\*\*|\*\*:)|(?:Date|Enforcement|Enforced by): )`)
	bullet    = lazy.Regexp(`^[\s>]*(?:[-*+]|\d{1,3}[.)])\s+`)
)

// Content returns a line without its indentation, quote marks and bullet.
func Content(line Line) (content Line, bulleted bool) {
	rest := strings.TrimLeft(line.Text, " \t>")
	if rest != "" && strings.ContainsAny(rest[:1], "-*+0123456789") {
		if mark := bullet().FindString(line.Text); mark != "" {
			rest, bulleted = line.Text[len(mark):], true
		}
	}
	return Line{line.End() - len(rest), strings.TrimRight(rest, " \t\\")}, bulleted
}

func labelAt(content Line) (Label, bool) {
	const longest = 64
	head := content.Text[:min(len(content.Text), longest)]
	if !strings.ContainsAny(head, ":：") && !strings.HasSuffix(content.Text, "**") {
		return Label{}, false
	}
	m := label().FindStringSubmatchIndex(head)
	for group := 1; m != nil && group <= 3; group++ {
		if m[2*group] >= 0 {
			l := Label{head[m[2*group]:m[2*group+1]], content.Start, source.Span{Start: content.Start + m[1], End: content.End()}, group == 1}
			return l, strings.Count(l.Name, " ") < 4
		}
	}
	return Label{}, false
}

// Labels reads the labels of a run of lines, in any of the usual layouts:
// bold or plain, in bullets, several to a line, or in a table.
func Labels(text string, lines []Line) []Label {
	var labels []Label
	var last *Label // the label that a wrapped line continues
	var indent int
	var inProse, ownsList bool
	for i := 0; i < len(lines); i++ {
		content, bulleted := Content(lines[i])
		depth := len(lines[i].Text) - len(strings.TrimLeft(lines[i].Text, " \t"))
		l, isLabel := labelAt(content)
		empty := last != nil && last.Value.Start >= last.Value.End
		switch {
		case content.Text == "" || IsRule(content.Text):
			loose := ownsList && content.Text == "" && i+1 < len(lines) && bullet().MatchString(lines[i+1].Text)
			if inProse = false; !empty && !loose {
				last = nil
			}
		case content.Text[0] == '|':
			rows := tableAt(lines[i:])
			labels, last = append(labels, tableLabels(rows)...), nil
			i += len(rows) - 1
		case last != nil && (!isLabel || !l.Bold && depth > indent) && (!bulleted || empty || ownsList || depth > indent):
			if empty {
				last.Value.Start, ownsList = lines[i].Start+depth, bulleted
			}
			last.Value.End = content.End()
		case isLabel && (l.Bold || bulleted || !inProse):
			labels = append(labels, split(text, l)...)
			last, indent, inProse, ownsList = &labels[len(labels)-1], depth, false, false
		default:
			last, inProse = nil, true
		}
	}
	return labels
}

// joints spare most values the search for nextLabel, which is slow on a long one.
var joints = []string{"|", "·", "•", "<br", "&nbsp;", ":**", "**:", "Date: ", "Enforce"}

// split separates the labels that share a line.
func split(text string, l Label) []Label {
	var labels []Label
	start, end := l.Value.Start, l.Value.End
	if !slices.ContainsFunc(joints, func(joint string) bool { return strings.Contains(text[start:end], joint) }) {
		return []Label{l}
	}
	for _, m := range nextLabel().FindAllStringSubmatchIndex(text[start:end], -1) {
		at := start + m[1]
		if m[2] >= 0 {
			at = start + m[2]
		}
		if next, ok := labelAt(Line{at, text[at:end]}); ok && at > l.Value.Start && (m[2] < 0 || next.Bold || !l.Bold) {
			l.Value.End = l.Value.Start + len(strings.TrimRight(text[l.Value.Start:max(l.Value.Start, start+m[0])], " "))
			labels, l = append(labels, l), next
		}
	}
	return append(labels, l)
}
