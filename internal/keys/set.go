package keys

import (
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Field is what [NewSet] needs to know of one field of a struct.
type Field struct {
	Key       string
	Aliases   []string
	Tolerance Tolerance
	// IsInt means that the key is written as an integer where the format can.
	IsInt bool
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
	// Err says that two fields have the same key.
	Err error

	fields   []Field
	prepared atomic.Pointer[preparedKeys]
}

// NewSet returns the Set of the fields.
func NewSet(fields []Field) *Set {
	set := &Set{Names: slices.Repeat([]Name{Nothing}, len(fields)+1), fields: fields}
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
	return set
}

// Lookup is [Table.Find] for a key that does not come from a Document.
func (s *Set) Lookup(key string) Match {
	var room [2 * headSize]byte
	return s.Table.Find(slices.Grow(append(room[:0], key...), headSize))
}

// preparedKeys is a list with an entry for each type of writer.
type preparedKeys struct {
	writer mem.TypeID
	keys   []storage.PreparedKey
	next   *preparedKeys
}

// Prepared returns the keys as w writes them. It returns nil if one of them is
// too long to be prepared, or is not valid UTF-8.
func (s *Set) Prepared(w storage.MemberWriter) []storage.PreparedKey {
	writer, _ := mem.Unpack(w)
	for p := s.prepared.Load(); p != nil; p = p.next {
		if p.writer == writer {
			return p.keys
		}
	}
	// If two goroutines race here, one entry is lost, and made again later.
	p := &preparedKeys{writer, s.prepare(w), s.prepared.Load()}
	s.prepared.Store(p)
	return p.keys
}

func (s *Set) prepare(w storage.MemberWriter) []storage.PreparedKey {
	prepared := make([]storage.PreparedKey, len(s.fields))
	for i, f := range s.fields {
		if !utf8.ValidString(f.Key) {
			return nil
		}
		text := w.PrepareKey(f.Key, f.IsInt)
		if len(text) > len(prepared[i].Text) {
			return nil
		}
		prepared[i].Size = uint8(copy(prepared[i].Text[:], text))
	}
	return prepared
}

// A Naming is a key strategy. It remembers the keys that it has given to each
// struct, so they are freed along with it.
type Naming struct {
	KeyOf func(goName string) string
	sets  mem.Map[Set]
}

// Remember returns the Set for the struct with the given identity, which build
// makes the first time.
func (n *Naming) Remember(identity mem.Ptr, build func() *Set) *Set {
	set := n.sets.Load(identity)
	if set == nil {
		set = n.sets.Store(identity, build())
	}
	return set
}
