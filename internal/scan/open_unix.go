//go:build unix

package scan

import (
	"errors"
	"path"

	"golang.org/x/sys/unix"
)

// A folder is kept open, so that the system need not walk each file's path.
// Package os would add four system calls to each file.
type folder struct {
	name string
	file
}

type file int

// open follows no link, since its target is scanned under its own name or is
// not ours, and never waits on a pipe.
func (d *folder) open(root, name string) (file, error) {
	dir, base := path.Split(name)
	if d.name != "/"+dir {
		d.close()
		fd, err := call(func() (int, error) { return unix.Open(root+"/"+dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0) })
		if err != nil {
			return 0, err
		}
		d.name, d.file = "/"+dir, file(fd)
	}
	fd, err := call(func() (int, error) {
		return unix.Openat(int(d.file), base, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	})
	return file(fd), err
}

func (d *folder) close() {
	if d.name != "" {
		d.file.close()
	}
	d.name = ""
}

func (f file) read(into []byte) (int, error) {
	return call(func() (int, error) { return unix.Read(int(f), into) })
}

func (f file) size() (int64, error) {
	var stat unix.Stat_t
	err := unix.Fstat(int(f), &stat)
	return stat.Size, err
}

func (f file) close() { _ = unix.Close(int(f)) }

// call retries after a signal, and takes a link, socket, pipe or folder for no text.
func call(do func() (int, error)) (int, error) {
	for {
		n, err := do()
		switch errno, _ := errors.AsType[unix.Errno](err); errno {
		case unix.EINTR:
		case unix.ELOOP, unix.EMLINK, unix.ENXIO, unix.EOPNOTSUPP, unix.EAGAIN, unix.EISDIR, unix.ENOTDIR:
			return 0, errNotText
		default:
			return n, err
		}
	}
}
