// Package driver runs the rules under multichecker and go vet, and holds what
// the golangci-lint plugin shares with them.
package driver

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/adrvet/adrvet/internal/engine/bind"
	"github.com/adrvet/adrvet/internal/engine/scope"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/gofiles"
	"github.com/adrvet/adrvet/internal/files/goload"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
)

// Main runs the process's command line as a multichecker or a vet tool. It does not return.
func Main(ctx context.Context, dir string, rules []*analysis.Analyzer) {
	args := os.Args[1:]
	if slices.Contains(args, "-V=full") {
		printVersion(ctx, dir, rules)
	}
	if args[0] != "-flags" { // go vet would hide the note
		ExitOn(change.Recover(ctx, tree.Root(dir), Note))
	}
	packages := &scope.Packages{}
	delivery := &delivery{}
	flag.BoolVar(&delivery.strict, "strict", false, "fail on warnings too")
	flag.StringVar(&packages.Base, "base", "",
		"compare with the merge base of HEAD and `ref` (default: the default branch)")
	flag.StringVar(&packages.BaselineFile, "baseline", "",
		"leave out the findings listed in `file`, given from the repository root")
	d := bind.Driver{
		Scope:   func(pass *analysis.Pass) (*scope.Scope, error) { return delivery.open(ctx, packages, pass) },
		Deliver: delivery.deliver,
	}

	switch last := args[len(args)-1]; {
	case args[0] == "-flags": // go vet asks for these on every run
	case strings.HasSuffix(last, ".cfg"):
		// Facts stay on, since every process of a run must agree on that, and vet checks types anyway.
		delivery.underVet = true
		if wantsOnlyFacts() {
			multichecker.Main(bind.FactsOnly(rules)...)
		}
	default:
		// What a dependency claimed would never be reported.
		packages.FirstClaims = !bind.ScopesDependencies(rules)
		// The flags are not parsed yet, so these snapshots lack the base, and are not the run's.
		needsTypes, err := NeedsTypes(ctx, &scope.Packages{}, Folders(dir, args), rules)
		ExitOn(err)
		d.NoFacts = !needsTypes
	}
	multichecker.Main(bind.Rules(rules, d).Rules...)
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

// NeedsTypes reports whether any rule needs types for a log around the folders. Facts
// make a driver load every dependency, so they are left out when they can find nothing (ADR-3).
func NeedsTypes(
	ctx context.Context, packages *scope.Packages, folders []string, rules []*analysis.Analyzer,
) (bool, error) {
	needs := bind.NeedsOf(rules...)
	for _, root := range roots(folders) {
		snap, err := packages.Snapshot(ctx, root)
		if err != nil {
			return false, err
		}
		if len(needs.Packages(snap)) > 0 {
			return true, nil
		}
	}
	return false, nil
}

// roots returns the repositories that a run from the folders can reach.
func roots(folders []string) []string {
	var all []string
	for _, dir := range slices.Concat(folders, workspaceModules(folders[0]), replacements(folders[0])) {
		all = append(all, tree.Root(gofiles.Module(dir)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// ModulePaths returns the import paths of the module around dir, and of those in its workspace.
func ModulePaths(dir string) []string {
	var paths []string
	for _, module := range append(workspaceModules(dir), gofiles.Module(dir)) {
		if f, err := disk.Read(module, "go.mod", disk.MaxConfig); err == nil {
			paths = append(paths, modfile.ModulePath([]byte(f.Text)))
		}
	}
	return paths
}

// workspaceModules returns the folders that the workspace around dir uses.
func workspaceModules(dir string) []string {
	file := goload.WorkFile(dir)
	if file == "" {
		return nil
	}
	top := filepath.Dir(file)
	f, err := disk.Read(top, filepath.Base(file), disk.MaxConfig)
	if err != nil {
		return nil // the go command will say so
	}
	work, err := modfile.ParseWork("go.work", []byte(f.Text), nil)
	if err != nil {
		return nil
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, tree.Absolute(top, use.Path))
	}
	return dirs
}

// replacements returns the folders that stand in for other modules in the module around dir.
func replacements(dir string) []string {
	module := gofiles.Module(dir)
	f, err := disk.Read(module, "go.mod", disk.MaxConfig)
	if err != nil {
		return nil
	}
	mod, err := modfile.Parse("go.mod", []byte(f.Text), nil)
	if err != nil {
		return nil // the go command will say so
	}
	var dirs []string
	for _, replace := range mod.Replace {
		dir := tree.Absolute(module, replace.New.Path)
		if _, err := os.Stat(dir); err == nil && replace.New.Version == "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// ExitOn ends the process if there is an error.
func ExitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "adrvet:", err)
		os.Exit(2)
	}
}
