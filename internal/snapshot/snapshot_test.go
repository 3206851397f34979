package snapshot_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records"
)

const project = `
-- docs/adr/0001-a.md --
Status: Accepted
-- a.py --
# ADR-1
-- b.py --
# ADR-1
-- c.py --
route = "/v1/poll"
`

func open(t *testing.T) *snapshot.Snapshot {
	t.Helper()
	return checktest.Open(t, checktest.Write(t, txtar.Parse([]byte(project)).Files))
}

func TestEditToCodeReusesTheRest(t *testing.T) {
	before := open(t)
	untouched := before.Cited(t.Context(), "b.py")
	after := before.With(snapshot.Overlay{"a.py": []byte("# ADR-2\n")})

	if after.Repo().Logs[0] != before.Repo().Logs[0] {
		t.Error("the records were parsed again")
	}
	if after.Cited(t.Context(), "b.py") != untouched {
		t.Error("another file was resolved again")
	}
	if f, err := after.Repo().Read("a.py", disk.MaxSource); err != nil || f.Text != "# ADR-2\n" {
		t.Errorf("the shared logs read past the overlay: %v", err)
	}
}

func TestEditToRecordResolvesAgainWithoutReading(t *testing.T) {
	before := open(t)
	old := before.Cited(t.Context(), "a.py")
	now := before.With(snapshot.Overlay{"docs/adr/0001-a.md": []byte("Status: Rejected\n")}).Cited(t.Context(), "a.py")

	if now.File != old.File {
		t.Error("the file was read again")
	}
	if now.Citations[0].Records[0].Status != records.Rejected || old.Citations[0].Records[0].Status != records.Accepted {
		t.Error("a citation leads to another snapshot's record")
	}
}

func TestNewTargetIsSearchedFor(t *testing.T) {
	before := open(t)
	if before.Cited(t.Context(), "c.py") != nil {
		t.Fatal("c.py says something already")
	}
	const retire = "---\ncontract: adr/v1\nkind: decision\nverb: retire\nstatus: accepted\n" +
		"targets: [route:/v1/poll]\n---\n"
	after := before.With(snapshot.Overlay{
		"docs/adr/adr.yaml":  []byte("contract: adr/v1\nsurfaces: {route: {}}\n"),
		"docs/adr/0002-b.md": []byte(retire),
	})
	if f := after.Cited(t.Context(), "c.py"); f == nil || len(f.Targets) != 1 {
		t.Error("the earlier search was trusted")
	}
}

func TestDiskIsReadOnce(t *testing.T) {
	snap := open(t)
	if _, err := snap.Source().Read("a.py", disk.MaxSource); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(snap.Root, "a.py"), []byte("\n\n# ADR-9\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := snap.Cited(t.Context(), "a.py").Citations[0].Text; got != "ADR-1" {
		t.Errorf("the old snapshot has %s", got)
	}
	if got := checktest.Open(t, snap.Root).Cited(t.Context(), "a.py").Citations[0].Text; got != "ADR-9" {
		t.Errorf("a new snapshot has %s", got)
	}
}

func TestDeletion(t *testing.T) {
	snap := open(t).With(snapshot.Overlay{"a.py": nil, "empty.py": {}})
	if src := snap.Source(); src.Has("a.py") || !src.Gone("a.py") || snap.Cited(t.Context(), "a.py") != nil {
		t.Error("a deleted file is still there")
	}
	if src := snap.Source(); !src.Has("empty.py") || src.Gone("empty.py") {
		t.Error("an empty file was taken for a deleted one")
	}
}

func TestEditToRecordParsesOnlyThatOne(t *testing.T) {
	const a, b, c = "docs/adr/0001-a.md", "docs/adr/0002-b.md", "docs/adr/0003-c.md"
	before := open(t).With(snapshot.Overlay{b: []byte("---\nstatus: settled\nsupersedes: [1, 3]\n---\n")})
	old := before.Repo().At(b)
	after := before.With(snapshot.Overlay{a: []byte("Status: Rejected\n"), c: []byte("Status: Accepted\n")})
	now := after.Repo().At(b)

	if now.Front != old.Front {
		t.Error("the record was parsed again")
	}
	for i, path := range []string{a, c} {
		to := after.Repo().At(path)
		if e := now.Edges[i]; e.From != now || e.To != to || len(to.Incoming) != 1 {
			t.Errorf("the edge to %s was not linked afresh", path)
		}
	}
	if old.Edges[0].To != before.Repo().At(a) || old.Edges[1].To != nil {
		t.Error("the earlier snapshot has changed")
	}

	aliased := after.With(snapshot.Overlay{"docs/adr/adr.yaml": []byte("aliases: {settled: rejected}\n")})
	if got := aliased.Repo().At(b).Status; got != records.Rejected {
		t.Errorf("after a change to adr.yaml the status is %q", got)
	}
}
