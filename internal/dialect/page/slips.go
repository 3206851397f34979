package page

import (
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
	"github.com/adrvet/adrvet/internal/outline"
)

// "contract: adr/v1", "**Contarct:** adr/v1".
var contractLine = pattern.New(`(?i)^\W*con\w{3,6}\W*:\W*adr/v1\W*$`)

// ContractLine returns the offset of a line near the top that tries to declare adr/v1.
func ContractLine(text string) (offset int, ok bool) {
	const reach = 40
	if !strings.Contains(text, "/v1") || !strings.Contains(text, "adr/v1") { // the first is the quicker search
		return 0, false
	}
	count := 0
	for line := range outline.ProseSeq(text, 0) {
		count++
		if count > reach || strings.HasPrefix(line.Text, "## ") {
			break
		}
		if strings.Contains(line.Text, "/") && contractLine.Matches(line.Text) {
			return line.Start, true
		}
	}
	return 0, false
}

// MergeConflict returns the offset of the first "<<<<<<< " line of text[start:], unless that is in a code fence.
func MergeConflict(text string, start int) (offset int, ok bool) {
	if !strings.Contains(text[start:], "<<<<<<< ") { // a search for the line end too would stop at every line
		return 0, false
	}
	lineEnd := strings.Index(text[start:], "\n<<<<<<< ")
	if lineEnd < 0 {
		return 0, false
	}
	offset = start + lineEnd + 1
	return offset, !outline.Fences(text, start).Has(offset)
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
