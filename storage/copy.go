package storage

import (
	"slices"
	"sync"
)

// Extract returns a Document of n alone. It shares no buffer with d, and its
// values keep their paths and positions.
// Only the engine uses it.
func (d *Document) Extract(n int) *Document {
	b := extractors.Get().(*Builder)
	b.Reset(nil, -1)
	b.InheritPath(d, n)
	b.appendCopy(d, n, d.Next(n))
	// A pointer to the Builder's own Document would keep the whole Builder in memory.
	built := &b.doc
	extracted := &Document{
		nodes: built.nodes, text: built.text, refs: built.refs, notes: built.notes,
		origin: built.origin, prefix: built.prefix, places: built.places,
	}
	*b = Builder{}
	extractors.Put(b)
	return extracted
}

// Keep returns a copy of a parsed Document that is valid until b is reset, and so can outlive
// the call that has parsed the original. It still refers to the input. Call it instead of any writing.
func (b *Builder) Keep(from *Document) *Document {
	d := &b.doc
	d.nodes, d.text = append(d.nodes, from.nodes...), slices.Grow(append(d.text, from.text...), Padding)
	d.refs, d.notes, d.places = append(d.refs, from.refs...), append(d.notes, from.notes...), slices.Clone(from.places)
	d.target, d.origin, d.source = from.target, from.origin, from.source
	return d
}

// ExtractedSize returns about how many bytes [Document.Extract] takes for n.
// Only the engine uses it.
func (d *Document) ExtractedSize(n int) int64 {
	const documentSize = 480 // with its padding, and the links of its path
	end := d.Next(n)
	return documentSize + int64(end-n)*(nodeSize+placeSize) + d.textSize(n, end)
}

func (d *Document) textSize(start, end int) (size int64) {
	for n := start; n < end; n++ {
		if node := d.spelled(n); node.hasText() {
			size += int64(node.high())
		}
	}
	return size
}

var extractors = sync.Pool{New: func() any { return new(Builder) }}

// Copy writes value n of another Document, with its positions.
func (b *Builder) Copy(from *Document, n int) error {
	if b.admit(expectValue) == nil {
		if b.appendCopy(from, n, from.Next(n)); b.err == nil {
			b.done()
		}
	}
	return b.err
}

// ExpectCopies makes room for that many keys and values from [Builder.Copy], if the budget has it.
// Only the engine uses it.
func (b *Builder) ExpectCopies(nodes int) {
	if d := &b.doc; b.Budget().Left() >= 2*int64(nodes)*(nodeSize+placeSize) {
		d.nodes, d.places = withRoom(d.nodes, nodes), withRoom(d.places, nodes)
	} else {
		_ = b.fail(b.TooLarge(0))
	}
}

// CopyHead writes the first node of n as Copy does: a key, or the beginning of
// a container.
// Only the engine uses it.
func (b *Builder) CopyHead(from *Document, n int) error {
	var err error
	if node := from.nodes[n]; node.form() >= formArray {
		err = b.beginContainer(node.form())
	} else {
		err = b.key(string(from.Text(n)), node.aux())
	}
	if err != nil {
		return err
	}
	newest := len(b.doc.nodes) - 1
	b.doc.nodes[newest] = b.withNoteOf(b.doc.nodes[newest], from, n)
	b.fillPlaces(newest)
	b.doc.places = append(b.doc.places, from.Position(n))
	return b.err
}

func (b *Builder) appendCopy(from *Document, start, end int) {
	size := Padding + int(from.textSize(start, end))
	d := &b.doc
	d.text = slices.Grow(d.text, size)
	d.nodes = withRoom(d.nodes, end-start)
	b.fillPlaces(len(d.nodes))
	d.places = from.appendPositions(withRoom(d.places, end-start), start, end)
	for n := start; n < end; n++ {
		node := from.spelled(n)
		if node.hasText() {
			node.bits = store(b, from.textOf(node))
		} else if node.hasRef() {
			node.bits = b.storeRef(from.refs[node.bits])
		}
		d.nodes = append(d.nodes, b.withNoteOf(node, from, n))
	}
}

// withRoom makes room for n more elements, and one after them. It doubles the capacity: append adds
// only a quarter, so a document of many small copies would allocate five times its size.
func withRoom[E any](s []E, n int) []E {
	if cap(s)-len(s) > n {
		return s
	}
	return slices.Grow(s, max(n+1, len(s)))
}

// fillPlaces stores the positions of the nodes before n, so that the next one to be
// appended is that of n.
func (b *Builder) fillPlaces(n int) {
	d := &b.doc
	for len(d.places) < n {
		d.places = append(d.places, d.Position(len(d.places)))
	}
}
