package frontend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/frontend/cli"
	"github.com/adrvet/adrvet/internal/frontend/driver"
)

var (
	// commandFlags are those that only the command line takes first.
	commandFlags = []string{"h", "help", "version", "dir"}

	// valueFlags are followed by a word that is neither a command nor a package.
	valueFlags = []string{"base", "baseline", "format", "c", "tags", "debug", "cpuprofile", "memprofile", "trace"}

	// goPatterns are the words that the go command takes for sets of packages.
	goPatterns = []string{"all", "std", "cmd", "tool", "work"}
)

// isForDriver reports whether arguments are for a Go driver. The rest are for
// the command line, which also answers a word that is neither's.
func isForDriver(dir string, args []string) bool {
	if len(args) == 0 || slices.Equal(args, []string{"-v"}) {
		return false
	}
	first, isFlag := flagName(args[0])
	if isFlag && slices.Contains(commandFlags, first) {
		return args[0] == "-help" // which lists the drivers' flags
	}
	if fromVet := isFlag && strings.HasSuffix(args[len(args)-1], ".cfg"); fromVet {
		return true
	}
	for i := 0; i < len(args); i++ {
		name, isFlag := flagName(args[i])
		if !isFlag {
			return isPackage(dir, args[i])
		}
		if slices.Contains(valueFlags, name) && !strings.Contains(args[i], "=") {
			i++
		}
	}
	return true
}

// flagName returns "base" for "--base=main".
func flagName(arg string) (name string, isFlag bool) {
	name, _, _ = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name, strings.HasPrefix(arg, "-")
}

// isPackage reports whether the go command could take a word for packages.
func isPackage(dir, word string) bool {
	isPattern := slices.Contains(goPatterns, word) || strings.Contains(word, "...")
	isPath := strings.HasPrefix(word, ".") || filepath.IsAbs(word)
	isGoFile := strings.HasSuffix(word, ".go") || strings.HasSuffix(word, ".cfg")
	if isPattern || isPath || isGoFile {
		return true
	}
	if cli.IsCommand(word) {
		return false
	}
	holds := func(module string) bool { return word == module || strings.HasPrefix(word, module+"/") }
	if slices.ContainsFunc(driver.ModulePaths(dir), holds) {
		return true
	}
	_, err := os.Stat(filepath.Join(dir, word)) // "docs/adr" is a folder, and no import path
	return err != nil && strings.ContainsAny(word, "./")
}
