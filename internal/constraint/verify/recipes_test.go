package verify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

var recipe = regexp.MustCompile("(?m)\\| `(.*)` \\|$")

// TestRecipes runs the lines of the manual's recipes. The project in a page's archive
// must keep each, and must break each once the files under breach/ are laid over it.
func TestRecipes(t *testing.T) {
	pages, err := filepath.Glob("../../../docs/recipes/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no recipes: %v", err)
	}
	for _, page := range pages {
		name := strings.TrimSuffix(filepath.Base(page), ".md")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			archive, err := txtar.ParseFile("testdata/recipes/" + name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			var lines []string
			for _, row := range recipe.FindAllStringSubmatch(string(text), -1) {
				lines = append(lines, strings.ReplaceAll(row[1], `\|`, "|"))
			}
			var kept, breaches []txtar.File
			for _, file := range archive.Files {
				if name, isBreach := strings.CutPrefix(file.Name, "breach/"); isBreach {
					breaches = append(breaches, txtar.File{Name: name, Data: file.Data})
				} else {
					kept = append(kept, file)
				}
			}
			expectVerdict(t, verify.Kept, lines, kept)
			expectVerdict(t, verify.Broken, lines, slices.Concat(kept, breaches))
		})
	}
}

func expectVerdict(t *testing.T, want verify.Verdict, lines []string, files []txtar.File) {
	t.Helper()
	files = append(slices.Clone(files), record("Accepted", strings.Join(lines, "\n")+"\n"))
	snap := checktest.Open(t, checktest.Write(t, files))
	results, err := verify.Check(t.Context(), snap, snap.Constraints().All(), verify.Options{})
	if err != nil || len(results) != len(lines) || len(lines) == 0 {
		t.Fatalf("got %d results for %d lines, and %v", len(results), len(lines), err)
	}
	for _, r := range results {
		if r.Verdict() != want || len(r.Flaws) > 0 {
			var got strings.Builder
			writeResult(&got, r)
			t.Errorf("%s should be %s, and is:\n%s", r.Constraint, want, &got)
		}
	}
}
