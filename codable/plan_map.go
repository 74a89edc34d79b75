package codable

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

// A mapPlan codes a map.
type mapPlan struct {
	*plan
	keys     mapKeys
	element  *plan
	lossy    bool
	elements reflect.Type // a slice of them
}

func (ps *planSet) mapCoder(pl *plan, style fields.Style) coder {
	m := &mapPlan{plan: pl, keys: ps.mapKeys(pl.Key()), element: ps.part(pl, pl.Elem(), elementStyle(style)), lossy: style.Lossy}
	pl.entries, m.elements = m, reflect.SliceOf(pl.Elem())
	c := coder{m.decode, m.encode}
	refusal := fmt.Errorf("the keys of %v must be strings, integers or have text methods of their own", pl.Type.Type)
	if m.keys.format == nil {
		c.encode = (&plan{}).unsupported(refusal).encode
	}
	if m.keys.parse == nil {
		c.decode = pl.flawed(refusal).decode
	}
	return c
}

func (m *mapPlan) decode(s *decoding, n int, p mem.Ptr) {
	if !s.doc.Is(n, KindObject) {
		s.nilOrMismatch(m.plan, n, p, "object")
		return
	}
	var tags []read // of the unions that the map is a case of
	if s.owner.node == n {
		for _, r := range s.reads[s.owner.reads:] {
			if r.what == asTag {
				tags = append(tags, r)
			}
		}
	}
	m.decodeMembers(s, n, p, s.doc.Len(n), func(key int) bool { return !slices.Contains(tags, read{int32(key), asTag}) })
}

// decodeMembers decodes the wanted members of n, of which there are about size.
// They go into a new map first, so that a key that is already there is a duplicate.
func (m *mapPlan) decodeMembers(s *decoding, n int, p mem.Ptr, size int, wanted func(key int) bool) {
	fresh := reflect.MakeMapWithSize(m.Type.Type, size)
	if size > 0 {
		m.fill(s, n, fresh, wanted)
	}
	if dst := m.Value(p); dst.IsNil() {
		dst.Set(fresh)
	} else {
		for key, element := range fresh.Seq2() {
			dst.SetMapIndex(key, element)
		}
	}
}

func (m *mapPlan) fill(s *decoding, n int, fresh reflect.Value, wanted func(key int) bool) {
	k, v := m.keys.borrow(s.config), m.element.borrow(s.config)
	name, element := m.keys.Value(k), m.element.Value(v)
	reusesElement, reusesKey, size := m.element.isPooled(s.config), !m.keys.mayCollide(), 0
	var first map[any]int // where each key stands, once one has been repeated
	for key, end := n+1, s.doc.Next(n); key < end && !s.halted; key = s.doc.Next(key + 1) {
		if !wanted(key) {
			continue
		}
		if m.decodeEntry(s, n, key, key+1, k, v) {
			if fresh.SetMapIndex(name, element); fresh.Len() > size {
				size++
			} else if !s.lastKeyWins {
				if first == nil {
					first = m.firstKeys(s, n)
				}
				s.duplicate(key, first[name.Interface()])
			}
		}
		if reusesElement {
			element.SetZero()
		} else {
			v = m.element.New()
			element = m.element.Value(v)
		}
		if !reusesKey {
			k = m.keys.New()
			name = m.keys.Value(k)
		}
	}
	m.keys.giveBack(s.config, k)
	m.element.giveBack(s.config, v)
}

// decodeEntry reports whether the entry belongs in the map.
func (m *mapPlan) decodeEntry(s *decoding, n, key, value int, k, v mem.Ptr) bool {
	a := s.attempt()
	if m.keys.parse(s, key, k); s.failed(a) {
		if m.lossy {
			s.dropped(a)
		}
		return false
	}
	if m.lossy {
		return s.decodeOrDrop(m.element, value, v)
	}
	if s.decode(m.element, value, v); s.failed(a) && s.isSuperseded(n, key) {
		s.undo(a)
		return false
	}
	return true
}

// isSuperseded reports whether a later key wins over this one, faults and all.
func (s *decoding) isSuperseded(object, key int) bool {
	return s.lastKeyWins && s.doc.Find(object, string(s.doc.Text(key))).Last != key
}

func (m *mapPlan) firstKeys(s *decoding, n int) map[any]int {
	first := map[any]int{}
	for key := range s.doc.Members(n) {
		a, k := s.attempt(), m.keys.New()
		m.keys.parse(s, key, k)
		if parsed := m.keys.Value(k).Interface(); len(s.faults) == a.faults && first[parsed] == 0 {
			first[parsed] = key
		}
		s.undo(a)
	}
	return first
}

func (m *mapPlan) encode(e *encoding, p mem.Ptr) error {
	if m.isNil(p) && !e.nullFree {
		return e.w.Null()
	}
	o, err := e.beginObject()
	if err == nil {
		err = m.encodeMembers(e, o, p)
	}
	if err != nil {
		return err
	}
	return e.endObject(o)
}

// encodeMembers writes the entries in the order of their keys' text.
func (m *mapPlan) encodeMembers(e *encoding, o object, p mem.Ptr) error {
	type entry struct {
		name  string
		isInt bool
		index int
	}
	source := m.Value(p)
	size := source.Len()
	if size == 0 {
		return nil
	}
	var room [16]entry
	entries := slices.Grow(room[:0], size)
	first := reflect.MakeSlice(m.elements, size, size).UnsafePointer()
	k := m.keys.borrow(e.config)
	key := m.keys.Value(k)
	e.ascend() // a fault in a key is the map's
	for it := source.MapRange(); len(entries) < size && it.Next(); {
		key.SetIterKey(it)
		m.element.Value(m.element.Element(first, len(entries))).SetIterValue(it)
		name, isInt, err := m.keys.format(e, k)
		if err != nil {
			return err
		}
		entries = append(entries, entry{name, isInt, len(entries)})
	}
	e.descend(CodingKey{})
	m.keys.giveBack(e.config, k)
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	o.checked = o.checked || m.keys.mayCollide()
	for _, entry := range entries {
		element := m.element.Element(first, entry.index)
		if m.element.isAbsent(element) {
			continue
		}
		if err := e.member(o, entry.name, entry.isInt, m.element, element); err != nil {
			return err
		}
	}
	return nil
}
