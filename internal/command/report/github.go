package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/rule/finding"
)

var (
	escapeData     = strings.NewReplacer("%", "%25")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands that annotate a pull request. Errors go
// first, since GitHub keeps only ten of a level. The job's log has them all, but
// only their text, so that repeats the position and the rule.
func GitHub(w io.Writer, res *check.Result) error {
	var out strings.Builder
	for _, f := range errorsFirst(res.Findings) {
		file := escapeProperty.Replace(printable.Text(f.Pos.Filename))
		text := fmt.Sprintf("%s:%d:%d: %s (%s)", f.Pos.Filename, f.Pos.Line, f.Pos.Column, f.Message, f.Rule)
		message := escapeData.Replace(printable.Text(text))
		fmt.Fprintf(&out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			f.Severity, file, f.Pos.Line, f.Pos.Column, f.Rule, message)
	}
	for _, note := range res.Notes {
		fmt.Fprintf(&out, "::notice::%s\n", escapeData.Replace(printable.Text(note)))
	}
	_, err := io.WriteString(w, out.String()+summaryLine(res, 0)+"\n")
	return err
}

func errorsFirst(findings []finding.Finding) []finding.Finding {
	bySeverity := func(a, b finding.Finding) int { return cmp.Compare(a.Severity, b.Severity) }
	return slices.SortedStableFunc(slices.Values(findings), bySeverity)
}
