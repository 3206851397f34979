package parallel

import (
	"sync"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// A Memo computes each key's value once, however many goroutines ask.
type Memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]*lazy.Value[V]
}

// Get returns the key's value, calling compute if it is the first to ask.
func (m *Memo[K, V]) Get(key K, compute func() V) V { return m.entry(key).Get(compute) }

func (m *Memo[K, V]) entry(key K) *lazy.Value[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[K]*lazy.Value[V]{}
	}
	value := m.values[key]
	if value == nil {
		value = new(lazy.Value[V])
		m.values[key] = value
	}
	return value
}
