package storage

import "slices"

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
