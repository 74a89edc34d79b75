package mem

import (
	"sync"
	"sync/atomic"
)

// A TypeMap is a map from types that only grows. Reading takes no lock and
// writes nothing, so it is quick enough to do for every key of a document.
type TypeMap[V any] struct {
	slots atomic.Pointer[[]atomic.Pointer[typeEntry[V]]]
	mu    sync.Mutex
	count int
}

type typeEntry[V any] struct {
	id    TypeID
	value *V
}

// Load returns the value for id, or nil.
func (m *TypeMap[V]) Load(id TypeID) *V {
	if table := m.slots.Load(); table != nil {
		slots := *table
		for i := id.Hash(); ; i++ {
			entry := slots[i&uint(len(slots)-1)].Load()
			if entry == nil {
				break
			}
			if entry.id == id {
				return entry.value
			}
		}
	}
	return nil
}

// Store sets the value for id, unless it has one.
func (m *TypeMap[V]) Store(id TypeID, value *V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.Load(id) != nil {
		return
	}
	var slots []atomic.Pointer[typeEntry[V]]
	if table := m.slots.Load(); table != nil {
		slots = *table
	}
	if m.count++; 4*m.count > len(slots) {
		larger := make([]atomic.Pointer[typeEntry[V]], max(64, 2*len(slots)))
		for i := range slots {
			if entry := slots[i].Load(); entry != nil {
				entry.placeIn(larger)
			}
		}
		slots = larger
	}
	(&typeEntry[V]{id, value}).placeIn(slots)
	m.slots.Store(&slots)
}

func (e *typeEntry[V]) placeIn(slots []atomic.Pointer[typeEntry[V]]) {
	for i := e.id.Hash(); !slots[i&uint(len(slots)-1)].CompareAndSwap(nil, e); {
		i++
	}
}
