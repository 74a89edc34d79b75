package mem

import (
	"sync"
	"sync/atomic"
)

// A Map is a cache whose keys are addresses, such as those of types. It only
// grows. Reading takes no lock and writes nothing, so it is quick enough to do
// for every key of a document. The zero Map is empty.
type Map[V any] struct {
	slots atomic.Pointer[[]atomic.Pointer[mapEntry[V]]]
	mu    sync.Mutex
	count int
}

type mapEntry[V any] struct {
	key   Ptr
	value *V
}

// Hash spreads addresses over a table.
func Hash(p Ptr) uint { return uint(uint64(uintptr(p)) * 0x9e3779b97f4a7c15 >> 40) }

// Load returns the value for key, or nil.
func (m *Map[V]) Load(key Ptr) *V {
	table := m.slots.Load()
	if table == nil {
		return nil
	}
	slots := *table
	for i := Hash(key); ; i++ {
		entry := slots[i&uint(len(slots)-1)].Load()
		if entry == nil {
			return nil
		}
		if entry.key == key {
			return entry.value
		}
	}
}

// Store sets the value for key, unless it has one. It returns the value that it then has.
func (m *Map[V]) Store(key Ptr, value *V) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	if existing := m.Load(key); existing != nil {
		return existing
	}
	var slots []atomic.Pointer[mapEntry[V]]
	if table := m.slots.Load(); table != nil {
		slots = *table
	}
	// A table that is at most a quarter full keeps most searches to one step.
	if m.count++; 4*m.count > len(slots) {
		larger := make([]atomic.Pointer[mapEntry[V]], max(16, 2*len(slots)))
		for i := range slots {
			if entry := slots[i].Load(); entry != nil {
				entry.placeIn(larger)
			}
		}
		slots = larger
	}
	(&mapEntry[V]{key, value}).placeIn(slots)
	m.slots.Store(&slots)
	return value
}

func (e *mapEntry[V]) placeIn(slots []atomic.Pointer[mapEntry[V]]) {
	for i := Hash(e.key); !slots[i&uint(len(slots)-1)].CompareAndSwap(nil, e); {
		i++
	}
}
