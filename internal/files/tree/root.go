package tree

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
)

var versionControl = []string{".git", ".hg", ".jj", ".svn"}

// logSigns are the files and folders that show a folder to have a decision log.
var logSigns = []string{
	".adr-dir", ".log4brains.yml", "gov/config.toml",
	"docs/adr", "docs/adrs", "doc/adr", "docs/decisions", "docs/architecture",
}

// projectSigns are what shows a folder to be a project, strongest first.
var projectSigns = [][]string{
	logSigns,
	{"adr.yaml", "adr", "decisions"}, // which a project's docs folder may hold too
	{"go.work"},
	{"go.mod"},
}

// Root returns the root of the repository that holds the absolute folder dir.
// That is the top of the work tree, except that a project inside a fixture or
// vendored folder stands alone. Without version control it is the nearest
// folder that looks like a project.
func Root(dir string) string {
	folders, top := foldersBelowTop(dir)
	for i, folder := range folders {
		if standsAlone(filepath.Base(folder)) {
			return nearestProject(dir, folders[:i+1])
		}
	}
	if top != "" {
		return top
	}
	return nearestProject(dir, folders)
}

// foldersBelowTop returns the top of the work tree, if any, and the folders from
// dir upwards that lie below it. With no top, they stop below the home or the
// temporary folder, where unrelated things lie side by side.
func foldersBelowTop(dir string) (folders []string, top string) {
	for folder := range upwards(dir) {
		if exists(folder, versionControl...) {
			return folders, folder
		}
		folders = append(folders, folder)
	}
	home, _ := os.UserHomeDir()
	temp := filepath.Clean(os.TempDir())
	isShared := func(folder string) bool {
		return folder == home || folder == temp || folder == filepath.Dir(folder)
	}
	return folders[:slices.IndexFunc(folders, isShared)], ""
}

// nearestProject returns the first of the folders with the strongest sign of a project, or else dir.
func nearestProject(dir string, folders []string) string {
	for _, signs := range projectSigns {
		for _, folder := range folders {
			if exists(folder, signs...) {
				return folder
			}
		}
	}
	return dir
}

// Nearest returns the closest folder at or above dir that holds name, or "".
func Nearest(dir, name string) string {
	for d := range upwards(dir) {
		if exists(d, name) {
			return d
		}
	}
	return ""
}

// upwards yields dir and each folder above it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

// exists reports whether dir holds any of the names.
func exists(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil
	})
}

// IsProject reports whether a folder is a Go module, or has a log in one of the usual places.
func IsProject(dir string) bool { return exists(dir, logSigns...) || exists(dir, "go.mod") }

// IsRoot reports whether a folder that [Root] returned shows any sign of being a repository or a project.
func IsRoot(dir string) bool {
	return exists(dir, slices.Concat(versionControl, slices.Concat(projectSigns...))...)
}
