package lazy

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestValueIsComputedOnce(t *testing.T) {
	var value Value[int32]
	var calls atomic.Int32
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			if got := value.Get(func() int32 { return calls.Add(1) }); got != 1 {
				t.Errorf("got the result of call %d, want that of the first", got)
			}
		})
	}
	readers.Wait()
}

func TestValueIsNotSetByAPanic(t *testing.T) {
	var value Value[string]
	func() {
		defer func() { _ = recover() }()
		value.Get(func() string { panic("fault") })
	}()
	if got := value.Get(func() string { return "second" }); got != "second" {
		t.Errorf("got %q, want the second result", got)
	}
}
