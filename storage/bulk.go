package storage

import (
	"math"
	"slices"
	"time"
)

// Lend is for a parser that is fast enough to be slowed by a call for each
// value. It returns b's text buffer with a length of size, and its empty node
// buffer. The parser fills both, checks the limits itself, and gives the nodes
// to [Builder.Adopt].
func (b *Builder) Lend(size int) (text []byte, nodes []Node) {
	b.doc.text = slices.Grow(b.doc.text[:0], size+Padding)[:size]
	return b.doc.text, b.doc.nodes[:0]
}

// Adopt takes the nodes of a whole document, in document order. Their strings
// and numbers lie in the text of [Builder.Lend].
func (b *Builder) Adopt(nodes []Node) { b.doc.nodes = nodes }

// UintNode returns an unsigned integer that stands at offset. Like the other
// constructors of nodes, it is for a parser that uses [Builder.Lend].
func UintNode(offset int, v uint64) Node {
	if v > math.MaxInt64 {
		return newNode(formUint, 0, offset, v)
	}
	return IntNode(offset, int64(v))
}

// FloatNode returns a float of 64 bits that stands at offset, for a parser that
// uses [Builder.Lend].
func FloatNode(offset int, v float64) Node {
	return newNode(formFloat, 64, offset, math.Float64bits(v))
}

// BytesNode is [StringNode] for bytes.
func BytesNode(offset, start, size int) Node { return newNode(formBytes, 0, offset, pair(start, size)) }

// TimeNode returns a time that stands at offset, for a parser that uses
// [Builder.Lend]. The node is valid only in b's Document.
func (b *Builder) TimeNode(offset int, v time.Time) Node {
	return newNode(formTime, 0, offset, b.storeRef(v))
}

// IntKeyNode returns an integer key that stands at offset, for a parser that
// uses [Builder.Lend]. It adds decimal to the Document's text, after which
// changes to the lent text may be lost.
func (b *Builder) IntKeyNode(offset int, decimal []byte) Node {
	return newNode(formString, auxIntKey, offset, store(b, decimal))
}

// SetExtent changes the extent of a [ContainerNode], for a parser that learns a
// container's length before its content.
func (n *Node) SetExtent(extent int) { n.bits = pair(extent, n.high()) }

// A JSONReader reads JSON straight into the target of a call. Only the engine has one.
type JSONReader interface {
	// ReadJSON returns the length of what it has read, or 0. That is all of text, unless
	// mayGoOn lets anything follow the first value.
	ReadJSON(text []byte, mayGoOn bool, b *Builder) (length int)
}

// SetJSONReader gives the Builder the reader for [Builder.OfferJSON]. The engine calls it.
// A caller of Codec.Load that needs the whole Document sets it to nil.
func (b *Builder) SetJSONReader(r JSONReader) { b.jsonReader = r }

// OfferJSON offers the engine a whole input, which may be JSON by RFC 8259. It reports whether the engine
// has read it by itself, which is much quicker. The backend must then write nothing. If not, the backend
// parses the text as usual.
func (b *Builder) OfferJSON(text []byte) bool { return b.offerJSON(text, false) > 0 }

// OfferFirstJSON is [Builder.OfferJSON] for the array, object or string that text starts with, as a
// stream has it. It returns the length of that value if the engine has read it, or else 0.
func (b *Builder) OfferFirstJSON(text []byte) (length int) { return b.offerJSON(text, true) }

func (b *Builder) offerJSON(text []byte, mayGoOn bool) (length int) {
	r := b.jsonReader
	if b.jsonReader = nil; r == nil || len(b.doc.nodes) > 0 {
		return 0
	}
	if length = r.ReadJSON(text, mayGoOn, b); length > 0 {
		b.doc.source = text[:length]
	}
	return length
}
