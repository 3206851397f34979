package tree

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Matching returns the files below root that match a glob, or lie in a folder
// that does. The globs are valid, and start at root.
func Matching(files []string, root string, globs ...string) []string {
	var found []string
	for _, file := range Below(files, root) {
		rel := strings.TrimPrefix(file, root+"/")
		if slices.ContainsFunc(globs, func(glob string) bool { return covers(glob, rel) }) {
			found = append(found, file)
		}
	}
	return found
}

func covers(glob, file string) bool {
	return Within(file, glob) || // taken literally, as app/[id] must be
		doublestar.MatchUnvalidated(glob, file) ||
		doublestar.MatchUnvalidated(glob+"/**", file)
}
