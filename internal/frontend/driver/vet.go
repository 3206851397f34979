package driver

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/adrvet/adrvet/internal/baseline"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/records/source"
)

// printVersion answers go vet's -V=full, which is its cache key for the tool.
// The answer covers the records, so that a change to one is not served from the cache.
func printVersion(ctx context.Context, dir string, rules []*analysis.Analyzer) {
	program := sync.OnceValues(hashProgram)
	go program() //nolint:errcheck // it is asked again below

	digest, err := Digest(ctx, &scope.Packages{}, []string{dir}, rules)
	ExitOn(err)
	h := sha256.New()
	fmt.Fprintln(h, digest.Sum)
	// This process is not given the flags, so cover whatever -baseline and -base could name.
	for _, res := range digest.Results {
		for _, file := range res.Files() {
			if mayBeBaseline(file) {
				hashIfBaseline(h, filepath.Join(res.Root, file))
			}
		}
		fmt.Fprintln(h, refs(ctx, res.Root, digest.NeedsHistory))
	}
	sum, err := program()
	ExitOn(err)
	fmt.Printf("%s version devel buildID=%x\n", filepath.Base(os.Args[0]), h.Sum(sum))
	os.Exit(0)
}

func hashProgram() ([]byte, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, err
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return h.Sum(nil)[:8], err
}

// refs lists the branches and tags. The current branch moves with every commit,
// and so is left out unless a rule judges what was committed.
func refs(ctx context.Context, root string, withCurrent bool) string {
	if tree.Nearest(root, ".git") == "" {
		return ""
	}
	if withCurrent {
		all, _ := git.Run(ctx, root, "show-ref", "--head") // fails when there are none
		return all
	}
	const unlessCurrent = "--format=%(if)%(HEAD)%(then)%(else)%(objectname) %(refname)%(end)"
	others, _ := git.Run(ctx, root, "for-each-ref", unlessCurrent)
	return others
}

func mayBeBaseline(file string) bool {
	return strings.HasSuffix(file, ".json") || strings.Contains(strings.ToLower(file), "baseline")
}

// hashIfBaseline reads only the head of a file that is no baseline, since a repository may hold much JSON.
func hashIfBaseline(h io.Writer, name string) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return
	}
	f, err := os.Open(name)
	if err != nil {
		return
	}
	defer f.Close()
	head := make([]byte, 4096)
	n, _ := io.ReadFull(f, head) // the file may be shorter
	if baseline.MayOpen(source.Decode(name, head[:n]).Text) {
		_, _ = io.Copy(h, io.NewSectionReader(f, 0, disk.MaxSource)) // a short read only changes the sum
	}
}

// checkBaseline refuses a -baseline that the cache key does not cover.
func checkBaseline(s *scope.Scope) {
	if s.BaselineFile == "" {
		return
	}
	if file := s.BaselineFiles(s.BaselineFile)[0]; !s.Source().Has(file) || !mayBeBaseline(file) {
		const advice = "this must be a .json file that git does not ignore, given from the repository root"
		log.Fatalf("-baseline %s: under go vet, %s", s.BaselineFile, advice)
	}
}
