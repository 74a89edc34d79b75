package codable

import (
	"slices"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/mem"
)

// matchKeys logs the keys of n that name fields. It reports whether reading
// those is all there is to do.
func (sp *structPlan) matchKeys(s *decoding, set *keySet, n int) (usual bool) {
	needed := &sp.needed[0]
	if s.allowMissing {
		needed = &sp.needed[1]
	}
	s.reads = slices.Grow(s.reads, len(sp.fields))
	end := s.doc.Next(n)
	key, field := s.matchRun(set.names, n+1, end, 0)
	s.progress += field
	if key < end {
		usual = sp.matchOthers(s, set, &needed.set, key, end, field)
	} else {
		usual = field >= needed.end
	}
	return usual && !sp.irregular && set.flaw == nil
}

// matchOthers goes on at the first key that is out of order.
func (sp *structPlan) matchOthers(s *decoding, set *keySet, needed *fieldSet, key, end, field int) (usual bool) {
	var seen fieldSet
	doc, start, twice, unknown := s.doc, len(s.reads), seen.add(0, field), false
	for key < end {
		match := set.table.Find(doc.Text(key))
		if match.Field < 0 || match.Tolerance > s.tolerance {
			key, unknown = doc.Next(key+1), true
			continue
		}
		s.reads = slices.Grow(s.reads, len(sp.fields))
		s.log(key, match.Field)
		key, field = s.matchRun(set.names, doc.Next(key+1), end, int(match.Field)+1)
		twice |= seen.add(int(match.Field), field)
	}
	s.progress += len(s.reads) - start
	return twice|needed[0]&^seen[0]|needed[1]&^seen[1]|needed[2]&^seen[2]|needed[3]&^seen[3] == 0 &&
		(!unknown || s.unknownKeys == ignoreUnknown)
}

// matchRun logs keys for as long as they come in the order of the fields, as
// most do. It returns the key and the field after those. The log has room.
func (s *decoding) matchRun(names []keys.Name, key, end, field int) (nextKey, nextField int) {
	doc, log, size := s.doc, s.reads[:cap(s.reads)], len(s.reads)
	for ; key < end; key = doc.Next(key + 1) {
		name := &names[field]
		head, length := doc.Head(key)
		if !name.Begins(head, length) {
			break
		}
		if !name.Ends(head) {
			break
		}
		log[size] = read{int32(key), int32(field)}
		size, field = size+1, field+1
	}
	s.reads = s.reads[:size]
	return key, field
}

// A matching is the values that an object or a tuple has for a struct's fields.
type matching struct {
	*structPlan
	set   *keySet
	base  mem.Ptr // of the struct
	node  int32
	slots int32 // where they start in decoding.slots
}

// A slot is what was found for one field.
type slot struct {
	value int32 // or 0
	rival int32 // a second key with as good a claim
	exact bool
}

func (s *decoding) newMatching(sp *structPlan, set *keySet, n int, base mem.Ptr) matching {
	start := len(s.slots)
	s.slots = append(s.slots, make([]slot, len(sp.fields))...)
	if set.flaw != nil {
		s.abort(set.flaw)
	}
	return matching{sp, set, base, int32(n), int32(start)}
}

func (m *matching) slot(s *decoding, field int) *slot { return &s.slots[int(m.slots)+field] }

// settle gives each field one of the keys logged since start. A key that only
// resembles the name gives way to the name itself, and is unknown.
func (m *matching) settle(s *decoding, start int) {
	isExact := func(r read) bool { return m.set.table.Find(s.doc.Text(int(r.node))).Tolerance == keys.Exact }
	contested := false
	for _, r := range s.reads[start:] {
		slot := m.slot(s, int(r.what))
		if slot.value == 0 {
			slot.value = r.node + 1
			continue
		}
		contested, slot.exact = true, isExact(read{node: slot.value - 1})
		switch exact := isExact(r); {
		case exact && !slot.exact, exact == slot.exact && s.lastKeyWins:
			slot.value, slot.rival, slot.exact = r.node+1, 0, exact
		case exact == slot.exact && slot.rival == 0:
			slot.rival = r.node
		}
	}
	if contested && !s.likeEncodingJSON {
		kept := slices.DeleteFunc(s.reads[start:], func(r read) bool { return m.slot(s, int(r.what)).exact && !isExact(r) })
		s.reads = s.reads[:start+len(kept)]
	}
	for _, r := range s.reads[start:] {
		if f := &m.fields[r.what]; f.Section != nil {
			f.reach(m.base) // so that its other fields are expected
		}
	}
	s.open(int(m.node))
}
