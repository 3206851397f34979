//go:build unix

package change

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops root, as in a container, from taking a user's file.
func keepOwner(f *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid)) // other users may not give a file away
	}
}
