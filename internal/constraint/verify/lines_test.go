package verify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/constraint/verify"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/snapshot"
)

// TestLines checks the lines at the top of each archive against its files. Below each line, indented, is what it finds.
// With ADRVET_UPDATE=1 it writes that.
func TestLines(t *testing.T) {
	archives, err := filepath.Glob("testdata/lines/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("found no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			got := answerLines(t, archive)
			if os.Getenv("ADRVET_UPDATE") != "" {
				archive.Comment = []byte(got)
				if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := udiff.Unified("want", "got", string(archive.Comment), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func answerLines(t *testing.T, archive *txtar.Archive) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(archive.Comment))), func(line string) bool {
		return strings.HasPrefix(line, "\t")
	})
	files := append(slices.Clone(archive.Files), record("Accepted", strings.Join(lines, "")))
	snap := checktest.Open(t, checktest.Write(t, files))
	results, err := verify.Check(t.Context(), snap, snap.Constraints().All(), verify.Options{Explain: true})
	if err != nil {
		t.Fatal(err)
	}
	agreeWithQuickCheck(t, snap, results)

	var out strings.Builder
	for _, line := range lines {
		out.WriteString(line)
		if line == "\n" || strings.HasPrefix(line, "#") {
			continue
		}
		if len(results) == 0 || results[0].Constraint.Text != strings.TrimSpace(line) {
			t.Fatalf("cannot read %q", line)
		}
		writeResult(&out, results[0])
		results = results[1:]
	}
	return out.String()
}

// agreeWithQuickCheck holds that a check that explains nothing, and so passes over most files, finds the same.
func agreeWithQuickCheck(t *testing.T, snap *snapshot.Snapshot, explained []*verify.Result) {
	quick, err := verify.Check(t.Context(), snap, snap.Constraints().All(), verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range quick {
		if !reflect.DeepEqual(r.Violations, explained[i].Violations) || !slices.Equal(r.Unread, explained[i].Unread) {
			t.Errorf("%s: a quick check found %v and %v", r.Constraint, r.Violations, r.Unread)
		}
	}
}

func writeResult(out *strings.Builder, r *verify.Result) {
	fmt.Fprintf(out, "\t%s, examined %d\n", r.Verdict(), r.Examined)
	for _, f := range r.Violations {
		if f.Pos == r.Constraint.Pos {
			fmt.Fprintf(out, "\t%s\n", r.Offence(f))
		} else {
			fmt.Fprintf(out, "\t%s: %s\n", f.Pos, r.Offence(f))
		}
	}
	for _, unread := range r.Unread {
		fmt.Fprintf(out, "\tunread: %s: %s\n", unread.Pos, unread.Message)
	}
	for _, note := range slices.Concat(r.Problems, r.Gaps, r.Notes) {
		fmt.Fprintf(out, "\tnote: %s\n", note)
	}
	for _, flaw := range r.Flaws {
		fmt.Fprintf(out, "\tflaw: %s\n", flaw.Message)
	}
	for _, miss := range r.NearMisses {
		fmt.Fprintf(out, "\tnear miss: %s: %s\n", miss.Pos, miss.What)
	}
}
