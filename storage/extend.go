package storage

// BeginObjectOver begins the top object of a Document that has parts of a parsed one, and further
// members. The parts are written first, by [Builder.Take], which is much quicker than
// [Builder.Copy] and leaves them their source. Call it before any other writing.
// Only the library's own tools use it.
func (b *Builder) BeginObjectOver(from *Document) error {
	d := &b.doc
	d.text, d.refs, d.notes = append(d.text, from.text...), append(d.refs, from.refs...), append(d.notes, from.notes...)
	d.source, d.hasInternedKeys, d.takenEnd = from.source, from.hasInternedKeys, 1
	err := b.At(from.nodes[0].offset()).BeginObject()
	b.At(0)
	return err
}

// Take writes key or value n of the Document that [Builder.BeginObjectOver] was given.
// Only the library's own tools use it.
func (b *Builder) Take(from *Document, n int) error {
	d, isKey := &b.doc, b.top.next == expectKey
	switch hasPlaces := n < len(from.places); {
	case b.err != nil:
	case hasPlaces && isKey: // it was copied into that Document, so its offset does not tell its position
		_ = b.CopyHead(from, n)
	case hasPlaces:
		_ = b.Copy(from, n)
	case isKey:
		b.top.key, b.top.next = int32(len(d.nodes)), expectValue
		d.nodes = append(d.nodes, from.nodes[n])
	default:
		d.nodes = append(d.nodes, from.nodes[n:from.Next(n)]...)
		b.done()
	}
	d.takenEnd = len(d.nodes)
	return b.err
}
