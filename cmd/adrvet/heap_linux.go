package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages leaves the heap some memory that takes one page fault for each 2 MB, and not 512.
func useHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
