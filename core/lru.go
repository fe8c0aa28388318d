package core

import (
	"slices"
	"sync"
)

// lru is a small cache that evicts the least recently used value.
type lru[V any] struct {
	size    int
	mu      sync.Mutex
	entries []entry[V] // the newest first
}

type entry[V any] struct {
	key   string
	value V
}

// get returns the cached value for key, or else computes and caches one. Errors are not cached.
func (r *lru[V]) get(key string, compute func() (V, error)) (V, error) {
	value, ok := r.lookup(key)
	if !ok {
		var err error
		if value, err = compute(); err != nil {
			return value, err
		}
	}
	r.put(key, value)
	return value, nil
}

func (r *lru[V]) lookup(key string) (value V, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range r.entries {
		if e.key == key {
			return e.value, true
		}
	}
	return value, false
}

func (r *lru[V]) put(key string, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	others := slices.DeleteFunc(r.entries, func(e entry[V]) bool { return e.key == key })
	r.entries = slices.Insert(others[:min(len(others), r.size-1)], 0, entry[V]{key, value})
}
