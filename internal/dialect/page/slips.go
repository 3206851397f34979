package page

import (
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/records/outline"
	"github.com/adrvet/adrvet/records/source"
)

// "contract: adr/v1", "**Contarct:** adr/v1".
var contractLine = pattern.New(`(?i)^\W*con\w{3,6}\W*:\W*adr/v1\W*$`)

// ContractLine returns the offset of a line above the first section that tries to declare adr/v1.
func ContractLine(p *outline.Page) (offset int, ok bool) {
	const reach = 40
	top := source.Span{End: p.End}
	if i := slices.IndexFunc(p.Sections, func(s *outline.Section) bool { return s.Level > 1 }); i >= 0 {
		top.End = p.Sections[i].Body // a line of "---" makes a heading of the one above it
	}
	lines := p.Prose(top)
	for _, line := range lines[:min(len(lines), reach)] {
		if strings.Contains(line.Text, "/") && contractLine.Matches(line.Text) {
			return line.Start, true
		}
	}
	return 0, false
}

// MergeConflict returns the offset of a page's first "<<<<<<< " line, unless that is in a code fence.
func MergeConflict(p *outline.Page) (offset int, ok bool) {
	const mark = "<<<<<<< "
	i := strings.Index(p.Text[p.Start:p.End], mark)
	offset = p.Start + i
	return offset, i >= 0 && offset == source.LineBegin(p.Text, offset) && !p.InFence(offset)
}

var (
	hashWithoutSpace = pattern.New(`^[ \t]+#[^\s#].*?(?:\s+# .*)?$`)
	trailingComment  = pattern.New(`\s+# .*$|\s+$`)
)

// LostToComment measures the text after an unquoted YAML value that was not meant
// as a comment: the " #612" of "via: PR #612". A space after the "#" marks a real one.
func LostToComment(restOfLine string) (length int, ok bool) {
	if !hashWithoutSpace.Matches(restOfLine) {
		return 0, false
	}
	return len(trailingComment().ReplaceAllString(restOfLine, "")), true
}
