package decode

import (
	stderrors "errors"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// interfaceDecoder serves an interface type that no Union has been given for.
func (pl *plan) interfaceDecoder() decodeFunc {
	isAny := pl.Type.NumMethod() == 0
	return func(s *State, n int, p mem.Ptr) {
		switch {
		case s.doc.Is(n, storage.KindNull):
			pl.memory.Clear(p)
		case !mem.IsNil(p) && s.decodeThroughPointer(pl.memory.Value(p).Interface(), n, p):
		case s.patching && isAny && s.amendsMapIn(n, p):
		case isAny:
			*mem.At[any](p) = s.retyped(s.dynamic(n), n)
		default:
			s.abort(shape.Mistake(unboundInterface{pl.Type}))
		}
	}
}

// An unboundInterface is the one mistake that is found only when data reaches it,
// since the interface might have held a pointer to decode through.
type unboundInterface struct {
	iface reflect.Type
}

func (e unboundInterface) Error() string {
	return fmt.Sprintf("%v is an interface: decode it with the Union or DecodeFunc option", e.iface)
}

// nameUnboundField adds the field to the error, if an unboundInterface ended the call.
func (s *State) nameUnboundField(f *field) {
	if unbound, ok := stderrors.AsType[unboundInterface](s.fatal); ok {
		s.fatal = shape.InField(f.owner, f.GoName, unbound)
	}
}

// decodeThroughPointer reports whether the interface at p holds a pointer, and if
// so decodes into what that points to.
func (s *State) decodeThroughPointer(held any, n int, p mem.Ptr) bool {
	pl, target := s.plans.forPointee(held)
	if pl == nil || target == p {
		return false
	}
	s.guarded(pl.Type, n, func() {
		if s.checkDeclarations(pl, byOwnCoding) {
			start := s.mark()
			s.decode(pl, n, target)
			s.hideSecretsSince(start, pl.Shape, n)
		}
	})
	return true
}

// dynamic returns n as the Go value that an any gets.
func (s *State) dynamic(n int) any {
	doc := s.doc
	switch {
	case doc.Is(n, storage.KindString):
		return s.arena.String(doc.Text(n))
	case doc.Is(n, storage.KindObject):
		return s.dynamicObject(n)
	case doc.Is(n, storage.KindArray):
		elements := make([]any, doc.Len(n))
		for i, child := 0, n+1; i < len(elements) && !s.halted; i, child = i+1, doc.Next(child) {
			elements[i] = s.dynamic(child)
		}
		return elements
	case doc.Is(n, storage.KindNull):
		return nil
	}
	if v, ok := doc.Int(n); ok && !s.NumbersAsFloat64 {
		return s.arena.AnyInt(v)
	}
	if v, ok := doc.Float(n); ok {
		return s.arena.AnyFloat(v)
	}
	if v, ok := doc.Bool(n); ok {
		return v
	}
	return s.dynamicScalar(n)
}

func (s *State) dynamicObject(n int) any {
	doc := s.doc
	if doc.IsBlank(n) {
		return nil
	}
	members := make(map[string]any, doc.Len(n))
	for key, end := n+1, doc.Next(n); key < end && !s.halted; key = doc.Next(key + 1) {
		name, size, start := s.arena.String(doc.Text(key)), len(members), s.mark()
		members[name] = s.dynamic(key + 1)
		if s.failedSince(start) && s.isSuperseded(n, key) {
			s.rollBack(start)
		}
		if len(members) == size && !s.LastKeyWins {
			s.duplicate(key, doc.Find(n, name).First)
		}
	}
	return members
}

func (s *State) dynamicScalar(n int) any {
	if box, ok := s.doc.Box(n).(storage.Opaque); ok {
		return box
	}
	v, ok := s.unbox(n, storage.KindInvalid)
	switch {
	case !ok:
		return nil
	case v.Kind() == storage.KindBool:
		return v.Bool()
	case v.Kind() == storage.KindString:
		return string(v.Text())
	case v.Kind() == storage.KindBytes:
		return append([]byte{}, v.Text()...)
	case v.Kind() == storage.KindTime:
		return v.Time()
	case !v.IsInteger() || s.NumbersAsFloat64:
		f, _ := s.float(n, 64, nil)
		return f
	}
	if i, ok := v.Int(); ok {
		return i
	}
	if u, ok := v.Uint(); ok {
		return u
	}
	if r, ok := s.exactly(n, v); ok {
		return r.Num()
	}
	return nil
}
