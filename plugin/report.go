package plugin

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// report shapes findings to survive golangci-lint's defaults. It drops issues
// outside Go files and go.mod, all but one on a line, and all but three with the same text.
func (l *linter) report(pass *analysis.Pass) (any, error) {
	results := rule.Inputs[*rule.Result](pass)
	var inCode, elsewhere []finding.Finding
	for _, res := range results {
		for _, f := range res.Findings {
			switch {
			case f.Severity == finding.Warning && !l.Strict:
			case strings.HasSuffix(f.Pos.Filename, ".go"):
				inCode = append(inCode, f)
			default:
				elsewhere = append(elsewhere, f)
			}
		}
	}
	s := results[0].Scope
	files := rule.NewFileSet(pass, s)
	for _, issue := range l.issues(inCode) {
		first := issue[0]
		message := first.Text() + " [" + printable.Text(first.Pos.String()) + "]" + lines(issue[1:])
		pass.Report(analysis.Diagnostic{Pos: files.Pos(first.Pos), Message: message, SuggestedFixes: files.Fixes(first)})
	}
	if len(elsewhere) > 0 {
		finding.Sort(elsewhere)
		host := gofiles.Of(pass)[0]
		if module := tree.Nearest(filepath.Dir(host), "go.mod"); module != "" {
			host = filepath.Join(module, "go.mod")
		}
		pass.Reportf(files.Pos(source.Start(tree.Relative(s.Repo.Root, host))), "in the decision records:%s", lines(elsewhere))
	}
	return nil, nil
}

// issueLimit is how many issues of one linter golangci-lint shows by default.
const issueLimit = 50

// issues groups a package's findings by line. When they would pass the limit,
// the citations of proposed records, which are the many, become one issue.
func (l *linter) issues(findings []finding.Finding) [][]finding.Finding {
	finding.Sort(findings)
	var issues [][]finding.Finding
	proposed := -1
	for _, f := range findings {
		last := len(issues) - 1
		foldable := l.crowded && f.Rule == "citation-proposed" && f.Severity == finding.Warning
		switch {
		case last >= 0 && issues[last][0].Pos.Filename == f.Pos.Filename && issues[last][0].Pos.Line == f.Pos.Line:
			issues[last] = append(issues[last], f)
		case foldable && proposed >= 0:
			issues[proposed] = append(issues[proposed], f)
		default:
			if issues = append(issues, []finding.Finding{f}); foldable {
				proposed = last + 1
			}
		}
	}
	return issues
}

func lines(findings []finding.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "\n%s: %s", printable.Text(f.Pos.String()), f.Text())
	}
	return out.String()
}
