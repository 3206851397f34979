// Package ruletest runs a rule on the small repositories in its testdata
// folder. analysistest cannot, since it reads expectations only from Go files.
package ruletest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// Run checks each testdata/*.txtar, with adrvet's own rules running too. An
// archive's "want" file lists the rule's findings, and its other files are the
// repository:
//
//	-- docs/adr/0001-use-a-queue.md --
//	Status: Proposed
//	-- main.py --
//	# ADR-1
//	-- want --
//	main.py:1:3: warning: ADR-0001 is still proposed; accept it if this is built
//
// A rule needs a case that fires and one that is silent. With ADRVET_UPDATE=1
// in the environment, Run rewrites each "want" file.
func Run(t *testing.T, a *analysis.Analyzer) {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar") // the pattern is valid
	var fires, silent bool
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) { runCase(t, a, name) })
		if _, want := parse(t, name); len(want.Data) > 0 {
			fires = true
		} else {
			silent = true
		}
	}
	if !fires || !silent {
		t.Errorf("%s needs a case that fires and a case that is silent", rule.ID(a))
	}
}

// parse returns an archive and its "want" file.
func parse(t *testing.T, name string) (*txtar.Archive, *txtar.File) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(archive.Files, isWant)
	if i < 0 {
		t.Fatalf("%s has no want file", name)
	}
	return archive, &archive.Files[i]
}

func isWant(f txtar.File) bool { return f.Name == "want" }

func runCase(t *testing.T, a *analysis.Analyzer, name string) {
	t.Helper()
	archive, want := parse(t, name)
	root := checktest.Write(t, slices.DeleteFunc(slices.Clone(archive.Files), isWant))
	res := checktest.Check(t, root, a)

	var got strings.Builder
	for _, f := range res.Findings {
		if f.Rule == rule.ID(a) {
			fmt.Fprintf(&got, "%s: %s: %s\n", f.Pos, f.Severity, f.Message)
		}
	}
	if got.Len() == 0 {
		requireReadable(t, res.Findings)
	}
	if os.Getenv("ADRVET_UPDATE") == "1" {
		want.Data = []byte(got.String())
		if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got.String() != string(want.Data) {
		t.Errorf("got:\n%swant:\n%s", &got, want.Data)
	}
}

// requireReadable fails if the fixture could not be read, since silence then proves nothing.
func requireReadable(t *testing.T, findings []finding.Finding) {
	t.Helper()
	for _, f := range findings {
		aboutReading := f.Rule == "syntax" || f.Rule == "contract"
		if aboutReading && f.Severity == finding.Error {
			t.Errorf("the fixture is broken: %s: %s", f.Pos, f.Message)
		}
	}
}
