package plugin

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// report shapes findings to survive golangci-lint's defaults. It drops issues
// outside Go files and go.mod, all but one on a line, and all but three with the same text.
func (l *linter) report(pass *analysis.Pass) (any, error) {
	s := pass.ResultOf[l.bound.Scope].(*scope.Scope)
	var inCode, elsewhere []finding.Finding
	for _, outcome := range s.Outcomes() {
		for _, f := range outcome.Findings {
			switch {
			case f.Severity == finding.Warning && !l.Strict:
			case strings.HasSuffix(f.Pos.Filename, ".go"):
				inCode = append(inCode, f)
			default:
				elsewhere = append(elsewhere, f)
			}
		}
	}

	for _, issue := range l.issues(inCode) {
		first := issue[0]
		pass.Report(analysis.Diagnostic{
			Pos:            s.Pos(pass.Fset, first.Pos),
			Message:        first.Text() + " [" + printable.Text(first.Pos.String()) + "]" + lines(issue[1:]),
			SuggestedFixes: s.SuggestedFixes(pass, first),
		})
	}
	if len(elsewhere) > 0 {
		finding.Sort(elsewhere)
		top := source.Start(tree.Relative(s.Root, host(pass)))
		pass.Reportf(s.Pos(pass.Fset, top), "in the decision records:%s", lines(elsewhere))
	}
	return nil, nil
}

// host returns the file that carries the findings in other kinds of file. No //nolint can hide those in go.mod.
func host(pass *analysis.Pass) string {
	first := gofiles.Of(pass)[0]
	if module := tree.Nearest(filepath.Dir(first), "go.mod"); module != "" {
		return filepath.Join(module, "go.mod")
	}
	return first
}

// issueLimit is how many issues of one linter golangci-lint shows by default.
const issueLimit = 50

// issues groups a package's findings by line. When they would pass the limit,
// the citations of proposed records, which are the many, become one issue.
func (l *linter) issues(findings []finding.Finding) [][]finding.Finding {
	finding.Sort(findings)
	var issues [][]finding.Finding
	proposed := -1 // the index of that one issue
	for _, f := range findings {
		last := len(issues) - 1
		foldable := l.crowded && f.Rule == "citation-proposed" && f.Severity == finding.Warning
		switch {
		case last >= 0 && sameLine(issues[last][0], f):
			issues[last] = append(issues[last], f)
		case foldable && proposed >= 0:
			issues[proposed] = append(issues[proposed], f)
		default:
			if foldable {
				proposed = len(issues)
			}
			issues = append(issues, []finding.Finding{f})
		}
	}
	return issues
}

func sameLine(a, b finding.Finding) bool {
	return a.Pos.Filename == b.Pos.Filename && a.Pos.Line == b.Pos.Line
}

func lines(findings []finding.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "\n%s: %s", printable.Text(f.Pos.String()), f.Text())
	}
	return out.String()
}
