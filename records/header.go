package records

import (
	"go/token"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/dialect/markdown"
	"github.com/adrvet/adrvet/records/source"
)

var (
	dateLabel = lazy.Regexp(`(?i)^\W*date\W*:`)
	// "**Status** Accepted", "2026-01-02 · Status: Accepted", "Status | Accepted", "<th>Status</th><td>Accepted".
	looseStatus = lazy.Regexp(`(?i)(?:^|[.,;·|>] ?)\W*((?:(?:adr|decision|record|current) )?status|state)(?:\W*[:|*_—–-]|(?: *</?\w+>)+| *$)[\s*_]*`)
)

var strayContract = lazy.Regexp(`(?i)^\W*con\w{3,6}\W*:\W*adr/v1\W*$`)

// StrayContract finds a line near the top that declares adr/v1 and does not
// count, because it is misspelt or outside the frontmatter.
func (r *Record) StrayContract() (token.Position, bool) {
	const reach = 40
	if r.Unreadable || r.Shared || !strings.Contains(r.File.Text, "adr/v1") {
		return token.Position{}, false
	}
	lines := markdown.Prose(r.File.Text, 0)
	for _, line := range lines[:min(len(lines), reach)] {
		if strings.HasPrefix(line.Text, "## ") {
			break
		} else if strayContract().MatchString(line.Text) {
			return r.File.Pos(line.Start), true
		}
	}
	return token.Position{}, false
}

// isSubtitle reports whether a heading stands between the title and the labels.
func (r *Record) isSubtitle(heading markdown.Line, lines []markdown.Line) bool {
	const reach = 6
	key, _ := r.sectionKey(heading)
	dated := slices.ContainsFunc(lines[:min(len(lines), reach)], func(l markdown.Line) bool { return dateLabel().MatchString(l.Text) })
	return key == "title" || dated && !slices.Contains(fieldSections, key)
}

// isStatusHeading reports whether a heading is the value of the section above it, as "### Accepted" is.
func (r *Record) isStatusHeading(section, heading markdown.Line) bool {
	if !strings.EqualFold(section.Text, "status") {
		return false
	}
	_, length := r.Log.statusWord(heading.Text)
	return length == len(heading.Text)
}

// findStatus looks further for the status of a record that has no such field.
// Where the layout proves little, only a known word counts.
func (r *Record) findStatus(header []markdown.Line, strays []markdown.Label) {
	for i, f := range r.Fields {
		if !slices.Contains(statusKeys, f.Key) {
			continue
		}
		if status, _, _ := r.Log.ReadStatus(f.Value.String()); status != "" {
			r.Fields[i].Key = "status"
			return
		}
	}
	for i := range header {
		if l, ok := r.looseLabel(header[i:]); ok {
			r.addLabel(l)
			return
		}
	}
	// A lone bold status further down is the record's; several are those of its options.
	if len(strays) == 1 {
		r.addLabel(strays[0])
	}
}

func (r *Record) looseLabel(lines []markdown.Line) (markdown.Label, bool) {
	line := lines[0]
	m := looseStatus().FindStringSubmatchIndex(line.Text)
	if m == nil {
		return markdown.Label{}, false
	}
	start, text := line.Start+m[2], line.Text[m[1]:]
	if text == "" && len(lines) > 1 {
		line, text = lines[1], strings.TrimLeft(lines[1].Text, ": ")
	}
	status, _ := r.Log.statusWord(text)
	from := line.End() - len(text)
	return markdown.Label{Name: "Status", Start: start, Value: source.Span{Start: from, End: from + strings.IndexAny(text+"|", "|<`")}}, status != ""
}
