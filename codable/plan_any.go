package codable

import (
	stderrors "errors"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// interfaceCoder serves an interface type that no Union has been given for.
func interfaceCoder(pl *plan) coder {
	held := func(p mem.Ptr) any { return pl.Value(p).Interface() }
	isAny := pl.NumMethod() == 0
	if isAny {
		held = func(p mem.Ptr) any { return *mem.At[any](p) }
	}
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			switch {
			case s.doc.Is(n, KindNull):
				pl.Clear(p)
			case *mem.At[mem.Ptr](p) != nil && s.decodeInto(held(p), n, p):
			case isAny:
				*mem.At[any](p) = s.dynamic(n)
			default:
				s.abort(mistake(unboundInterface{pl.Type.Type}))
			}
		},
		func(e *encoding, p mem.Ptr) error { return e.untyped(held(p), true) },
	}
}

type unboundInterface struct{ reflect.Type }

func (t unboundInterface) Error() string {
	return fmt.Sprintf("%v is an interface: decode it with the Union or DecodeFunc option", t.Type)
}

// blame names the field in the one mistake that is found only when data reaches it.
func (s *decoding) blame(f *field) {
	if unbound, ok := stderrors.AsType[unboundInterface](s.fatal); ok {
		s.fatal = fields.Blame(f.owner, f.GoName, unbound)
	}
}

// decodeInto decodes through the pointer that the interface at p holds, if it
// holds one.
func (s *decoding) decodeInto(held any, n int, p mem.Ptr) bool {
	_, target := mem.Unpack(held)
	pl := s.plans.of(held).pointee
	if pl == nil || target == nil || target == p {
		return false
	}
	outer := s.standstill
	if s.guard(pl.Type.Type, n) && s.check(pl, false) {
		s.decode(pl, n, target)
	}
	s.standstill = outer
	return true
}

// dynamic returns n as the Go value that an any gets.
func (s *decoding) dynamic(n int) any {
	doc := s.doc
	switch {
	case doc.Is(n, KindString):
		return s.arena.String(doc.Text(n))
	case doc.Is(n, KindObject):
		return s.dynamicObject(n)
	case doc.Is(n, KindArray):
		elements := make([]any, doc.Len(n))
		for i, child := 0, n+1; i < len(elements) && !s.halted; i, child = i+1, doc.Next(child) {
			elements[i] = s.dynamic(child)
		}
		return elements
	case doc.Is(n, KindNull):
		return nil
	}
	if v, ok := doc.Int(n); ok && !s.likeEncodingJSON {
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

func (s *decoding) dynamicObject(n int) any {
	doc := s.doc
	if doc.IsBlank(n) {
		return nil
	}
	members := make(map[string]any, doc.Len(n))
	for key, end := n+1, doc.Next(n); key < end && !s.halted; key = doc.Next(key + 1) {
		name, size, a := s.arena.String(doc.Text(key)), len(members), s.attempt()
		members[name] = s.dynamic(key + 1)
		if s.failed(a) && s.isSuperseded(n, key) {
			s.undo(a)
		}
		if len(members) == size && !s.lastKeyWins {
			s.duplicate(key, doc.Find(n, name).First)
		}
	}
	return members
}

func (s *decoding) dynamicScalar(n int) any {
	if box, ok := s.doc.Box(n).(storage.Opaque); ok {
		return box
	}
	v, ok := s.unbox(n, KindInvalid)
	switch {
	case !ok:
		return nil
	case v.Kind() == KindBool:
		return v.Bool()
	case v.Kind() == KindString:
		return string(v.Text())
	case v.Kind() == KindBytes:
		return append([]byte{}, v.Text()...)
	case v.Kind() == KindTime:
		return v.Time()
	case !v.IsInteger() || s.likeEncodingJSON:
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

// dynamic writes a value of any type.
func (e *encoding) dynamic(v any) error {
	if v == nil {
		return e.w.Null()
	}
	pl, p := e.addressOf(v)
	err := e.guard(pl.Type.Type)
	if err == nil {
		err = e.encode(e.replacing.styled(pl, len(e.path)), p)
	}
	e.unguard()
	return err
}

var nothing *struct{}

// addressOf returns the plan of v and an address of its value.
func (e *encoding) addressOf(v any) (*plan, mem.Ptr) {
	if v == nil {
		return e.plans.of(&nothing).pointee, mem.Of(&nothing)
	}
	pl := e.plans.of(v)
	_, p := mem.Unpack(v)
	switch {
	case pl.pointee != nil && p != nil && !e.overridesEncoding(pl):
		return pl.pointee, p
	case pl.IsDirect() || !pl.private():
		// What an interface holds must not change, and a method might change it.
		p = pl.New()
		pl.Value(p).Set(reflect.ValueOf(v))
	}
	return pl, p
}
