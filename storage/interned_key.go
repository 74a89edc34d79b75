package storage

// An InternedKey is a key that many objects of one Document have, as a column's name
// is for each row of a table. Its text is checked and stored once. It is valid until
// its [Builder] is reset.
type InternedKey struct {
	span uint64
}

// InternKey stores name for [Builder.InternedKey].
func (b *Builder) InternKey(name string) InternedKey {
	b.doc.hasInternedKeys = true
	return InternedKey{span: b.storeString(name)}
}

// HasInternedKeys reports whether [Builder.InternKey] was called, so that keys may share their text.
// Only the engine uses it.
func (d *Document) HasInternedKeys() bool { return d.hasInternedKeys }

// InternedKey is [Builder.Key] for a key that the input spells only once.
func (b *Builder) InternedKey(key InternedKey) error {
	if !b.isReady(expectKey) && b.admit(expectKey) != nil {
		return b.err
	}
	b.top.key, b.top.next = int32(len(b.doc.nodes)), expectValue
	b.doc.nodes = append(b.doc.nodes, newNode(formString, 0, b.offset, key.span))
	return nil
}
