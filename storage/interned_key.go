package storage

// An InternedKey is a key that many objects of one Document have, as a column's name
// is for each row of a table. Its text is checked and stored once. It is valid until
// its [Builder] is reset.
type InternedKey struct {
	span uint64
	// credit is what each use adds to the Builder's budget. It is negative for a long key.
	credit int64
}

// InternKey stores name for [Builder.InternedKey].
func (b *Builder) InternKey(name string) InternedKey {
	return InternedKey{span: b.storeString(name), credit: nodeSize - int64(max(len(name)-freeKeyLength, 0))}
}

// freeKeyLength is how much of an interned key does not count towards a document's growth.
// The rest does, because each map in the result gets its own copy of the key.
const freeKeyLength = 1000

// InternedKey is [Builder.Key] for a key that the input spells only once. So the key
// counts towards the limit on a document's growth only if it is very long.
func (b *Builder) InternedKey(key InternedKey) error {
	b.budget = min(b.budget+key.credit, maxBudget)
	if !b.isReady(expectKey) && b.admit(expectKey) != nil {
		return b.err
	}
	b.top.key, b.top.next = int32(len(b.doc.nodes)), expectValue
	b.doc.nodes = append(b.doc.nodes, newNode(formString, 0, b.offset, key.span))
	return nil
}
