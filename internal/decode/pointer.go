package decode

import (
	"github.com/gocodable/gocodable/internal/mem"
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
func (pl *plan) optionalDecoder() decodeFunc {
	value, offset := pl.elem, pl.PresenceOffset()
	return func(s *State, n int, p mem.Ptr) {
		switch presence := mem.At[model.Presence](mem.Add(p, offset)); {
		case s.isNull(n):
			value.memory.Clear(p)
			*presence = model.Null
		case *presence == model.Present:
			s.decode(value, n, p)
		default:
			before := *presence
			if *presence = model.Present; !s.decodeNew(value, n, p) {
				*presence = before
			}
		}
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
