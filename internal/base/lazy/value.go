package lazy

import "sync"

// A Value is computed on first use. Unlike [sync.OnceValue] it allocates nothing,
// which suits a field of something that there are thousands of.
type Value[T any] struct {
	mu    sync.Mutex
	done  bool
	value T
}

// Get returns the value, calling compute unless an earlier call of it has returned.
func (v *Value[T]) Get(compute func() T) T {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.done {
		v.value = compute()
		v.done = true
	}
	return v.value
}
