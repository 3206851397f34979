package frontend

import (
	"runtime"
	"runtime/debug"
)

// Most commands end before they have allocated this much.
const freeHeap = 128 << 20

// deferCollection puts off the first garbage collection until the heap is large.
// Without it, a check of a large repository takes an eighth more CPU time.
func deferCollection() {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(freeHeap)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
