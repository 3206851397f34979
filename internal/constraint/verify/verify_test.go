package verify_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

func record(status, lines string) txtar.File {
	text := "# Rules\n\nStatus: " + status + "\n\n```adrvet\n" + lines + "```\n"
	return txtar.File{Name: "docs/adr/0001-rules.md", Data: []byte(text)}
}

func TestVerdictsOfAProposedRecord(t *testing.T) {
	want := map[string]verify.Verdict{
		"require file a.go":          verify.Kept,
		"forbid file a.go":           verify.Broken,
		`forbid text "x" in nowhere`: verify.NotChecked,
		"forbid use os.Exit":         verify.NotChecked,
	}
	lines := ""
	for line := range want {
		lines += line + "\n"
	}
	files := []txtar.File{record("Proposed", lines), {Name: "a.go", Data: []byte("package a\n")}}
	snap := checktest.Open(t, checktest.Write(t, files))
	results, err := verify.Check(t.Context(), snap, snap.Constraints().All(), verify.Options{NoTypes: true})
	if err != nil || len(results) != len(want) {
		t.Fatalf("got %d results, and %v", len(results), err)
	}
	for _, r := range results {
		if got := r.Verdict(); got != want[r.Constraint.Text] {
			t.Errorf("%s is %s", r.Constraint, got)
		}
	}
}

// BenchmarkCheck runs every rule on a thousand files, with no constraint and with a hundred.
func BenchmarkCheck(b *testing.B) {
	source := []byte("package p\n\nimport \"fmt\"\n\n" + strings.Repeat("var _ = fmt.Sprint(\"an ordinary line\")\n", 200))
	var files []txtar.File
	for i := range 1000 {
		files = append(files, txtar.File{Name: fmt.Sprintf("p%d/f%d.go", i/10, i), Data: source})
	}
	for _, count := range []int{0, 100} {
		var lines strings.Builder
		for i := range count / 2 {
			fmt.Fprintf(&lines, "forbid text /banned_%d\\(\\w+\\)/\nforbid import example.org/banned%[1]d/...\n", i)
		}
		root := checktest.Write(b, append(files, record("Accepted", lines.String())))
		b.Run(fmt.Sprint("constraints=", count), func(b *testing.B) {
			for b.Loop() {
				checktest.Check(b, root)
			}
		})
	}
}

func TestAnEndedContextGivesNoVerdict(t *testing.T) {
	lines := "forbid dependency yaml\nforbid module yaml\nforbid setting a\nforbid use eval\n"
	files := []txtar.File{record("Accepted", lines), {Name: "a.py", Data: []byte("import yaml\n")}}
	snap := checktest.Open(t, checktest.Write(t, files))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := verify.Check(ended, snap, snap.Constraints().All(), verify.Options{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	results, err := verify.Check(t.Context(), snap, snap.Constraints().All(), verify.Options{})
	if err != nil || results[0].Verdict() != verify.Broken {
		t.Errorf("the next check gave %v and %v", results[0].Verdict(), err)
	}
}
