package keys

import (
	"slices"
	"strings"
	"sync/atomic"
)

// A Field is what [NewSet] needs to know of one field of a struct.
type Field struct {
	Key       string
	Aliases   []string
	Tolerance Tolerance
	// Matched is false for a field that is not found by its key, as one with a path is not.
	Matched bool
}

// A Set is the keys of a struct's fields under one key strategy, in the forms
// that reading and writing need.
type Set struct {
	// Text has the key of each field.
	Text []string
	// Names has each key prepared for comparing. It ends with one more Name, which
	// no key has, so that a loop can always try the field after the last match.
	Names []Name
	Table *Table
	// HasPunctuation means that a key or alias has a dot or a bracket.
	HasPunctuation bool
	// Err says that two fields have the same key.
	Err error

	// Prepared is where the encoder keeps the keys as writers write them, so that those
	// are freed along with the Set.
	Prepared atomic.Value
}

// NewSet returns the Set of the fields.
func NewSet(fields []Field) *Set {
	set := &Set{Names: slices.Repeat([]Name{Nothing}, len(fields)+1)}
	var entries []Entry
	for i, f := range fields {
		set.Text = append(set.Text, f.Key)
		if !f.Matched {
			continue
		}
		set.Names[i] = NewName(f.Key)
		entries = append(entries, Entry{Name: f.Key, Field: i, Tolerance: f.Tolerance})
		for _, alias := range f.Aliases {
			entries = append(entries, Entry{Name: alias, Field: i, Tolerance: Exact})
		}
	}
	set.Table = NewTable(entries)
	set.HasPunctuation = slices.ContainsFunc(entries, func(e Entry) bool { return strings.ContainsAny(e.Name, ".[]") })
	return set
}

// Lookup is [Table.Find] for a key that does not come from a Document.
func (s *Set) Lookup(key string) Match {
	var room [2 * headSize]byte
	return s.Table.Find(slices.Grow(append(room[:0], key...), headSize))
}
