package parallel

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 10_007} {
		visits := make([]atomic.Int32, n)
		busy := make([]atomic.Bool, Workers)
		Each(n, func(worker, i int) {
			if busy[worker].Swap(true) {
				t.Errorf("two calls of worker %d overlap", worker)
			}
			visits[i].Add(1)
			busy[worker].Store(false)
		})
		for i := range visits {
			if got := visits[i].Load(); got != 1 {
				t.Fatalf("%d of %d was visited %d times", i, n, got)
			}
		}
	}
}

func TestMemoComputesEachKeyOnce(t *testing.T) {
	const keys = 3
	var squares Memo[int, int]
	var computed atomic.Int32
	Each(1000, func(_, i int) {
		key := i % keys
		got := squares.Get(key, func() int {
			computed.Add(1)
			return key * key
		})
		if got != key*key {
			t.Errorf("Get(%d) = %d", key, got)
		}
	})
	if got := computed.Load(); got != keys {
		t.Errorf("computed %d values, want %d", got, keys)
	}
}

func TestEachUntilStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int32
	err := EachUntil(ctx, 10_000, func(_, _ int) {
		calls.Add(1)
		cancel()
	})
	if got := int(calls.Load()); !errors.Is(err, context.Canceled) || got < 1 || got > Workers {
		t.Errorf("made %d calls with %d workers, and returned %v", got, Workers, err)
	}
}
