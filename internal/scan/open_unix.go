//go:build unix

package scan

import (
	"errors"
	"syscall"
)

// A regular is an open file. Package os would add four system calls to each.
type regular struct {
	fd   int
	size int64
}

// openRegular follows no link, since its target is scanned under its own name
// or is not ours, and never waits on a pipe.
func openRegular(name string) (regular, error) {
	fd, err := retry(func() (int, error) {
		return syscall.Open(name, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.EMLINK) || errors.Is(err, syscall.ENXIO) || errors.Is(err, syscall.ENOTDIR) {
		err = errNotText
	}
	if err != nil {
		return regular{}, err
	}
	f := regular{fd: fd}
	var stat syscall.Stat_t
	if err = syscall.Fstat(fd, &stat); err == nil && stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
		err = errNotText
	}
	if f.size = stat.Size; err != nil {
		f.close()
	}
	return f, err
}

func (f regular) read(into []byte) (int, error) {
	return retry(func() (int, error) { return syscall.Read(f.fd, into) })
}

func (f regular) close() { _ = syscall.Close(f.fd) }

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
