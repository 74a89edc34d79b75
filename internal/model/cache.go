package model

import "sync/atomic"

// A lazy is a part of the model that is resolved when it is first asked for.
type lazy[T any] struct {
	value atomic.Pointer[T]
}

func (l *lazy[T]) get(resolve func() *T) *T {
	if v := l.value.Load(); v != nil {
		return v
	}
	l.value.CompareAndSwap(nil, resolve())
	return l.value.Load()
}

// A Cache holds what the decoder or the encoder has compiled from one part of the model.
type Cache struct {
	value atomic.Value
}

// Load returns what the Cache holds, or nil.
func (c *Cache) Load() any { return c.value.Load() }

// Store fills the Cache, unless it has been filled. It returns what the Cache then holds.
func (c *Cache) Store(v any) any {
	c.value.CompareAndSwap(nil, v)
	return c.value.Load()
}

// A Compilation has plans that are not yet in their Caches. The plans of a recursive type refer
// to each other, so other goroutines must see none of them until all are finished.
type Compilation map[*Cache]any

// Find returns the plan that is, or is going to be, in the Cache, or nil.
func (c Compilation) Find(cache *Cache) any {
	if plan := c[cache]; plan != nil {
		return plan
	}
	return cache.Load()
}

// Publish puts the plans into their Caches.
func (c Compilation) Publish() {
	for cache, plan := range c {
		cache.Store(plan)
	}
}
