package scope_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/ruletest"
	"github.com/adrvet/adrvet/internal/scope"
)

// Under go vet each package is a process, so only those that need the log may parse it.
func TestLogIsParsedOnlyWhenNeeded(t *testing.T) {
	root := ruletest.Write(t, txtar.Parse([]byte(`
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
`)).Files)
	for name, want := range map[string]bool{"anchor.go": true, "cites/a.go": true, "silent/a.go": false} {
		fset := token.NewFileSet()
		f, err := parser.ParseFile(fset, filepath.Join(root, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		s := new(scope.Options).For(&analysis.Pass{Fset: fset, Files: []*ast.File{f}})
		if parsed := s.Repo.At("docs/adr/ADR-1-a.md").File != nil; parsed != want {
			t.Errorf("for %s, parsed is %t", name, parsed)
		}
	}
}
