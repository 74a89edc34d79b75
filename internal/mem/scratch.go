package mem

import "sync"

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
