package upstream

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records"
)

// newOrigin makes a repository with two commits and an empty cache, and pins the first commit.
func newOrigin(t *testing.T) records.Origin {
	t.Helper()
	home, dir := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	run := func(args ...string) string {
		author := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
		out, err := git.Run(t.Context(), dir, append(author, args...)...)
		must(t, err)
		return strings.TrimSpace(out)
	}
	run("init", "-q")
	for _, files := range [][]string{{"0001-a.md", "build.sh", ".gitignore"}, {"0002-b.md"}} {
		for _, file := range files {
			must(t, os.WriteFile(filepath.Join(dir, file), []byte("*.md\n"), 0o600))
		}
		run("add", "--force", ".")
		run("commit", "-q", "-m", "step")
	}
	return records.Origin{Address: dir, Commit: run("rev-parse", "HEAD~")}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFirstCommit(t *testing.T, o records.Origin) records.Source {
	t.Helper()
	src, err := Open(t.Context(), o)
	must(t, err)
	if !slices.Equal(src.Files, []string{"0001-a.md"}) {
		t.Fatalf("the copy has %q", src.Files)
	}
	return src
}

func wantUnsynced(t *testing.T, o records.Origin) {
	t.Helper()
	if _, err := Open(t.Context(), o); err == nil || !strings.Contains(err.Error(), "run adrvet sync") {
		t.Fatalf("Open gave %v", err)
	}
}

func TestSeveralAtOnce(t *testing.T) {
	o := newOrigin(t)
	wantUnsynced(t, o)
	failures := make([]error, 4)
	var syncing sync.WaitGroup
	for i := range failures {
		syncing.Go(func() { failures[i] = Sync(t.Context(), o) })
	}
	syncing.Wait()
	must(t, errors.Join(failures...))
	wantFirstCommit(t, o)
}

func TestShortCommit(t *testing.T) {
	o := newOrigin(t)
	o.Commit = o.Commit[:8]
	must(t, Sync(t.Context(), o))
	wantFirstCommit(t, o)
}

func TestUnknownCommit(t *testing.T) {
	o := newOrigin(t)
	o.Commit = strings.Repeat("12", 20)
	if err := Sync(t.Context(), o); !errors.Is(err, git.ErrNoCommit) {
		t.Fatalf("Sync gave %v", err)
	}
	wantUnsynced(t, o)
}

func TestInterrupted(t *testing.T) {
	o := newOrigin(t)
	c, err := makeHome(o)
	must(t, err)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if c.fetch(ended, o.Address) == nil {
		t.Fatal("a cancelled fetch succeeded")
	}
	left := filepath.Join(c.home, "unfinished-1") // as a killed one leaves
	must(t, os.MkdirAll(filepath.Join(left, "copy"), 0o700))
	wantUnsynced(t, o)

	must(t, Sync(t.Context(), o))
	wantFirstCommit(t, o)
	if _, err := os.Stat(left); err == nil {
		t.Error("the unfinished copy is still there")
	}
}

func TestCopyThatLostAFile(t *testing.T) {
	o := newOrigin(t)
	must(t, Sync(t.Context(), o))
	must(t, os.Remove(filepath.Join(wantFirstCommit(t, o).Root, "0001-a.md")))
	wantUnsynced(t, o)
	must(t, Sync(t.Context(), o))
	wantFirstCommit(t, o)
}

func TestSyncedNeedsNoRemote(t *testing.T) {
	o := newOrigin(t)
	must(t, Sync(t.Context(), o))
	must(t, os.RemoveAll(filepath.Join(o.Address, ".git")))
	must(t, Sync(t.Context(), o))
	wantFirstCommit(t, o)
}
