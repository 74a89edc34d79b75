package storage

// A RepeatedKey is a key that many objects of one Document have, as a column's name
// is for each row of a table. Its text is checked and stored once. It is valid until
// its [Builder] is reset.
type RepeatedKey struct{ span uint64 }

// NewRepeatedKey stores name for [Builder.RepeatedKey].
func (b *Builder) NewRepeatedKey(name string) RepeatedKey { return RepeatedKey{b.storeString(name)} }

// RepeatedKey is [Builder.Key] for a key that the input spells only once. So the key
// does not count towards the limit on a document's growth.
func (b *Builder) RepeatedKey(key RepeatedKey) error {
	b.budget = min(b.budget+nodeSize, maxBudget)
	if !b.isReady(expectKey) && b.admit(expectKey) != nil {
		return b.err
	}
	b.top.key, b.top.next = int32(len(b.doc.nodes)), expectValue
	b.doc.nodes = append(b.doc.nodes, newNode(formString, 0, b.offset, key.span))
	return nil
}
