//go:build !unix

package change

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a file takes its permissions from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
