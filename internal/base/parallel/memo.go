package parallel

import "sync"

// A Memo computes each key's value once, however many goroutines ask.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns the key's value, calling compute if it is the first to ask.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}
