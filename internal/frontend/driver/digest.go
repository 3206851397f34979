package driver

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/snapshot"
	"github.com/adrvet/adrvet/records/source"
)

// A Summary is everything outside a package's own files that its findings depend on.
type Summary struct {
	Sum          string
	Results      []*check.Result // of the records and the Go files, for each repository
	NeedsHistory bool            // a rule compares the records with the base
}

// Digest sums up what the drivers' caches cannot see (ADR-2): the records, what
// the rules declare that they need, and all that the rules find without the driver's types.
// The findings cover whatever else they rest on, such as a test that a record names.
func Digest(
	ctx context.Context, packages *scope.Packages, folders []string, rules []*analysis.Analyzer,
) (Summary, error) {
	var summary Summary
	needs := bind.NeedsOf(rules...)
	h := sha256.New()
	for _, root := range roots(folders) {
		snap, err := packages.Snapshot(ctx, root)
		if err != nil {
			return summary, err
		}
		res, err := check.Run(ctx, snap, check.Options{
			Settings: packages.Settings,
			Rules:    rules,
			Paths:    gofiles.Among(snap.Files()),
			Types:    check.TypesLeftToDriver,
		})
		if err != nil {
			return summary, err
		}
		summary.Results = append(summary.Results, res)

		if slices.ContainsFunc(snap.Repo().Logs, needs.History) {
			summary.NeedsHistory = true
			fmt.Fprintln(h, snap.BaseCommit().Commit, res.Unchecked)
		}
		hashRecords(h, res)
		hashFindings(h, res)
		hashNeededFiles(h, snap, needs)
		hashAnchors(h, snap, packages)
	}
	summary.Sum = fmt.Sprintf("%x", h.Sum(nil)[:12])
	return summary, nil
}

func hashRecords(h io.Writer, res *check.Result) {
	for _, f := range res.Read {
		// A driver sees for itself a change to a file that it builds.
		built := strings.HasSuffix(f.Path, ".go") && gofiles.Builds(filepath.Join(res.Root, f.Path))
		if !built {
			hashBytes(h, f.File.File)
		}
	}
	for r := range res.Repo().Records() {
		fmt.Fprintln(h, r.Path)
	}
	for _, u := range res.Repo().Upstreams {
		fmt.Fprintln(h, u.Address()) // which says what a link means; the pin is in adr.yaml
		for _, r := range u.Log.Records {
			hashBytes(h, r.File) // those of a checkout change under the same settings
		}
	}
	hashFile(h, res.Snapshot, ".gitignore")
}

func hashFindings(h io.Writer, res *check.Result) {
	for _, f := range res.Findings {
		if strings.HasSuffix(f.Pos.Filename, ".go") {
			fmt.Fprintln(h, f.Pos.Filename, f.Text()) // moving it within its file need not empty the cache
		} else {
			fmt.Fprintln(h, f.Pos, f.Text())
		}
		if f.Fix != nil && !strings.HasSuffix(f.Fix.File.Path, ".go") {
			hashBytes(h, f.Fix.File)
			fmt.Fprintln(h, f.Fix.Edits) // a note has today's date
		}
	}
	fmt.Fprintln(h, res.Baseline(res.Options.BaselineFile).Entries, res.Baselined)
}

// hashNeededFiles covers what matters even when the findings here stay the same:
// go vet may compare with another base than this run's, and has types.
func hashNeededFiles(h io.Writer, snap *snapshot.Snapshot, needs bind.Needs) {
	for _, log := range snap.Repo().Logs {
		for _, file := range needs.Files(snap.Repo(), log) {
			hashFile(h, snap, file)
		}
		if log.Archive != nil && needs.History(log) {
			for _, r := range log.Archive.Records {
				hashFile(h, snap, r.Path)
			}
		}
	}
}

func hashFile(h io.Writer, snap *snapshot.Snapshot, file string) {
	if f, err := snap.Source().Read(file, disk.MaxSource); err == nil {
		hashBytes(h, f)
	} else if info, err := os.Lstat(filepath.Join(snap.Root, file)); err == nil {
		fmt.Fprintln(h, file, info.Size(), info.ModTime()) // too large to read
	}
}

// hashBytes covers line ends and encoding too. git sees them, and go vet -fix replays a whole file from its cache.
func hashBytes(h io.Writer, f *source.File) {
	raw, _ := f.Apply() // no edits, so no error
	fmt.Fprintf(h, "%s %x\n", f.Path, sha256.Sum256(raw))
}

// hashAnchors covers which package reports on the records.
func hashAnchors(h io.Writer, snap *snapshot.Snapshot, packages *scope.Packages) {
	for _, file := range snap.Files() {
		if path.Base(file) == "go.mod" && !tree.RoleOf(file).Has(tree.Fixture|tree.Vendored) {
			fmt.Fprintln(h, packages.Anchor(filepath.Join(snap.Root, path.Dir(file))))
		}
	}
}
