// Package driver runs the rules under multichecker and go vet, and holds what
// the golangci-lint plugin shares with them.
package driver

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/adrvet/adrvet/analyzers"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/rule"
	"github.com/adrvet/adrvet/rule/finding"
)

// Main runs the process's command line as a multichecker or a vet tool. It does not return.
func Main(dir string) {
	args := os.Args[1:]
	if slices.Contains(args, "-V=full") {
		printVersion(dir)
	}
	opts := &scope.Options{Blind: Note}
	d := &delivery{}
	flag.BoolVar(&d.strict, "strict", false, "fail on warnings too")
	flag.StringVar(&opts.Base, "base", "", "compare with the merge base of HEAD and `ref` (default: the default branch)")
	flag.StringVar(&opts.Baseline, "baseline", "", "leave out the findings listed in `file`, given from the repository root")
	opts.Deliver = d.deliver

	if last := args[len(args)-1]; strings.HasSuffix(last, ".cfg") {
		d.underVet = true
		multichecker.Main(unitAnalyzers(last, opts)...)
	}
	var claimed sync.Map
	opts.Claim = func(name string) bool {
		_, taken := claimed.LoadOrStore(name, true)
		return !taken
	}
	facts := args[0] != "-flags" && NeedsFacts(opts, Folders(dir, args)) // go vet asks for the flags on every run
	multichecker.Main(rule.Bind(analyzers.All(), opts, facts)...)
}

// Folders returns the working directory, and each folder that an argument such as ../x/... names.
func Folders(dir string, args []string) []string {
	folders := []string{dir}
	for _, arg := range args {
		name := strings.TrimSuffix(arg, "...")
		if strings.HasPrefix(name, ".") {
			name = filepath.Join(dir, name)
		}
		if info, err := os.Stat(name); filepath.IsAbs(name) && err == nil && info.IsDir() {
			folders = append(folders, filepath.Clean(name))
		}
	}
	return folders
}

// NeedsFacts reports whether any log around the folders has a cut. Facts make a
// driver load every dependency, so they are left out when they can find nothing (ADR-3).
func NeedsFacts(opts *scope.Options, folders []string) bool {
	return slices.ContainsFunc(roots(folders), func(root string) bool {
		repo := opts.Workspace(root).Repo
		return slices.ContainsFunc(repo.Logs, (*records.Log).Typed) && slices.ContainsFunc(repo.Logs, (*records.Log).HasCut)
	})
}

// A delivery keeps warnings from failing a run, which any diagnostic would.
type delivery struct {
	strict, underVet bool
}

func (d *delivery) deliver(pass *analysis.Pass, s *scope.Scope, findings []finding.Finding) {
	checkBase(s)
	if d.underVet {
		checkBaseline(s)
	}
	// With -json or -fix a diagnostic fails nothing. The go command always asks for JSON.
	if d.strict || isSet("fix") || isSet("json") && !d.underVet {
		rule.Diagnose(pass, s, findings)
		return
	}
	var errors []finding.Finding
	var warnings strings.Builder
	for _, f := range findings {
		if f.Severity == finding.Error {
			errors = append(errors, f)
		} else {
			f.Pos.Filename = printable.Text(filepath.Join(s.Repo.Root, f.Pos.Filename))
			fmt.Fprintf(&warnings, "%s: %s\n", f.Pos, f.Text())
		}
	}
	rule.Diagnose(pass, s, errors)
	if warnings.Len() > 0 && selected(pass.Analyzer.Name, s.Options.Rules) {
		fmt.Fprint(os.Stderr, warnings.String())
	}
}

// Note says on standard error what was not checked.
func Note(note string) { fmt.Fprintln(os.Stderr, "adrvet: note:", printable.Text(note)) }

// checkBase refuses a -base that names no commit.
func checkBase(s *scope.Scope) {
	if s.Lead && s.History().Err() != nil {
		fmt.Fprintln(os.Stderr, "adrvet:", s.History().Err())
		os.Exit(2)
	}
}

func isSet(name string) bool { return flag.Lookup(name).Value.String() == "true" }

// selected reports whether flags such as -kind and -links=false leave a rule
// on. One that is off still runs, since the waiver rule requires them all.
func selected(name string, rules []string) bool {
	if slices.ContainsFunc(rules, func(id string) bool { return isSet(strings.ReplaceAll(id, "-", "_")) }) {
		return isSet(name)
	}
	given := false
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return !given
}

// roots returns the repositories that a run from the folders can reach.
func roots(folders []string) []string {
	var all []string
	for _, dir := range slices.Concat(folders, workspaceModules(folders[0])) {
		all = append(all, tree.Root(gofiles.Module(dir)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
