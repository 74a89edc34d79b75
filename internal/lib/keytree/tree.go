// Package keytree is the mutable tree for input that gives one value in scattered pieces: the
// pairs of a form, the tables of a TOML file, environment variables, the layers of a configuration.
// A storage.Builder takes values only in order, so such input is first gathered here.
//
// The tree keeps children in the order in which they came, finds them by key, and knows where
// each came from. What a node holds, and how that is written, is up to its user.
package keytree

import (
	"iter"
	"unsafe"
)

// A Node is one value. O is the type of an origin, such as an offset, and T that of the user's data.
// A Node never moves, so a pointer to it is valid until its tree is reset.
type Node[O, T any] struct {
	// Key is the node's name in its parent. It must not be changed. An element of a list has none.
	Key string
	// KeyOrigin is where the key came from, and Origin where the value did.
	KeyOrigin, Origin O

	children children
	next     ref
	Data     T
}

type children struct {
	first, last ref
	count       int32
}

// A ref is the number of a node, counted from 1. It takes half the memory of a pointer. 0 is none.
type ref uint32

// Len returns the number of children.
func (n *Node[O, T]) Len() int { return int(n.children.count) }

// Clear drops the children.
func (n *Node[O, T]) Clear() { n.children = children{} }

// chunkSize is how many nodes are allocated at once. A single slice would be copied as it grows.
const chunkSize = 64

// A Tree owns its nodes. The zero Tree is ready to use.
type Tree[O, T any] struct {
	chunks []*[chunkSize]Node[O, T]
	count  ref
	// index has the members of the wide objects.
	index index
	// elements has those of the lists that Element was asked about, by their first.
	elements map[ref][]ref
	// reportedSize is the sum of the results of Growth.
	reportedSize int64
}

func (t *Tree[O, T]) node(r ref) *Node[O, T] { return &t.chunks[r/chunkSize][r%chunkSize] }

// Size returns the number of nodes that have been made.
func (t *Tree[O, T]) Size() int { return int(t.count) }

// Reset drops all nodes, and keeps their memory for the next use.
func (t *Tree[O, T]) Reset() {
	for i := 0; i*chunkSize <= int(t.count) && i < len(t.chunks); i++ {
		clear(t.chunks[i][:min(chunkSize, int(t.count)+1-i*chunkSize)])
	}
	*t = Tree[O, T]{chunks: t.chunks, index: index{slots: t.index.slots[:0]}}
}

// NewRoot returns a node without a parent.
func (t *Tree[O, T]) NewRoot() *Node[O, T] {
	if t.count++; int(t.count/chunkSize) == len(t.chunks) {
		t.chunks = append(t.chunks, new([chunkSize]Node[O, T]))
	}
	return t.node(t.count)
}

// Append gives a list a new last element.
func (t *Tree[O, T]) Append(list *Node[O, T]) *Node[O, T] {
	element, siblings := t.NewRoot(), &list.children
	if siblings.first == 0 {
		siblings.first = t.count
	} else {
		t.node(siblings.last).next = t.count
	}
	siblings.last, siblings.count = t.count, siblings.count+1
	return element
}

// Add gives an object a new last member, even if it has one with that key.
func (t *Tree[O, T]) Add(object *Node[O, T], key string) *Node[O, T] {
	member := t.Append(object)
	member.Key = key
	if object.Len() == maxSearched+1 {
		for r := object.children.first; r != 0; r = t.node(r).next {
			t.addToIndex(object, r)
		}
	} else if object.Len() > maxSearched {
		t.addToIndex(object, t.count)
	}
	return member
}

// Find returns the last member of an object that has the key, or nil.
func (t *Tree[O, T]) Find(object *Node[O, T], key string) (found *Node[O, T]) {
	switch last := object.children.last; {
	case last == 0:
	case t.node(last).Key == key: // the pieces of one value mostly come together
		found = t.node(last)
	case object.Len() > maxSearched:
		if s := t.slotFor(object, key); s.member != 0 {
			found = t.node(s.member)
		}
	default:
		for member := range t.Children(object) {
			if member.Key == key {
				found = member
			}
		}
	}
	return found
}

// Element returns child i of a list, or nil.
func (t *Tree[O, T]) Element(list *Node[O, T], i int) *Node[O, T] {
	switch {
	case i < 0 || i >= list.Len():
		return nil
	case i == 0:
		return t.node(list.children.first)
	case i == list.Len()-1:
		return t.node(list.children.last)
	case t.elements == nil:
		t.elements = map[ref][]ref{}
	}
	known := t.elements[list.children.first]
	if known == nil {
		known = append(known, list.children.first)
	}
	for len(known) <= i {
		known = append(known, t.node(known[len(known)-1]).next)
	}
	t.elements[list.children.first] = known
	return t.node(known[i])
}

// Children yields the children of n in the order in which they were added.
func (t *Tree[O, T]) Children(n *Node[O, T]) iter.Seq[*Node[O, T]] {
	return func(yield func(*Node[O, T]) bool) {
		for r := n.children.first; r != 0; {
			child := t.node(r)
			if !yield(child) {
				return
			}
			r = child.next
		}
	}
}

// Walk calls visit for n, and then for all that lies in it.
func (t *Tree[O, T]) Walk(n *Node[O, T], visit func(*Node[O, T])) {
	visit(n)
	for child := range t.Children(n) {
		t.Walk(child, visit)
	}
}

// MoveDown moves the origin, data and children of n to a new node with the key, which becomes
// its only child.
func (t *Tree[O, T]) MoveDown(n *Node[O, T], key string) *Node[O, T] {
	moved := Node[O, T]{Key: key, Origin: n.Origin, children: n.children, Data: n.Data}
	n.Clear()
	child := t.Append(n)
	*child = moved
	return child
}

// Growth returns the bytes that the tree has taken since the last call, for the budget of its user.
func (t *Tree[O, T]) Growth() int64 {
	// The index counts twice, for the smaller tables before it.
	size := int64(t.count)*int64(unsafe.Sizeof(Node[O, T]{})) + 2*int64(len(t.index.slots))*int64(unsafe.Sizeof(slot{}))
	growth := size - t.reportedSize
	t.reportedSize = size
	return growth
}
