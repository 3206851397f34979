package gofiles

import (
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/files/tree"
)

// ignores is the folders that a go.mod's ignore lines keep out of ./...
type ignores struct {
	module string
	lines  []*modfile.Ignore
}

func ignoresOf(module string) ignores {
	f, err := disk.Read(module, "go.mod", disk.MaxConfig)
	if err != nil || !strings.Contains(f.Text, "ignore") { // this is asked for every file
		return ignores{}
	}
	mod, err := modfile.Parse("go.mod", []byte(f.Text), nil)
	if err != nil {
		return ignores{} // the go command will say so
	}
	return ignores{module: module, lines: mod.Ignore}
}

// cover reports whether a folder is ignored. "./attic" starts at the module's folder, and "attic" may be at any depth.
func (i ignores) cover(dir string) bool {
	return slices.ContainsFunc(i.lines, func(line *modfile.Ignore) bool {
		inner := "/" + tree.Relative(i.module, dir) + "/"
		named, isRooted := strings.CutPrefix(line.Path, "./")
		named = "/" + strings.Trim(named, "/") + "/"
		return strings.HasPrefix(inner, named) || (!isRooted && strings.Contains(inner, named))
	})
}
