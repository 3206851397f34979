package scope_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/records"
)

const module = `
-- go.mod --
module example.com/m
-- docs/adr/ADR-1-a.md --
Status: Accepted
-- anchor.go --
package m
-- cites/a.go --
package cites // ADR-1
-- silent/a.go --
package silent
`

func passOf(t *testing.T, name string) *analysis.Pass {
	t.Helper()
	fset := token.NewFileSet()
	f, err := parser.ParseFile(fset, name, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	return &analysis.Pass{Fset: fset, Files: []*ast.File{f}}
}

// Under go vet each package is a process, so only those that need the log may parse it.
func TestLogIsParsedOnlyWhenNeeded(t *testing.T) {
	for name, want := range map[string]bool{"anchor.go": true, "cites/a.go": true, "silent/a.go": false} {
		root := checktest.Write(t, txtar.Parse([]byte(module)).Files)
		s, err := new(scope.Packages).Scope(t.Context(), passOf(t, filepath.Join(root, name)))
		if err != nil {
			t.Fatal(err)
		}
		// A record that has been parsed does not see this.
		reject(t, root)
		if parsed := s.Repo().At("docs/adr/ADR-1-a.md").Status == records.Accepted; parsed != want {
			t.Errorf("for %s, parsed is %t", name, parsed)
		}
	}
}

// Under a driver that is not adrvet's, nothing may outlive a pass.
func TestAnalyzerCachesNothing(t *testing.T) {
	root := checktest.Write(t, txtar.Parse([]byte(module)).Files)
	for _, want := range []records.Status{records.Accepted, records.Rejected} {
		result, err := scope.Analyzer.Run(passOf(t, filepath.Join(root, "anchor.go")))
		if err != nil {
			t.Fatal(err)
		}
		if got := result.(*scope.Scope).Logs[0].Records[0].Status; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		reject(t, root)
	}
}

func reject(t *testing.T, root string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, "docs/adr/ADR-1-a.md"), []byte("Status: Rejected\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}
