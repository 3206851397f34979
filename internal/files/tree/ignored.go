package tree

import (
	"path"
	"strings"
)

// Ignored reports whether the repository's .gitignore files cover a path, which need not exist.
func Ignored(root, name string) bool {
	var list ignores
	dir := "."
	for part := range strings.SplitSeq(name, "/") {
		list = list.with(root, dir, path.Join(dir, ".gitignore"))
		dir = path.Join(dir, part)
		if list.match(dir, true) {
			return true
		}
	}
	return false
}
