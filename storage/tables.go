package storage

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"sync"
)

// tables are the indexes that a Document builds when first asked, so that
// decoding that succeeds pays for none of them.
type tables struct {
	mu       sync.Mutex
	lineage  []ancestry
	lines    lineTable
	keys     map[int]*keyTable
	elements map[int][]int32
	names    map[int]string
	links    map[int]*pathLink
}

// tables returns the tables, and makes them on the first call. Every Value that is
// decoded has a Document of its own, and few of those ever need a table.
func (d *Document) tables() *tables {
	if d.lazyTables.Load() == nil {
		d.lazyTables.CompareAndSwap(nil, new(tables))
	}
	return d.lazyTables.Load()
}

// resetTables empties the tables, and keeps their memory for the next document.
func (d *Document) resetTables() {
	if t := d.lazyTables.Load(); t != nil {
		*t = tables{lineage: t.lineage[:0]}
	}
}

// wide is the length beyond which a container is searched through a table.
const wide = 64

// A Match is where a key stands in an object. A field is 0 if the key does
// not occur that often.
type Match struct {
	First, Second, Last int
}

func (m *Match) add(key int) {
	if m.First == 0 {
		m.First = key
	} else if m.Second == 0 {
		m.Second = key
	}
	m.Last = key
}

// Find looks for a key in object n, in constant time however wide it is.
func (d *Document) Find(n int, name string) (m Match) {
	if d.Len(n) > wide {
		return d.keyTable(n).find(d, name)
	}
	for key, end := n+1, d.Next(n); key < end; key = d.Next(key + 1) {
		if d.nodes[key].high() == len(name) && string(d.Text(key)) == name {
			m.add(key)
		}
	}
	return m
}

// Distinct reports whether all the keys of object n differ.
// Only the engine uses it.
func (d *Document) Distinct(n int) bool {
	if d.Len(n) > wide {
		return len(d.keyTable(n).repeated) == 0
	}
	// Keys are compared only when a few bits of them are alike.
	var seen [16]uint64
	nodes, text := d.nodes[:d.Next(n)], d.text
	for key := n + 1; key+1 < len(nodes); key = d.Next(key + 1) {
		start, size := nodes[key].low(), nodes[key].high()
		last := max(start, start+size-8) // the last eight bytes, or all of a shorter key
		tail := binary.LittleEndian.Uint64(text[last:last+8]) << (8 * uint(8-min(size, 8)))
		hash := (tail + uint64(size)) * 0x9e3779b97f4a7c15 >> 54
		word, bit := &seen[hash/64], uint64(1)<<(hash%64)
		if *word&bit != 0 && d.repeats(n, key) {
			return false
		}
		*word |= bit
	}
	return true
}

func (d *Document) repeats(n, key int) bool {
	size := d.nodes[key].high()
	for earlier := n + 1; earlier < key; earlier = d.Next(earlier + 1) {
		if d.nodes[earlier].high() == size && string(d.Text(earlier)) == string(d.Text(key)) {
			return true
		}
	}
	return false
}

// A keyTable is a hash table of an object's keys, which holds only their nodes.
type keyTable struct {
	slots    []int32       // the first of each key, or 0
	repeated map[int]Match // by the first
}

var seed = maphash.MakeSeed()

// slot returns where a key is, or where it belongs.
func slot[T string | []byte](d *Document, t *keyTable, hash uint64, name T) *int32 {
	for ; ; hash++ {
		if s := &t.slots[hash&uint64(len(t.slots)-1)]; *s == 0 || string(d.Text(int(*s))) == string(name) {
			return s
		}
	}
}

func (t *keyTable) match(first int) Match {
	if m, ok := t.repeated[first]; ok {
		return m
	}
	return Match{First: first, Last: first}
}

func (t *keyTable) find(d *Document, name string) Match {
	return t.match(int(*slot(d, t, maphash.String(seed, name), name)))
}

func (d *Document) keyTable(n int) *keyTable {
	all := d.tables()
	return memoize(&all.mu, &all.keys, n, func() *keyTable {
		t := &keyTable{slots: make([]int32, 2<<bits.Len(uint(d.Len(n)))), repeated: map[int]Match{}}
		for key := range d.Members(n) {
			if s := slot(d, t, maphash.Bytes(seed, d.Text(key)), d.Text(key)); *s == 0 {
				*s = int32(key)
			} else {
				m := t.match(int(*s))
				m.add(key)
				t.repeated[m.First] = m
			}
		}
		return t
	})
}

func (d *Document) elementTable(n int) []int32 {
	t := d.tables()
	return memoize(&t.mu, &t.elements, n, func() []int32 {
		table := make([]int32, d.Len(n))
		for i, element := range d.Elements(n) {
			table[i] = int32(element)
		}
		return table
	})
}

func memoize[T any](mu *sync.Mutex, cache *map[int]T, n int, build func() T) T {
	mu.Lock()
	defer mu.Unlock()
	table, ok := (*cache)[n]
	if !ok {
		if *cache == nil {
			*cache = map[int]T{}
		}
		table = build()
		(*cache)[n] = table
	}
	return table
}
