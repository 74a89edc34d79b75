package tomlcodec

import (
	"hash/maphash"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// wide is the length beyond which a table is searched through the index.
const wide = 16

// An index finds the members of all wide tables. It is a hash table with open
// addressing, which at 8 bytes a slot stays in the cache longer than a map.
type index struct {
	slots []slot // a power of two, at most half of them used
	used  int
}

type slot struct {
	hash   uint32
	member ref // or 0
}

var seed = maphash.MakeSeed()

func hashOf(table ref, key string) uint32 {
	const odd = 0x9e3779b1
	return uint32(maphash.String(seed, key)) + uint32(table)*odd
}

func (x *index) insert(s slot) {
	if x.used++; 2*x.used > len(x.slots) {
		x.grow()
	}
	x.place(s)
}

func (x *index) grow() {
	old := slices.Clone(x.slots)
	x.slots = append(x.slots[:0], make([]slot, max(2*len(old), 4*wide))...)
	for _, s := range old {
		if s.member != 0 {
			x.place(s)
		}
	}
}

func (x *index) place(s slot) {
	i := s.hash
	for x.at(i).member != 0 {
		i++
	}
	*x.at(i) = s
}

func (x *index) at(i uint32) *slot { return &x.slots[i&uint32(len(x.slots)-1)] }

// addMember is add for a table.
func (t *tree) addMember(table ref, f form, key []byte, at int) ref {
	n := t.add(table, f, at)
	t.nodes[n].key, t.nodes[n].keyAt = t.store(key), int32(at)
	if length := t.nodes[table].length; length > wide {
		unindexed := n
		if length == wide+1 {
			unindexed = t.nodes[table].first
		}
		for ; unindexed != 0; unindexed = t.nodes[unindexed].next {
			t.index.insert(slot{hashOf(table, t.view(t.nodes[unindexed].key)), unindexed})
		}
	}
	return n
}

// find returns a table's member, or 0.
func (t *tree) find(table ref, key []byte) ref {
	name := mem.View(key)
	if t.nodes[table].length <= wide {
		n := t.nodes[table].first
		for n != 0 && t.view(t.nodes[n].key) != name {
			n = t.nodes[n].next
		}
		return n
	}
	hash := hashOf(table, name)
	for i := hash; ; i++ {
		s := t.index.at(i)
		if s.member == 0 || s.hash == hash && t.nodes[s.member].parent == table && t.view(t.nodes[s.member].key) == name {
			return s.member
		}
	}
}
