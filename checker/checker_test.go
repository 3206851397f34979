package checker_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/checker"
	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
)

const project = `
-- docs/adr/0001-use-a-queue.md --
Status: Proposed
-- main.py --
# Jobs are queued (ADR-1).
`

func open(t *testing.T, archive string) *checker.Repository {
	t.Helper()
	repo, err := checker.Open(t.Context(), checktest.Commit(t, txtar.Parse([]byte(archive)).Files))
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func with(t *testing.T, repo *checker.Repository, path string, contents []byte) *checker.Repository {
	t.Helper()
	changed, err := repo.With(map[string][]byte{path: contents})
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// expect checks a repository with every rule and any others, and requires findings such as "a.py:1:3 links".
func expect(t *testing.T, repo *checker.Repository, others []*analysis.Analyzer, want ...string) *checker.Result {
	t.Helper()
	res, err := repo.Check(t.Context(), append(analyzers.All(), others...)...)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range res.Findings {
		got = append(got, f.Pos.String()+" "+f.Rule)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	return res
}

func TestOverlayChangesFindingsBothWays(t *testing.T) {
	const (
		record   = "docs/adr/0001-use-a-queue.md"
		proposed = "main.py:1:20 citation-proposed"
		missing  = "main.py:1:3 citation-missing"
	)
	onDisk := open(t, project)
	expect(t, onDisk, nil, proposed)

	accepted := with(t, onDisk, record, []byte("Status: Accepted\n"))
	expect(t, accepted, nil)
	expect(t, with(t, accepted, record, []byte("Status: Draft\n")), nil, proposed)

	mistyped := with(t, accepted, "main.py", []byte("# ADR-2\n"))
	expect(t, mistyped, nil, missing)
	expect(t, with(t, mistyped, "main.py", []byte("# ADR-1\n")), nil)

	written := with(t, mistyped, "docs/adr/0002-retry.md", []byte("Status: Accepted\n"))
	expect(t, written, nil)
	expect(t, with(t, written, "docs/adr/0002-retry.md", nil), nil, missing)

	expect(t, onDisk, nil, proposed) // no earlier view has changed
}

func TestOverlayStaysInsideTheRepository(t *testing.T) {
	repo := open(t, project)
	for _, path := range []string{"../a.py", "/etc/a.py", "./a.py", ".", ""} {
		if _, err := repo.With(map[string][]byte{path: {}}); err == nil {
			t.Errorf("%q was accepted", path)
		}
	}
}

func TestCancel(t *testing.T) {
	repo := open(t, project)

	ctx, cancel := context.WithCancel(t.Context())
	waits := rule.New("waits", "cancel the run, and wait for that", func(p *rule.Pass) {
		cancel()
		<-p.Context().Done()
	})
	if _, err := repo.Check(ctx, append(analyzers.All(), waits)...); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled in a rule: %v", err)
	}

	unread := open(t, project)
	if _, err := unread.Check(ctx, analyzers.All()...); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled before the start: %v", err)
	}
	if _, err := checker.Open(ctx, t.TempDir()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled before opening: %v", err)
	}

	// A cancelled run leaves nothing half read.
	expect(t, repo, nil, "main.py:1:20 citation-proposed")
	expect(t, unread, nil, "main.py:1:20 citation-proposed")
}

func TestHistorySeesTheOverlay(t *testing.T) {
	var changed []string
	var was records.Status
	probe := rule.New("probe", "note what differs from the base", func(p *rule.Pass) {
		changed, _ = p.Changed()
		for r := range p.Records() {
			if old, err := p.Was(r); err == nil {
				was = old.Status
			}
		}
	})
	repo := with(t, open(t, project), "docs/adr/0001-use-a-queue.md", []byte("Status: Accepted\n"))
	repo = with(t, repo, "main.py", []byte("# Jobs are queued (ADR-1).\n")) // as it is on disk
	expect(t, repo, []*analysis.Analyzer{probe})
	if !slices.Equal(changed, []string{"docs/adr/0001-use-a-queue.md"}) || was != records.Proposed {
		t.Errorf("changed %q, was %q", changed, was)
	}
}

func TestRulesMustBeTold(t *testing.T) {
	repo := open(t, project)
	if _, err := repo.Check(t.Context()); err == nil {
		t.Error("a run of no rules passed")
	}
	twin := rule.New("links", "share an id", func(*rule.Pass) {})
	if _, err := repo.Check(t.Context(), append(analyzers.All(), twin)...); err == nil {
		t.Error("two rules shared an id")
	}
}
