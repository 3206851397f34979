package scan

import (
	"errors"
	"path"

	"golang.org/x/sys/unix"

	"github.com/adrvet/adrvet/internal/files/disk"
)

// A file is a descriptor, which costs three system calls: to open, read and close it.
// Reading through package os, as on other systems, makes a check of a large repository a quarter slower.
type file int

// A folder is kept open, so that the system need not walk each file's path.
type folder struct {
	dir string // relative to the root
	fd  file   // 0 while none is open
}

// open opens a file below root. It follows no link, whose target is scanned
// under its own name or is not ours, and never waits on a pipe.
func (d *folder) open(root, name string) (f file, err error) {
	dir, base := path.Split(name)
	if d.fd == 0 || d.dir != dir {
		d.close()
		d.dir = dir
		if d.fd, err = openAt(unix.AT_FDCWD, root+"/"+dir, unix.O_PATH); err != nil {
			return 0, err
		}
	}
	return openAt(d.fd, base, unix.O_NOFOLLOW|unix.O_NONBLOCK)
}

func (d *folder) close() {
	if d.fd != 0 {
		d.fd.close()
	}
}

func openAt(parent file, name string, flags int) (file, error) {
	fd, err := call(func() (int, error) { return unix.Openat(int(parent), name, flags|unix.O_CLOEXEC, 0) })
	return file(fd), err
}

// readAt fills into, unless the file ends first, which is no error.
func (f file) readAt(into []byte, offset int64) (int, error) {
	return call(func() (int, error) { return unix.Pread(int(f), into, offset) })
}

func (f file) size() (int64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(int(f), &stat)
	return stat.Size, err
}

func (f file) close() { _ = unix.Close(int(f)) }

// call repeats a system call that a signal cuts short.
// It tells a file that is not regular from one that is unreadable.
func call(syscall func() (int, error)) (int, error) {
	for {
		n, err := syscall()
		switch errno, _ := errors.AsType[unix.Errno](err); errno {
		case 0:
			return n, nil
		case unix.EINTR:
		case unix.ELOOP, unix.ENXIO, unix.ESPIPE, unix.EISDIR, unix.ENOTDIR: // a link, socket, pipe or folder
			return 0, disk.ErrNotText
		default:
			return 0, err
		}
	}
}
