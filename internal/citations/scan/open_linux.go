//go:build linux && (amd64 || arm64)

package scan

import (
	"path"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A file is read with three bare system calls. With a warm cache, package os
// and the scheduler's work around each call cost more than the calls do.
type file uintptr

// A folder is kept open, so that the system need not walk each file's path.
type folder struct {
	dir  string
	fd   file
	name []byte
}

// open follows no link, since its target is scanned under its own name or is
// not ours, and never waits on a pipe.
func (d *folder) open(root, name string) (_ file, err error) {
	dir, base := path.Split(name)
	if d.fd == 0 || d.dir != dir {
		d.close()
		here := unix.AT_FDCWD
		if d.fd, err = d.openAt(file(here), root+"/"+dir, unix.O_PATH); err != nil {
			return 0, err
		}
		d.dir = dir
	}
	return d.openAt(d.fd, base, unix.O_NOFOLLOW|unix.O_NONBLOCK)
}

func (d *folder) openAt(at file, name string, flags uintptr) (file, error) {
	d.name = append(append(d.name[:0], name...), 0)
	for {
		fd, _, errno := unix.RawSyscall(unix.SYS_OPENAT, uintptr(at), uintptr(unsafe.Pointer(&d.name[0])), flags|unix.O_CLOEXEC)
		if errno == 0 {
			return file(fd), nil
		} else if errno != unix.EINTR {
			return 0, failure(errno)
		}
	}
}

func (d *folder) close() {
	if d.fd != 0 {
		d.fd.close()
	}
}

func (f file) readAt(into []byte, offset int64) (int, error) {
	for {
		n, _, errno := unix.RawSyscall6(unix.SYS_PREAD64, uintptr(f), uintptr(unsafe.Pointer(&into[0])), uintptr(len(into)), uintptr(offset), 0, 0)
		if errno == 0 {
			return int(n), nil
		} else if errno != unix.EINTR {
			return 0, failure(errno)
		}
	}
}

func (f file) size() (int64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(int(f), &stat)
	return stat.Size, err
}

func (f file) close() { _, _, _ = unix.RawSyscall(unix.SYS_CLOSE, uintptr(f), 0, 0) }

func failure(errno unix.Errno) error {
	switch errno {
	case unix.ELOOP, unix.ENXIO, unix.ESPIPE, unix.EISDIR, unix.ENOTDIR: // a link, socket, pipe or folder
		return errNotText
	}
	return errno
}
