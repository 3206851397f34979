package tree

import (
	"path"
	"strings"
)

const (
	scratchPrefix = ".adrvet-"
	scratchSuffix = ".tmp"
)

// Scratch names a file that exists only during a write. Such a file is never listed.
func Scratch(name string) string { return scratchPrefix + name + scratchSuffix }

func isScratch(file string) bool {
	return strings.HasSuffix(file, scratchSuffix) && strings.HasPrefix(path.Base(file), scratchPrefix)
}
