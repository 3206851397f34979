package tree

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
)

var (
	versionControl = []string{".git", ".hg", ".jj", ".svn"}
	logMarks       = []string{
		".adr-dir", ".log4brains.yml", "gov/config.toml", "docs/adr", "docs/adrs", "doc/adr", "docs/decisions", "docs/architecture",
	}
)

// Root returns the root of the repository that holds the absolute folder dir.
// That is the top of the work tree, except that a project inside a fixture or
// vendored folder stands alone. Without version control it is the nearest
// folder that looks like a project.
func Root(dir string) string {
	home, _ := os.UserHomeDir()
	var inside []string // from dir upwards
	tracked := ""
	for d := range upwards(dir) {
		if exists(d, versionControl...) {
			tracked = d
			break
		}
		inside = append(inside, d)
	}
	if tracked == "" { // whatever lies directly in a home or temporary folder is unrelated
		inside = inside[:slices.IndexFunc(inside, func(d string) bool {
			return d == home || d == filepath.Clean(os.TempDir()) || d == filepath.Dir(d)
		})]
	}
	if i := slices.IndexFunc(inside, func(d string) bool { return standsAlone(filepath.Base(d)) }); i >= 0 {
		return project(dir, inside[:i+1])
	} else if tracked != "" {
		return tracked
	}
	return project(dir, inside)
}

func project(dir string, candidates []string) string {
	for _, marks := range [][]string{logMarks, {"adr.yaml", "adr", "decisions"}, {"go.work"}, {"go.mod"}} {
		if i := slices.IndexFunc(candidates, func(d string) bool { return exists(d, marks...) }); i >= 0 {
			return candidates[i]
		}
	}
	return dir
}

// top returns the top of the git work tree that holds dir, or "".
func top(dir string) string { return Nearest(dir, ".git") }

// Nearest returns the closest folder at or above dir that holds name, or "".
func Nearest(dir, name string) string {
	for d := range upwards(dir) {
		if exists(d, name) {
			return d
		}
	}
	return ""
}

func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

func exists(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil
	})
}

// IsProject reports whether a folder has a log of its own in one of the usual places.
func IsProject(dir string) bool { return exists(dir, logMarks...) || exists(dir, "go.mod") }
