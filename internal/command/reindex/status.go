package reindex

// This file writes a status as the page writes the others.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/adrvet/adrvet/internal/citations/catalog"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/outline"
)

// rewordStatus gives a row its record's standing, and keeps any remark that follows the status.
func (m *Mender) rewordStatus(row catalog.Row) {
	cell := row.StatusCell
	span := cell.Span()
	text := m.statusLike(cell.Text, row.Record, true)
	if m.isAligned(row) {
		span.End += len(m.Text[span.End:]) - len(strings.TrimLeft(m.Text[span.End:], " "))
		text = pad(text+" ", m.Text[span.Start:span.End])
	}
	m.replace(span, text)
}

// statusLike returns a record's standing in the style of another status, such as "**Proposed** (since May)".
func (m *Mender) statusLike(model string, r *records.Record, keepRemark bool) string {
	if r.Standing() == "" {
		return ""
	}
	word := edit.StatusWord(r, r.Standing())
	status, start, end := m.Log.ReadStatus(model)
	if status == "" {
		return word
	}
	before, old, after := model[:start], model[start:end], model[end:]
	isBare := outline.Slug(outline.Plain(model)) == outline.Slug(old)
	if !isBare && (!keepRemark || strings.HasPrefix(after, " by ")) {
		after = closing(before)
		if !keepRemark && outline.Slug(outline.Plain(before)) != "" { // "~~Proposed~~ Accepted"
			before, after = "", ""
		}
	}
	if peer, ok := m.bareStatus(r.Standing()); ok && strings.ContainsFunc(peer+model, isEmoji) && isBare {
		return peer
	}
	if status != r.Standing() {
		before = withoutEmoji(before)
		after = withoutEmoji(after)
	}
	if strings.Contains(before, "<") { // <span class="status-accepted">
		before = strings.ReplaceAll(before, strings.ToLower(old), strings.ToLower(word))
	}
	word = edit.InCaseOf(old, word)
	if slices.ContainsFunc(m.Rows, namesSuccessor) {
		word += bySuccessors(r, m.Path)
	}
	return before + word + after
}

// bareStatus returns a cell of the page that gives a status and says no more.
func (m *Mender) bareStatus(status records.Status) (string, bool) {
	for _, row := range m.Rows {
		text := row.StatusCell.Text
		found, start, end := m.Log.ReadStatus(text)
		if found == status && outline.Slug(outline.Plain(text)) == outline.Slug(text[start:end]) {
			return text, true
		}
	}
	return "", false
}

// namesSuccessor reports whether a row says "Superseded by ADR-N".
func namesSuccessor(row catalog.Row) bool {
	return row.Status == records.Superseded && strings.Contains(row.StatusCell.Text, " by ")
}

var opener = pattern.New("<(?P<tag>[a-z]+)[^>]*>|[(\\[*_`]")

// closing returns what ends the markup that text leaves open: "**)" for "(**".
func closing(text string) string {
	end := ""
	for _, m := range opener.FindAll(text) {
		switch mark := text[m.Start:m.End]; {
		case m.Group("tag") != "":
			end = "</" + m.Group("tag") + ">" + end
		case mark == "(":
			end = ")" + end
		case mark == "[":
			end = "]" + end
		default:
			end = mark + end
		}
	}
	return end
}

func isEmoji(r rune) bool {
	return unicode.Is(unicode.So, r) || unicode.Is(unicode.Variation_Selector, r)
}

// withoutEmoji drops the picture that went with another status, and the space beside it.
func withoutEmoji(text string) string {
	if !strings.ContainsFunc(text, isEmoji) {
		return text
	}
	return strings.TrimSuffix(strings.Join(strings.FieldsFunc(text, isEmoji), ""), " ")
}

// isAligned reports whether a row is padded to the width of its table's header.
func (m *Mender) isAligned(row catalog.Row) bool {
	header, _, _ := strings.Cut(m.header(row), "\n")
	text := m.Text[row.Start:row.End]
	isPadded := strings.Contains(header+text, "  ")
	return isPadded && utf8.RuneCountInString(header) == utf8.RuneCountInString(text)
}

// pad makes text at least as wide as the model.
func pad(text, model string) string {
	return text + strings.Repeat(" ", max(0, utf8.RuneCountInString(model)-utf8.RuneCountInString(text)))
}
