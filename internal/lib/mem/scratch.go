package mem

import (
	"reflect"
	"sync"
)

// A Scratch is a pool of zero values of one type, to be filled and copied from.
type Scratch struct {
	pool sync.Pool
}

// Get returns the address of a zero value of t.
func (s *Scratch) Get(t *Type) Ptr {
	if p, ok := s.pool.Get().(Ptr); ok {
		return p
	}
	return t.New()
}

// Put takes back what Get returned. Reuse is safe only if no code of the user's has
// seen the address, and could keep it.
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

// A List is a slice that is being filled, and that a [ListScratch] reuses.
type List struct {
	*Slice
	Value reflect.Value // the same slice, settable
}

// Extend adds n zero values.
func (l *List) Extend(n int) {
	if l.Len+n > l.Cap {
		l.Value.Grow(max(l.Len, n))
	}
	l.Len += n
}

// Get returns an empty List for values of t.
func (s *ListScratch) Get(t *Type) *List {
	if list, ok := s.pool.Get().(*List); ok {
		return list
	}
	slice := reflect.New(reflect.SliceOf(t.reflected))
	return &List{At[Slice](slice.UnsafePointer()), slice.Elem()}
}

// Put takes back a List, whose values no code of the user's has had the address of.
func (s *ListScratch) Put(list *List) {
	list.Value.Clear()
	list.Len = 0
	s.pool.Put(list)
}
