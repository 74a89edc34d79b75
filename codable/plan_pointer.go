package codable

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

func (ps *planSet) pointerCoder(pl *plan, style fields.Style) coder {
	if bare(pl.Type.Type).Kind() == reflect.Pointer {
		pl.pointee = pl
		return pl.unsupported(fmt.Errorf("%v points only to pointers", pl.Type.Type))
	}
	pointee := ps.part(pl, pl.Elem(), style)
	pl.pointee = pointee
	blankIsNull := !takesBlank(pl.Elem())
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			pointer := mem.At[mem.Ptr](p)
			if s.doc.Is(n, KindNull) || blankIsNull && s.doc.IsBlank(n) {
				*pointer = nil
				return
			}
			if *pointer == nil {
				*pointer = s.arena.New(&pointee.Type)
			}
			s.decode(pointee, n, *pointer)
		},
		func(e *encoding, p mem.Ptr) error {
			if target := *mem.At[mem.Ptr](p); target != nil {
				return e.encode(pointee, target)
			}
			return e.w.Null()
		},
	}
}

func (ps *planSet) optionalCoder(pl *plan, style fields.Style) coder {
	value := ps.part(pl, pl.Field(0).Type, style)
	pl.presence = pl.Field(1).Offset
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if s.isNull(n) {
				value.Clear(p)
				*pl.presenceAt(p) = isNull
				return
			}
			*pl.presenceAt(p) = isSet
			s.decode(value, n, p)
		},
		func(e *encoding, p mem.Ptr) error {
			if *pl.presenceAt(p) == isSet {
				return e.encode(value, p)
			}
			return e.w.Null()
		},
	}
}

func (pl *plan) presenceAt(p mem.Ptr) *presence { return mem.At[presence](mem.Add(p, pl.presence)) }

// isAbsent reports whether the value at p is an Optional that is to be left out.
func (pl *plan) isAbsent(p mem.Ptr) bool { return pl.recordsAbsent && *pl.presenceAt(p) == isAbsent }
