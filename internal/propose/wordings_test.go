package propose

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
)

var update = flag.Bool("update", false, "rewrite what testdata/wordings expects")

// Each archive is a small project. Above its files, a decision follows each ">", and then all that is proposed for it.
func TestWordings(t *testing.T) {
	files, _ := filepath.Glob("testdata/wordings/*.txtar")
	if files == nil {
		t.Fatal("no wordings")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			first := txtar.File{Name: "docs/adr/0001-a.md", Data: []byte("# ADR-1: Keep records\n\nStatus: accepted\n")}
			base := checktest.Open(t, checktest.Commit(t, append([]txtar.File{first}, archive.Files...)))
			var all strings.Builder
			for _, trial := range strings.Split("\n"+string(archive.Comment), "\n> ")[1:] {
				decision, want, _ := strings.Cut(strings.TrimSpace(trial), "\n")
				got := proposed(t, base, strings.ReplaceAll(decision, `\n`, "\n"))
				if got != want && !*update {
					t.Errorf("%s\ngot:\n%s\nwant:\n%s", decision, got, want)
				}
				all.WriteString(strings.TrimSpace("> "+decision+"\n"+got) + "\n")
			}
			if *update {
				archive.Comment = []byte(all.String())
				if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
