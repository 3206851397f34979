// Package checktest makes small repositories for tests, and checks them.
package checktest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/snapshot"
)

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
	const author = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false"
	for _, args := range []string{"init -b main", "add -A", author + " commit -m base"} {
		if _, err := git.Run(t.Context(), root, strings.Fields(args)...); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Open returns a snapshot of the repository at root.
func Open(t testing.TB, root string) *snapshot.Snapshot {
	t.Helper()
	snap, err := snapshot.Open(t.Context(), root, snapshot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return snap
}

// Check runs every rule of adrvet, and any others that are given, on the repository at root.
func Check(t testing.TB, root string, others ...*analysis.Analyzer) *check.Result {
	t.Helper()
	rules := analyzers.All()
	for _, other := range others {
		if !slices.ContainsFunc(rules, func(a *analysis.Analyzer) bool { return a.Name == other.Name }) {
			rules = append(rules, other)
		}
	}
	snap := Open(t, root)
	res, err := check.Run(t.Context(), snap, check.Options{Rules: rules, Paths: snap.Files()})
	if err != nil {
		t.Fatal(err)
	}
	return res
}
