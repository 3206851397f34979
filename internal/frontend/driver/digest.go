package driver

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/check"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/disposition"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// A Summary is everything outside a package's own files that its findings depend on.
type Summary struct {
	Sum        string
	Results    []*check.Result // of the records and the Go files, for each repository
	Historical bool            // a rule compares the records with their history
}

// Digest sums up what the drivers' caches cannot see (ADR-2). It covers the findings
// about the records as well as their text, since those also depend on history
// and on the tests that records name.
func Digest(opts *scope.Options, folders []string, rules []*analysis.Analyzer) (Summary, error) {
	var s Summary
	h := sha256.New()
	for _, root := range roots(folders) {
		w := opts.Workspace(root)
		res, err := check.Run(&scope.Options{Repo: w.Repo, Files: scope.GoFiles(w.Repo.Files), Base: opts.Base, Baseline: opts.Baseline, Blind: opts.Blind}, rules...)
		if err != nil {
			return s, err
		}
		s.Results = append(s.Results, res)
		if slices.ContainsFunc(res.Logs, historical) {
			s.Historical = true
			fmt.Fprintln(h, res.History().Base().Commit, res.History().Gap())
		}
		hashResult(h, res)
		hashPolicyFiles(h, res)
		for _, file := range res.Repo.Files {
			if path.Base(file) == "go.mod" && !tree.RoleOf(file).Has(tree.Fixture|tree.Vendored) {
				fmt.Fprintln(h, opts.Anchor(filepath.Join(root, path.Dir(file))))
			}
		}
	}
	s.Sum = fmt.Sprintf("%x", h.Sum(nil)[:12])
	return s, nil
}

func hashResult(h io.Writer, res *check.Result) {
	for _, f := range res.Files {
		// A driver sees for itself a change to a file that it builds.
		if !strings.HasSuffix(f.Path, ".go") || !gofiles.Builds(filepath.Join(res.Repo.Root, f.Path)) {
			fmt.Fprintln(h, f.Path, len(f.Text))
			_, _ = io.WriteString(h, f.Text) // a hash accepts every write
		}
	}
	for r := range res.Repo.Records() {
		fmt.Fprintln(h, r.Path)
	}
	for _, f := range res.Findings {
		if !strings.HasSuffix(f.Pos.Filename, ".go") || !strings.HasPrefix(f.Rule, "citation-") {
			fmt.Fprintln(h, f.Pos, f.Text())
		}
	}
	fmt.Fprintln(h, res.Baseline().Entries, res.Baselined)
	if f, err := res.Repo.Read(".gitignore", disk.MaxConfig); err == nil {
		fmt.Fprintln(h, f.Text)
	}
}

func historical(log *records.Log) bool {
	p := log.Config.Policy
	return log.Typed() || log.Config.Lint.Level("frozen") != "" ||
		p.Frozen != nil || p.Enforcement != nil || p.Alternatives != nil || p.RequiredRecord != nil || p.Fields != nil
}

// hashPolicyFiles covers the files that matter even when the findings here
// stay the same: those that shape a citation's message, and those that go vet
// may compare with another base than this run's.
func hashPolicyFiles(h io.Writer, res *check.Result) {
	for _, log := range res.Logs {
		files := []string{disposition.File(log)}
		if policy := log.Config.Policy.RequiredRecord; policy != nil {
			files = append(files, tree.Matching(res.Repo.Files, log.Root, policy.Paths.Texts()...)...)
		}
		if log.Archive != nil && historical(log) {
			for _, r := range log.Archive.Records {
				files = append(files, r.Path)
			}
		}
		for _, file := range files {
			// Bytes, since git sees a change of line ends. A file too large to read is known by its size and time.
			if f, err := res.Repo.Read(file, disk.MaxSource); err == nil {
				raw, _ := f.Apply() // no edits, so no error
				fmt.Fprintf(h, "%s %x\n", file, sha256.Sum256(raw))
			} else if info, err := os.Lstat(filepath.Join(res.Repo.Root, file)); err == nil {
				fmt.Fprintln(h, file, info.Size(), info.ModTime())
			}
		}
	}
}

func hashIfBaseline(h io.Writer, name string) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return
	}
	f, err := os.Open(name)
	if err != nil {
		return
	}
	defer f.Close()
	head := make([]byte, 128)
	if n, _ := io.ReadFull(f, head); baseline.Is(source.Decode(name, head[:n]).Text) {
		_, _ = io.Copy(h, io.NewSectionReader(f, 0, disk.MaxSource)) // a short read only changes the sum
	}
}

// workspaceModules returns the folders that a go.work at or above dir uses.
func workspaceModules(dir string) []string {
	top := tree.Nearest(dir, "go.work")
	f, err := disk.Read(top, "go.work", disk.MaxConfig)
	if top == "" || err != nil {
		return nil
	}
	work, err := modfile.ParseWork("go.work", []byte(f.Text), nil)
	if err != nil {
		return nil // the go command will say so
	}
	var dirs []string
	for _, use := range work.Use {
		if filepath.IsAbs(use.Path) {
			dirs = append(dirs, use.Path)
		} else {
			dirs = append(dirs, filepath.Join(top, use.Path))
		}
	}
	return dirs
}
