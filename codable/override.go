package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
)

// DecodeFunc has f decode every T, for a type that you do not own. Inside f,
// d.SingleValue().Decode(dst) runs the decoding that f replaces.
//
// As for DecodeFrom, a null reaches f only if T cannot be nil.
func DecodeFunc[T any](f func(d Decoder, dst *T) error) Option {
	if f == nil {
		return badOption(fmt.Errorf("DecodeFunc needs a function, not nil"))
	}
	o := &override{typ: reflect.TypeFor[T](), wraps: true}
	o.decode = func(s *decoding, n int, p mem.Ptr) {
		if call, ok := s.enter(o.typ, n); ok {
			s.leave(call, f(call.decoder, (*T)(p)))
		}
	}
	return o.option()
}

// EncodeFunc has f encode every T, for a type that you do not own. Inside f,
// e.SingleValue().Encode(v) runs the encoding that f replaces.
func EncodeFunc[T any](f func(e Encoder, v T) error) Option {
	if f == nil {
		return badOption(fmt.Errorf("EncodeFunc needs a function, not nil"))
	}
	o := &override{typ: reflect.TypeFor[T](), wraps: true}
	o.encode = func(e *encoding, p mem.Ptr) error {
		return e.call(o.typ, func(out *output) error { return f((*encoder)(out), *(*T)(p)) })
	}
	return o.option()
}

// An override is the coding that an option gives to one type. Either function
// may be nil.
type override struct {
	typ reflect.Type
	coder
	union *union // if it is one
	wraps bool   // it can call on the coding that it replaces
}

func (o *override) option() Option {
	return Option{func(c *config) {
		c.list = append(slices.Clip(c.list), o)
		c.routes |= 1 << routeOf(o.typ)
		c.hasFuncs = c.hasFuncs || o.wraps
	}}
}

// overrides are those of a call, with the latest last.
type overrides struct {
	list []*override
	// routes has a bit for each type in the list. A plan whose bit is set looks
	// here first; the others pay one shift, and no plan is compiled twice.
	routes   uint64
	hasFuncs bool // some are the user's code
}

// routeOf returns a type's bit in routes. Bit 0 is for plans that never look.
func routeOf(t reflect.Type) uint8 { return uint8(1 + mem.IDOf(t).Hash()%63) }

// A replacement is an override that is at work on the current value. The same
// type, asked for again at that value, gets what lies under it.
type replacement struct {
	plan  *plan
	at    int // the node, or for encoding the depth
	index int // in the list
}

func (r replacement) covers(t reflect.Type, at int) bool {
	return r.plan != nil && r.at == at && r.plan.Type.Type == t
}

// styled returns pl, or if that is being replaced its plan with the field's style.
func (r replacement) styled(pl *plan, at int) *plan {
	if r.covers(pl.Type.Type, at) {
		return r.plan
	}
	return pl
}

// findOverride returns the index of the override for t at the given value, or -1.
func (o *overrides) findOverride(t reflect.Type, at int, current replacement, encoding bool) int {
	i := len(o.list)
	if current.covers(t, at) {
		i = current.index
	}
	for i--; i >= 0; i-- {
		if c := o.list[i]; c.typ == t && (encoding && c.encode != nil || !encoding && c.decode != nil) {
			break
		}
	}
	return i
}

func (pl *plan) decodeOverridden(s *decoding, n int, p mem.Ptr) {
	i := s.findOverride(pl.Type.Type, n, s.replacing, false)
	if i < 0 || pl.takesNull && s.doc.Is(n, KindNull) {
		pl.decoders[0](s, n, p)
		return
	}
	outer := s.replacing
	if s.list[i].wraps {
		s.replacing = replacement{pl, n, i}
	}
	s.list[i].decode(s, n, p)
	s.replacing = outer
}

func (pl *plan) encodeOverridden(e *encoding, p mem.Ptr) error {
	i := e.findOverride(pl.Type.Type, len(e.path), e.replacing, true)
	if i < 0 || pl.isNil(p) {
		return pl.encoders[0](e, p)
	}
	outer := e.replacing
	if e.list[i].wraps {
		e.replacing = replacement{pl, len(e.path), i}
	}
	err := e.list[i].encode(e, p)
	e.replacing = outer
	return err
}

func (e *encoding) overridesEncoding(pl *plan) bool {
	return e.routes != 0 && e.findOverride(pl.Type.Type, 0, replacement{}, true) >= 0
}
