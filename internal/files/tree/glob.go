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
		if slices.ContainsFunc(globs, func(glob string) bool {
			return Within(rel, glob) || doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**", rel)
		}) {
			found = append(found, file)
		}
	}
	return found
}
