// Package parallel spreads a loop over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines Each uses.
var Workers = runtime.GOMAXPROCS(0)

// Each calls do for every i below n, and waits. Calls with the same worker
// never overlap, so a worker may keep a buffer.
func Each(n int, do func(worker, i int)) {
	run := int64(n/(100*Workers) + 1) // neighbouring files share a folder, over which workers would contend
	var next atomic.Int64
	var wg sync.WaitGroup
	for worker := range min(Workers, n) {
		wg.Go(func() {
			for start := int(next.Add(run) - run); start < n; start = int(next.Add(run) - run) {
				for i := start; i < min(start+int(run), n); i++ {
					do(worker, i)
				}
			}
		})
	}
	wg.Wait()
}
