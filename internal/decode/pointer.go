package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func (pl *plan) pointerDecoder() decodeFunc {
	pointee, emptyIsNull := pl.elem, !pl.TakesEmptyDocument()
	return func(s *State, n int, p mem.Ptr) {
		pointer := mem.At[mem.Ptr](p)
		if s.doc.Is(n, storage.KindNull) || emptyIsNull && s.doc.IsBlank(n) {
			*pointer = nil
			return
		}
		if *pointer == nil {
			if !s.spend(n, pointee.size()) {
				return
			}
			if pointee.fastPath&s.fastPaths == fastString && s.doc.Is(n, storage.KindString) {
				// The commonest pointer is made without reflection.
				*pointer = mem.Of(new(s.arena.String(s.doc.Text(n))))
				return
			}
			if *pointer = s.arena.New(&pointee.memory); !s.decodeNew(pointee, n, *pointer) {
				*pointer = nil
			}
			return
		}
		s.decoderOf(pointee)(s, n, *pointer)
	}
}

// optionalDecoder relies on the value being the first field of an Optional.
func (c compiler) optionalDecoder(pl *plan) decodeFunc {
	value := pl.elem
	if pl.IsSQLNull {
		pl.fields = c.structPlan(pl.Keyed())
	}
	return func(s *State, n int, p mem.Ptr) {
		switch before := pl.Presence(p); {
		case s.isNull(n):
			value.memory.Clear(p)
			pl.SetPresence(p, model.Null)
		case pl.IsSQLNull && s.hasFieldsOfSQLNull(pl, n):
			s.decodeFieldsOfSQLNull(pl, n, p)
		case before == model.Present:
			s.decode(value, n, p)
		default:
			if pl.SetPresence(p, model.Present); !s.decodeNew(value, n, p) {
				pl.SetPresence(p, before)
			}
		}
	}
}

// hasFieldsOfSQLNull reports whether n is an object such as {"String": "a", "Valid": true}, which
// is what encoding/json and stored data have for such a type.
func (r *reader) hasFieldsOfSQLNull(pl *plan, n int) bool {
	if !r.doc.Is(n, storage.KindObject) || r.doc.Len(n) == 0 {
		return false
	}
	for key := range r.doc.Members(n) {
		if pl.fields.Keys.Table.Find(r.doc.Text(key)).Field < 0 {
			return false
		}
	}
	return r.doc.Len(n) == 2 || !pl.Elem().MayReadObject()
}

// decodeFieldsOfSQLNull checks the value afterwards, as the plans of the two fields lack the tag's constraints.
func (s *State) decodeFieldsOfSQLNull(pl *plan, n int, p mem.Ptr) {
	start := s.mark()
	if pl.fields.decode(s, n, p); !s.failedSince(start) {
		c := tagCheck{s: s, byContainers: true, seen: map[visit]bool{}}
		c.parts(pl, p, place{node: n}, false)
	}
}

// wrapperDecoder also reads the object form of a wrapper that has one. See model.Type.Keyed.
func (c compiler) wrapperDecoder(pl *plan) decodeFunc {
	if pl.Keyed() == nil {
		return pl.decodeWrapper
	}
	keyed := c.structPlan(pl.Keyed())
	pl.fields = keyed // for a DecodeFunc that uses KeyedBy
	return func(s *State, n int, p mem.Ptr) {
		// If the field may be an object itself, only its exact key is a sign of the object form.
		if s.doc.Is(n, storage.KindObject) && (!pl.Elem().MayReadObject() || s.doc.Find(n, keyed.Keys.Text[0]).Last != 0) {
			keyed.decode(s, n, p)
		} else {
			pl.decodeWrapper(s, n, p)
		}
	}
}

// decodeWrapper decodes a struct as the one field that it embeds.
func (pl *plan) decodeWrapper(s *State, n int, p mem.Ptr) {
	s.withLeniency(coercingIf(pl.Coerce), func() { s.decode(pl.elem, n, p) })
}

// clearOrMismatch deals with a value that is not the array or object which a
// slice or map needs.
func (s *State) clearOrMismatch(pl *plan, n int, p mem.Ptr, expected string) {
	if s.isNull(n) {
		pl.memory.Clear(p)
	} else {
		s.mismatch(n, expected)
	}
}
