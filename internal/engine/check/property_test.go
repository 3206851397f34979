package check_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/rule/finding"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A decision is a node of a random graph. Its number is its index plus one.
type decision struct {
	status     string
	untyped    bool
	evidence   bool
	precedents []int
	supersedes []int
}

func drawLog(t *rapid.T) []decision {
	statuses := rapid.SampledFrom([]string{"accepted", "accepted", "superseded", "proposed", "rejected"})
	log := make([]decision, rapid.IntRange(1, 9).Draw(t, "records"))
	for i := range log {
		others := rapid.SliceOfNDistinct(rapid.IntRange(0, len(log)-1), 0, min(2, len(log)), rapid.ID)
		log[i] = decision{
			status:     statuses.Draw(t, "status"),
			untyped:    rapid.IntRange(0, 7).Draw(t, "untyped") == 7,
			evidence:   rapid.IntRange(0, 3).Draw(t, "evidence") == 3,
			precedents: others.Draw(t, "precedents"),
			supersedes: others.Draw(t, "supersedes"),
		}
	}
	return log
}

// run checks a log whose records lie in the given area folders, which decide the order of the files.
func run(t *rapid.T, log []decision, areas []string) *check.Result {
	files := map[string]string{"docs/adr/adr.yaml": "contract: adr/v1"}
	for i, d := range log {
		var basis, older []string
		for _, n := range d.precedents {
			basis = append(basis, fmt.Sprint("precedent: ", n+1))
		}
		if d.evidence {
			basis = append(basis, "evidence: a survey")
		}
		for _, n := range d.supersedes {
			older = append(older, fmt.Sprint("ADR-", n+1))
		}
		text := fmt.Sprintf("status: %s\nsupersedes: [%s]\n", d.status, strings.Join(older, ", "))
		if !d.untyped {
			text += fmt.Sprintf("contract: adr/v1\nkind: decision\nbasis: [%s]\n", strings.Join(basis, ", "))
		}
		files[fmt.Sprintf("docs/adr/%s/ADR-%d.md", areas[i], i+1)] = "---\n" + text + "---\n"
	}
	res, err := checkInMemory(files)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

// checkInMemory runs the rules on the logs in some files, none of which is on disk.
func checkInMemory(files map[string]string) (*check.Result, error) {
	overlay := snapshot.Overlay{}
	for path, text := range files {
		overlay[path] = []byte(text)
	}
	return check.Run(context.Background(), snapshot.Empty().With(overlay), check.Options{Rules: analyzers.All()})
}

var areas = strings.Fields("a b c d e f g h i")

func TestFileOrderChangesNothing(t *testing.T) {
	area := regexp.MustCompile(`adr/./`)
	rapid.Check(t, func(t *rapid.T) {
		log := drawLog(t)
		result := func(areas []string) []string {
			text := strings.Join(lines(run(t, log, areas)), "\n")
			text = area.ReplaceAllString(text, "")
			return slices.Sorted(strings.SplitSeq(text, "\n"))
		}
		if a, b := result(areas), result(rapid.Permutation(areas).Draw(t, "areas")); !slices.Equal(a, b) {
			t.Fatalf("in order:\n%s\nshuffled:\n%s", strings.Join(a, "\n"), strings.Join(b, "\n"))
		}
	})
}

// reaches tries every path of precedents from a decision, through those that pass.
func reaches(log []decision, from int, pass func(decision) bool, goal func(int) bool, path ...int) bool {
	d := log[from]
	return !d.untyped && !slices.Contains(path, from) && slices.ContainsFunc(d.precedents, func(n int) bool {
		return log[n].status != "rejected" && pass(log[n]) && (goal(n) || reaches(log, n, pass, goal, append(path, from)...))
	})
}

func naiveBasisChain(log []decision, i int) finding.Severity {
	every := func(decision) bool { return true }
	decided := func(d decision) bool { return d.status != "proposed" }
	hasEvidence := func(n int) bool { return !log[n].untyped && log[n].evidence }
	switch d := log[i]; {
	case d.untyped || d.status == "rejected" || len(d.precedents) == 0:
		return ""
	case reaches(log, i, every, func(n int) bool { return n == i }):
		return finding.Error
	case d.evidence || reaches(log, i, decided, hasEvidence):
		return ""
	case reaches(log, i, every, func(n int) bool { return log[n].untyped || hasEvidence(n) }):
		return finding.Warning
	}
	return finding.Error
}

func TestBasisChainAgreesWithNaiveSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log := drawLog(t)
		got := map[string]finding.Severity{}
		for _, f := range run(t, log, areas).Findings {
			isAboutOneLink := strings.Contains(f.Message, "was superseded")
			if f.Rule == "basis-chain" && !isAboutOneLink {
				got[f.Pos.Filename] = f.Severity
			}
		}
		for i := range log {
			if name, want := fmt.Sprintf("docs/adr/%s/ADR-%d.md", areas[i], i+1), naiveBasisChain(log, i); got[name] != want {
				t.Fatalf("%s: got %q, want %q", name, got[name], want)
			}
		}
	})
}
