package keytree

import "hash/maphash"

// maxSearched is the most members that are quicker to compare than to hash.
const maxSearched = 16

// An index is one hash table for the members of all wide objects. With open addressing a slot
// takes 8 bytes, a fraction of what the entry of a map would.
type index struct {
	slots []slot // a power of two, at most half of them used
	used  int
}

type slot struct {
	hash   uint32
	member ref // or 0
}

var seed = maphash.MakeSeed()

func (x *index) at(i uint32) *slot { return &x.slots[i&uint32(len(x.slots)-1)] }

// slotFor returns the slot that has a member of an object, or else the free one for it.
//
// The object counts in the hash by its first member, so one that has been cleared finds none of its
// old members. An odd factor maps different objects to different sums: where the keys and the
// hashes are equal, so are the objects.
func (t *Tree[O, T]) slotFor(object *Node[O, T], key string) *slot {
	const odd = 0x9e3779b1
	hash := uint32(maphash.String(seed, key)) + uint32(object.children.first)*odd
	for i := hash; ; i++ {
		if s := t.index.at(i); s.member == 0 || s.hash == hash && t.node(s.member).Key == key {
			s.hash = hash
			return s
		}
	}
}

func (t *Tree[O, T]) addToIndex(object *Node[O, T], member ref) {
	if t.index.used++; 2*t.index.used > len(t.index.slots) {
		t.index.grow()
	}
	t.slotFor(object, t.node(member).Key).member = member
}

func (x *index) grow() {
	old, size := x.slots, max(2*len(x.slots), 4*maxSearched)
	if len(old) == 0 && cap(old) >= size { // the table of an earlier use
		x.slots = old[:size]
		clear(x.slots)
		return
	}
	x.slots = make([]slot, size)
	for _, s := range old {
		if s.member == 0 {
			continue
		}
		i := s.hash
		for x.at(i).member != 0 {
			i++
		}
		*x.at(i) = s
	}
}
