package checker_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/assign"

	"github.com/adrvet/adrvet/analyzers/graph"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// undated knows nothing of package rule.
var undated = &analysis.Analyzer{
	Name:     "no_date",
	Doc:      "report records without a date",
	Requires: []*analysis.Analyzer{graph.Analyzer},
	Run: func(pass *analysis.Pass) (any, error) {
		g := pass.ResultOf[graph.Analyzer].(*graph.Graph)
		for r := range g.Records() {
			if r.Date == "" {
				pass.Reportf(g.Pos(r.Pos("status")), "warning: %s has no date", r)
			}
		}
		return nil, nil
	},
}

func TestPlainAnalyzerOnRecords(t *testing.T) {
	const record = "docs/adr/0001-a.md"
	plain := []*analysis.Analyzer{undated}
	repo := open(t, "-- "+record+" --\nStatus: Accepted\n")

	f := expect(t, repo, plain, record+":1:9 no-date").Findings[0]
	if f.Severity != finding.Warning || f.Message != "ADR-0001 has no date" {
		t.Errorf("got %s", f.Text())
	}
	waived := "<!-- adrvet:ignore no-date nobody remembers -->\nStatus: Accepted\n"
	expect(t, with(t, repo, record, []byte(waived)), plain)
	expect(t, with(t, repo, "docs/adr/adr.yaml", []byte("lint: {rules: {no-date: off}}\n")), plain)
}

const module = `
-- docs/adr/0001-a.md --
Status: Accepted
-- tool/go.mod --
module example.com/tool
go 1.26
-- tool/a.go --
package tool

func f(n int) int {
	n = n // ADR-2
	return n
}
-- tool/a_test.go --
package tool
`

// An analyzer that reads Go code would pass anything if it were given none.
func TestPlainAnalyzerOnGoCode(t *testing.T) {
	plain := []*analysis.Analyzer{assign.Analyzer}
	repo := open(t, module)

	f := expect(t, repo, plain, "tool/a.go:4:2 assign", "tool/a.go:4:11 citation-missing").Findings[0]
	if f.Fix == nil {
		t.Fatal("its fix was lost")
	}
	fixed, err := f.Fix.File.Apply(f.Fix.Edits...)
	if err != nil || strings.Contains(string(fixed), "n = n") {
		t.Errorf("the fix gives %q, %v", fixed, err)
	}

	waived := "package tool\n\nfunc f(n int) int {\n\tn = n // adrvet:ignore assign a test\n\treturn n\n}\n"
	expect(t, with(t, repo, "tool/a.go", []byte(waived)), plain)

	broken := with(t, repo, "tool/a.go", []byte("package tool\n\nvar n int = true\n"))
	expect(t, broken, plain, "tool/go.mod:1:1 unchecked")
}

func TestOnlyDeclaredPackagesAreLoaded(t *testing.T) {
	var mu sync.Mutex
	var seen []string
	needs := rule.Declare(rule.Needs{Types: func(*records.Log) []string { return []string{"./tool/inner"} }})
	typed := rule.New("typed", "note each package", func(p *rule.Pass) {
		mu.Lock()
		defer mu.Unlock()
		if len(p.Analysis.Files) > 0 {
			seen = append(seen, p.Analysis.Pkg.Path())
		}
	}, needs)

	repo := open(t, module+"-- tool/inner/b.go --\npackage inner\n")
	expect(t, repo, []*analysis.Analyzer{typed}, "tool/a.go:4:11 citation-missing")
	if !slices.Equal(seen, []string{"example.com/tool/inner"}) {
		t.Errorf("saw %q", seen)
	}
}
