package plugin

import (
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/finding"
	"github.com/adrvet/adrvet/internal/gofiles"
	"github.com/adrvet/adrvet/internal/rule"
	"github.com/adrvet/adrvet/internal/source"
	"github.com/adrvet/adrvet/internal/tree"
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
	finding.Sort(inCode)
	for len(inCode) > 0 {
		first, n := inCode[0], 1
		for n < len(inCode) && inCode[n].Pos.Filename == first.Pos.Filename && inCode[n].Pos.Line == first.Pos.Line {
			n++
		}
		message := first.Text() + " [" + finding.Printable(first.Pos.String()) + "]" + lines(inCode[1:n])
		pass.Report(analysis.Diagnostic{Pos: files.Pos(first.Pos), Message: message, SuggestedFixes: files.Fixes(first)})
		inCode = inCode[n:]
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

func lines(findings []finding.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "\n%s: %s", finding.Printable(f.Pos.String()), f.Text())
	}
	return out.String()
}
