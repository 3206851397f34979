package driver

import (
	"encoding/json"
	"go/build"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/adrvet/adrvet/internal/files/gofiles"
)

// wantsOnlyFacts reports whether go vet's unit of work is a dependency that need not be checked.
//
// The go command caches a dependency's result under the key that it would have if it were named. An empty result
// would then pass a later "go vet ./...". So such a unit is checked in full, by way of a changed file in os.Args.
func wantsOnlyFacts() bool {
	configFile := &os.Args[len(os.Args)-1]
	var unit unitchecker.Config
	data, err := os.ReadFile(*configFile)
	if err != nil || json.Unmarshal(data, &unit) != nil || !unit.VetxOnly {
		return false // unitchecker reports a bad file
	}
	if !mayServeLaterRun(unit) {
		return true
	}
	unit.VetxOnly = false
	data, err = json.Marshal(unit)
	ExitOn(err)
	*configFile = filepath.Join(filepath.Dir(*configFile), "whole.cfg") // the go command removes the folder
	ExitOn(os.WriteFile(*configFile, data, 0o600))
	return false
}

// mayServeLaterRun reports whether the go command could take a dependency's result for that of one of ./...
func mayServeLaterRun(unit unitchecker.Config) bool {
	cachesFindings := unit.Stdout != ""
	isFixing := slices.ContainsFunc(os.Args, func(arg string) bool { return arg == "-fix" || arg == "-diff" })
	isDownloaded := unit.ModuleVersion != "" || (unit.Module != nil && unit.Module.Version != "")
	if !cachesFindings || isFixing || isDownloaded || unit.Standard[unit.ImportPath] || !gofiles.Listed(unit.Dir) {
		return false
	}
	// When it is named, a package is vetted together with its own tests, and so under another key.
	pkg, _ := build.ImportDir(unit.Dir, 0) // it has compiled
	return len(pkg.TestGoFiles) == 0
}
