package decode

import (
	"slices"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
)

// A fieldSet has a bit for each field of all but the largest structs.
type fieldSet [4]uint64

const fieldSetSize = 64 * len(fieldSet{})

// add sets the bit of a field, and reports whether it was set before.
func (set *fieldSet) add(field int) (twice bool) {
	word, bit := &set[uint(field)/64%4], uint64(1)<<(uint(field)%64)
	twice = *word&bit != 0
	*word |= bit
	return twice
}

// addBelow sets the bits of all the fields before end.
func (set *fieldSet) addBelow(end int) {
	for i := 0; i < len(set) && end > 64*i; i++ {
		set[i] = ^uint64(0) >> (64 - min(end-64*i, 64))
	}
}

func (set *fieldSet) contains(other *fieldSet) bool {
	return other[0]&^set[0]|other[1]&^set[1]|other[2]&^set[2]|other[3]&^set[3] == 0
}

// neededFields are those that are required, or take a default when absent.
type neededFields struct {
	set fieldSet
	end int // the index after the last of them
}

func (n *neededFields) addIf(needed bool, field int) {
	if needed {
		n.set.add(field)
		n.end = field + 1
	}
}

// matchKeys logs the keys of object n that name fields. It reports whether the
// object is of the usual sort, for which reading their values is all there is to do.
func (sp *structPlan) matchKeys(s *State, n int) (isUsual bool) {
	if cap(s.reads)-len(s.reads) < len(sp.fields) {
		s.reads = slices.Grow(s.reads, len(sp.fields))
	}
	end := s.doc.Next(n)
	key, field := s.matchInOrder(sp.Keys.Names, n+1, end, 0)
	s.keysFound += field
	if key < end {
		isUsual = sp.matchOutOfOrder(s, key, end, field)
	} else {
		isUsual = field >= sp.needed.end
	}
	return isUsual && sp.hasPlainLayout && sp.Keys.Err == nil
}

// matchInOrder logs keys for as long as they come in the order of the fields, as
// most do. That takes no hashing. It returns the key and the field after those.
// The caller has made room in the log.
func (k *keyReader) matchInOrder(names []keys.Name, key, end, field int) (nextKey, nextField int) {
	doc, log, size := k.doc, k.reads[:cap(k.reads)], len(k.reads)
	for ; key < end; key = doc.Next(key + 1) {
		name := &names[field]
		head, length := doc.Head(key)
		if !name.Begins(head, length) || !name.Ends(head) {
			break
		}
		log[size] = read{int32(key), int32(field)}
		size, field = size+1, field+1
	}
	k.reads = k.reads[:size]
	return key, field
}

// fieldGuesses remembers which field came in place of the next one in order. Objects of
// one type mostly have their keys in one order and leave out the same fields, so trying
// that field first spares most keys the hash table, and saves about a fifth of the time
// for reordered fields. Structs share the entries, as a wrong guess costs only time.
type fieldGuesses [1024]uint8

// matchOutOfOrder goes on at the first key that is not the next field's. All the
// fields before that one have been found.
func (sp *structPlan) matchOutOfOrder(s *State, key, end, next int) (isUsual bool) {
	var seen fieldSet
	seen.addBelow(next)
	doc, set, start, hasRepeats, hasUnknown := s.doc, sp.Keys, len(s.reads), false, false
	for ; key < end; key = doc.Next(key + 1) {
		field := next
		head, size := doc.Head(key)
		if name := &set.Names[field]; !name.Begins(head, size) || !name.Ends(head) {
			guess := &s.guesses[(sp.firstGuess+uint(next))%uint(len(s.guesses))]
			field = min(int(*guess), len(set.Names)-1)
			if name = &set.Names[field]; !name.Begins(head, size) || !name.Ends(head) {
				match := set.Table.Find(doc.Text(key))
				if match.Field < 0 || match.Tolerance > s.Tolerance {
					hasUnknown = true
					continue
				}
				field, *guess = int(match.Field), uint8(match.Field)
			}
		}
		s.log(key, int32(field))
		hasRepeats, next = seen.add(field) || hasRepeats, field+1
	}
	s.keysFound += len(s.reads) - start
	unknownMatters := hasUnknown && (s.UnknownKeys != model.IgnoreUnknown || s.countsUnknown || sp.ReadOnly != nil)
	return !hasRepeats && !unknownMatters && seen.contains(&sp.needed.set)
}
