// Package parallel spreads a loop over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines Each uses.
var Workers = runtime.GOMAXPROCS(0)

// Each calls do for every i below n, and waits. Calls with the same worker
// never overlap, so a worker may keep a buffer.
func Each(n int, do func(worker, i int)) {
	// A worker takes a batch at a time: neighbouring files share a folder, over which workers would contend.
	const batchesPerWorker = 100
	batch := n/(batchesPerWorker*Workers) + 1

	var taken atomic.Int64
	var wg sync.WaitGroup
	for worker := range min(Workers, n) {
		wg.Go(func() {
			for {
				end := int(taken.Add(int64(batch)))
				start := end - batch
				if start >= n {
					return
				}
				for i := start; i < min(end, n); i++ {
					do(worker, i)
				}
			}
		})
	}
	wg.Wait()
}

// EachUntil is Each for a long loop. It starts no further call once the context has ended, and returns why that did.
func EachUntil(ctx context.Context, n int, do func(worker, i int)) error {
	Each(n, func(worker, i int) {
		if ctx.Err() == nil {
			do(worker, i)
		}
	})
	return ctx.Err()
}
