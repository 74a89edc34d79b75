package mem

import (
	"reflect"
	"sync"
)

// A Scratch is a pool of zero values of one type, to be filled and copied from.
type Scratch struct {
	pool sync.Pool
}

// Get returns the address of a zero value of t. With reuse it comes from the pool.
// Reuse is safe only if no code of the user's sees the address, and could keep it.
func (s *Scratch) Get(t *Type, reuse bool) Ptr {
	if reuse {
		if p, ok := s.pool.Get().(Ptr); ok {
			return p
		}
	}
	return t.New()
}

// Put takes back what Get returned.
func (s *Scratch) Put(t *Type, p Ptr, reuse bool) {
	if reuse {
		t.Clear(p)
		s.pool.Put(p)
	}
}

// A ListScratch is a [Scratch] for several values in a row.
type ListScratch struct {
	pool sync.Pool
}

// A List is room for some zero values, from a [ListScratch].
type List struct {
	First Ptr
	slice reflect.Value // settable, with the length that is in use
}

// Get returns a List of n values of t. See [Scratch.Get] for reuse.
func (s *ListScratch) Get(t *Type, n int, reuse bool) List {
	var slice reflect.Value
	if reuse {
		slice = reflect.ValueOf(s.pool.Get())
	}
	if !slice.IsValid() {
		slice = reflect.New(reflect.SliceOf(t.reflected))
	}
	slice = slice.Elem()
	slice.Grow(n)
	slice.SetLen(n)
	return List{slice.UnsafePointer(), slice}
}

// Put takes back what Get returned.
func (s *ListScratch) Put(list List, reuse bool) {
	const maxPooled = 4 << 10
	if reuse && list.slice.Cap() <= maxPooled {
		list.slice.Clear()
		list.slice.SetLen(0)
		s.pool.Put(list.slice.Addr().Interface())
	}
}
