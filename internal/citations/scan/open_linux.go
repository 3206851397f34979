//go:build linux && (amd64 || arm64)

package scan

import (
	"path"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A file is a descriptor, which is opened, read and closed with three bare
// system calls. With a warm cache, package os and the scheduler's work around
// each call cost more than the calls do.
type file uintptr

// A folder is kept open, so that the system need not walk each file's path.
type folder struct {
	dir  string // relative to the root
	fd   file   // 0 while none is open
	name []byte // reused for each name that is passed to the system
}

// open opens a file below root. It follows no link, whose target is scanned
// under its own name or is not ours, and never waits on a pipe.
func (d *folder) open(root, name string) (file, error) {
	dir, base := path.Split(name)
	if d.fd == 0 || d.dir != dir {
		if err := d.enter(root, dir); err != nil {
			return 0, err
		}
	}
	return d.openAt(d.fd, base, unix.O_NOFOLLOW|unix.O_NONBLOCK)
}

// enter closes the open folder, and opens another.
func (d *folder) enter(root, dir string) (err error) {
	d.close()
	workingDir := unix.AT_FDCWD // a variable, since the constant is negative
	d.dir = dir
	d.fd, err = d.openAt(file(workingDir), root+"/"+dir, unix.O_PATH)
	return err
}

func (d *folder) openAt(parent file, name string, flags uintptr) (file, error) {
	d.name = append(d.name[:0], name...)
	d.name = append(d.name, 0) // as a C string
	for {
		fd, _, errno := unix.RawSyscall(unix.SYS_OPENAT,
			uintptr(parent), uintptr(unsafe.Pointer(&d.name[0])), flags|unix.O_CLOEXEC)
		if errno == 0 {
			return file(fd), nil
		}
		if errno != unix.EINTR {
			return 0, failure(errno)
		}
	}
}

func (d *folder) close() {
	if d.fd != 0 {
		d.fd.close()
	}
}

// readAt fills into, unless the file ends first, which is no error.
func (f file) readAt(into []byte, offset int64) (int, error) {
	for {
		n, _, errno := unix.RawSyscall6(unix.SYS_PREAD64,
			uintptr(f), uintptr(unsafe.Pointer(&into[0])), uintptr(len(into)), uintptr(offset), 0, 0)
		if errno == 0 {
			return int(n), nil
		}
		if errno != unix.EINTR {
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

// failure tells a file that is not regular from one that could not be read.
// Asking for each file's type beforehand would cost a fourth call.
func failure(errno unix.Errno) error {
	switch errno {
	case unix.ELOOP, unix.ENXIO, unix.ESPIPE, unix.EISDIR, unix.ENOTDIR: // a link, socket, pipe or folder
		return errNotText
	}
	return errno
}
