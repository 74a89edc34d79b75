// Package keys matches the keys of a document to the fields of a struct, and
// derives keys from Go names.
package keys

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Tolerance is how far a key may be from a field's name. Each includes the
// ones before it.
type Tolerance uint8

const (
	// Exact allows no difference.
	Exact Tolerance = iota
	// AnyCase allows other letter case.
	AnyCase
	// AnySpelling also ignores '_' and '-' between letters.
	AnySpelling
)

// An Entry is one name of a field. A field may have several.
type Entry struct {
	Name      string
	Field     int
	Tolerance Tolerance
}

// A Match is the field that a key names, and the tolerance that it took.
// Field is -1 if there is none.
type Match struct {
	Field     int32
	Tolerance Tolerance
}

var none = Match{Field: -1}

// A Table finds fields by key. Where two entries fit equally well, the first wins.
type Table struct {
	slots []slot // the names and their usual spellings, hashed
	shift uint8

	folded [AnySpelling + 1]map[string]int32
	// ends has a bit for the first and last letter of each tolerant name, which
	// turns most unknown keys away without folding them.
	ends [32]uint32
}

type slot struct {
	name  Name
	match Match
	used  bool
}

// NewTable returns the table of entries.
func NewTable(entries []Entry) *Table {
	t := &Table{folded: [...]map[string]int32{nil, {}, {}}}
	var spellings []string
	for _, e := range entries {
		for tolerance := AnyCase; tolerance <= e.Tolerance && e.Name != ""; tolerance++ {
			folded := fold(nil, []byte(e.Name), tolerance)
			if _, taken := t.folded[tolerance][string(folded)]; !taken {
				t.folded[tolerance][string(folded)] = int32(e.Field)
			}
			t.ends[folded[0]%32] |= 1 << (folded[len(folded)-1] % 32)
		}
		if e.Tolerance == AnySpelling {
			spellings = append(spellings, Snake(e.Name), Camel(e.Name), Kebab(e.Name), strings.ToLower(e.Name))
		}
	}
	size := bits.Len(uint(2*len(entries) + len(spellings) + 1))
	t.slots, t.shift = make([]slot, 1<<size), uint8(64-size)
	for _, e := range entries {
		t.insert(e.Name, Match{int32(e.Field), Exact})
	}
	for _, spelling := range spellings {
		t.insert(spelling, t.findFolded([]byte(spelling)))
	}
	return t
}

func (t *Table) insert(name string, m Match) {
	padded := append(make([]byte, 0, len(name)+headSize), name...)
	if s := t.slot(padded); !s.used {
		*s = slot{NewName(name), m, true}
	}
}

// slot returns the slot that holds key, or the free one where it belongs.
func (t *Table) slot(key []byte) *slot {
	hash := binary.LittleEndian.Uint64(key[:8])
	if len(key) < 8 {
		hash &= 1<<(8*len(key)) - 1
	} else {
		hash += bits.RotateLeft64(binary.LittleEndian.Uint64(key[len(key)-8:]), 29) + uint64(len(key))
	}
	for i := hash * 0x9e3779b97f4a7c15 >> (t.shift % 64); ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; !s.used || s.name.size == len(key) && s.name.Is(key) {
			return s
		}
	}
}

// Find returns the best match for key, which has a capacity of at least 32.
func (t *Table) Find(key []byte) Match {
	if s := t.slot(key); s.used {
		return s.match
	}
	if len(key) == 0 {
		return none
	}
	if first, last := key[0], key[len(key)-1]; first|last < utf8.RuneSelf && t.ends[first%32]&(1<<(last%32)) == 0 {
		return none
	}
	return t.findFolded(key)
}

func (t *Table) findFolded(key []byte) Match {
	var room [64]byte
	for tolerance := AnyCase; tolerance <= AnySpelling && len(t.folded[tolerance]) > 0; tolerance++ {
		if field, ok := t.folded[tolerance][string(fold(room[:0], key, tolerance))]; ok {
			return Match{field, tolerance}
		}
	}
	return none
}

func isSeparator(c byte) bool { return c == '_' || c == '-' }

// fold appends the form of key that all its tolerated spellings share.
func fold(dst, key []byte, tolerance Tolerance) []byte {
	first, last := 0, len(key)-1
	for first <= last && isSeparator(key[first]) {
		first++
	}
	for first <= last && isSeparator(key[last]) {
		last--
	}
	for i := 0; i < len(key); i++ {
		switch c := key[i]; {
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(key[i:])
			dst, i = utf8.AppendRune(dst, leastCase(r)), i+size-1
		case 'a' <= c && c <= 'z':
			dst = append(dst, c-'a'+'A')
		case tolerance < AnySpelling || !isSeparator(c) || i < first || i > last:
			dst = append(dst, c)
		}
	}
	return dst
}

// Same reports whether two keys differ by no more than the tolerance, which is not Exact.
func Same(a, b []byte, tolerance Tolerance) bool {
	var roomA, roomB [64]byte
	foldedA, foldedB := fold(roomA[:0], a, tolerance), fold(roomB[:0], b, tolerance)
	if tolerance == AnySpelling { // the header of a column has spaces where a key has underscores
		isSpace := func(c byte) bool { return c == ' ' }
		foldedA, foldedB = slices.DeleteFunc(foldedA, isSpace), slices.DeleteFunc(foldedB, isSpace)
	}
	return string(foldedA) == string(foldedB)
}
