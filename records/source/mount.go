package source

import (
	"path"
	"strings"
)

// Mounted returns the path of a file in an upstream, which is the same on every machine: "platform:/adr/0007-cache.md".
func Mounted(upstream, file string) string { return path.Join(upstream+":", file) }

// Unmounted is the inverse of [Mounted]. For any other path, the upstream is "".
func Unmounted(file string) (upstream, inner string) {
	top, inner, _ := strings.Cut(file, "/")
	if name, ok := strings.CutSuffix(top, ":"); ok && len(name) > 1 { // one letter is a drive
		return name, inner
	}
	return "", file
}

// Named returns the file under another path.
func (f *File) Named(path string) *File {
	renamed := *f
	renamed.Path = path
	return &renamed
}
