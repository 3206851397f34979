package driver

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/analyzers/governed"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/rule"
)

// printVersion answers go vet's -V=full, which is its cache key for the tool.
// The answer covers the records, so that a change to one is not served from the cache.
func printVersion(dir string) {
	program := make(chan []byte)
	go func() {
		sum, err := hashProgram()
		if err != nil {
			log.Fatal(err)
		}
		program <- sum
	}()
	h := sha256.New()
	// These rules are the slow ones, and read nothing that the digest lacks. The last needs the others.
	rules := slices.DeleteFunc(analyzers.All(), func(a *analysis.Analyzer) bool {
		return slices.Contains([]string{"frozen", "kind", "summary", "waiver"}, a.Name)
	})
	digest, err := Digest(&scope.Options{}, []string{dir}, rules)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Fprintln(h, digest.Sum)
	// This process is not given the flags, so cover whatever -baseline and -base could name.
	for _, res := range digest.Results {
		for _, file := range res.Repo.Files {
			if mayBeBaseline(file) {
				hashIfBaseline(h, filepath.Join(res.Repo.Root, file))
			}
		}
		fmt.Fprintln(h, refs(res.Repo.Root, digest.Historical))
	}
	fmt.Printf("%s version devel buildID=%x\n", filepath.Base(os.Args[0]), h.Sum(<-program))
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
func refs(root string, withCurrent bool) string {
	if tree.Nearest(root, ".git") == "" {
		return ""
	}
	if withCurrent {
		all, _ := git.Run(context.TODO(), root, "show-ref", "--head") // fails when there are none
		return all
	}
	others, _ := git.Run(context.TODO(), root, "for-each-ref", "--format=%(if)%(HEAD)%(then)%(else)%(objectname) %(refname)%(end)")
	return others
}

func mayBeBaseline(file string) bool {
	return strings.HasSuffix(file, ".json") || strings.Contains(strings.ToLower(file), "baseline")
}

// checkBaseline refuses a -baseline that the cache key does not cover.
func checkBaseline(s *scope.Scope) {
	if s.Options.Baseline == "" || s.Repo.Root == "" {
		return
	}
	if file := scope.BaselineFiles(s.Repo, s.Options)[0]; !s.Repo.Has(file) || !mayBeBaseline(file) {
		log.Fatalf("-baseline %s: under go vet, this must be a .json file that git does not ignore, given from the repository root", s.Options.Baseline)
	}
}

// unitAnalyzers returns what to run on one package. Facts are always on, since
// every process of a run must agree on that, and vet checks types anyway.
func unitAnalyzers(configFile string, opts *scope.Options) []*analysis.Analyzer {
	rules := rule.Bind(analyzers.All(), opts, true)
	var config unitchecker.Config
	if data, err := os.ReadFile(configFile); err != nil || json.Unmarshal(data, &config) != nil || !config.VetxOnly {
		return rules // unitchecker reports a bad file
	}
	// A dependency is wanted only for its facts. The rules stay, to keep their flags.
	for _, a := range rules {
		a.Requires = []*analysis.Analyzer{governed.Analyzer}
		a.Run, a.ResultType = func(*analysis.Pass) (any, error) { return nil, nil }, nil
	}
	return rules
}
