// Package ruletest runs a rule on the small repositories in its testdata
// folder. analysistest cannot, since it reads expectations only from Go files.
package ruletest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

var update = flag.Bool("update", false, "rewrite the expected output of rule tests")

// Run checks each testdata/*.txtar. An archive's "want" file lists the rule's
// findings, and its other files are the repository. A rule needs a case that
// fires and one that is silent.
func Run(t *testing.T, a *analysis.Analyzer) {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar") // the pattern is valid
	var fires, silent bool
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "want" })
		if i < 0 {
			t.Fatalf("%s has no want file", name)
		}
		want := &archive.Files[i]
		t.Run(filepath.Base(name), func(t *testing.T) {
			got := findings(t, Check(t, Write(t, slices.Delete(slices.Clone(archive.Files), i, i+1))), rule.ID(a))
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got:\n%swant:\n%s", got, want.Data)
			}
		})
		fires, silent = fires || len(want.Data) > 0, silent || len(want.Data) == 0
	}
	if !fires || !silent {
		t.Errorf("%s needs a case that fires and a case that is silent", rule.ID(a))
	}
}

func findings(t *testing.T, res *check.Result, id string) string {
	t.Helper()
	var out strings.Builder
	for _, f := range res.Findings {
		if f.Rule == id {
			fmt.Fprintf(&out, "%s: %s: %s\n", f.Pos, f.Severity, f.Message)
		}
	}
	// Silence proves nothing if the fixture could not be read.
	for _, f := range res.Findings {
		if out.Len() == 0 && f.Severity == "error" && (f.Rule == "syntax" || f.Rule == "contract") {
			t.Errorf("the fixture is broken: %s: %s", f.Pos, f.Message)
		}
	}
	return out.String()
}

// Write writes files to a new folder, and returns it.
func Write(t testing.TB, files []txtar.File) string {
	t.Helper()
	root := t.TempDir()
	for _, f := range files {
		name := filepath.Join(root, filepath.FromSlash(f.Name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, f.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Commit writes files to a new git repository, commits them on main, and returns its folder.
func Commit(t testing.TB, files []txtar.File) string {
	t.Helper()
	root := Write(t, files)
	for _, args := range []string{"init -b main", "add -A", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m base"} {
		if _, err := git.Run(t.Context(), root, strings.Fields(args)...); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Check runs every rule on the repository at root.
func Check(t testing.TB, root string) *check.Result {
	t.Helper()
	repo := records.Open(root)
	res, err := check.Run(&scope.Options{Repo: repo, Files: repo.Files})
	if err != nil {
		t.Fatal(err)
	}
	return res
}
