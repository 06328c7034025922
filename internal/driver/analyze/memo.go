package analyze

import (
	"sync"
	"weak"

	"github.com/urllint/urllint/internal/driver/cache"
)

// A lazy is a value that is computed on first use.
type lazy[V any] struct {
	once  sync.Once
	value V
}

func (l *lazy[V]) get(compute func() V) V {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// A memo gives all who ask for one key the same lazy, for as long as any of them holds it.
type memo[V any] struct {
	// keep makes the memo itself hold every value.
	keep bool

	mu     sync.Mutex
	shared map[cache.Key]weak.Pointer[lazy[V]]
	kept   []*lazy[V]
}

func (m *memo[V]) at(key cache.Key) *lazy[V] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l := m.shared[key].Value(); l != nil {
		return l
	}
	if m.shared == nil {
		m.shared = map[cache.Key]weak.Pointer[lazy[V]]{}
	}
	l := new(lazy[V])
	m.shared[key] = weak.Make(l)
	if m.keep {
		m.kept = append(m.kept, l)
	}
	return l
}
