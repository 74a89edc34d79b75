package decode

import (
	stderrors "errors"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// interfaceDecoder serves an interface type that no Union has been given for.
func (pl *plan) interfaceDecoder() decodeFunc {
	isAny := pl.GoType.NumMethod() == 0
	return func(s *State, n int, p mem.Ptr) {
		switch {
		case s.doc.Is(n, storage.KindNull):
			pl.memory.Clear(p)
		case !mem.IsNil(p) && s.decodeThroughPointer(pl.memory.Value(p).Interface(), n, p):
		case s.patch.amends && isAny && s.amendsMapIn(n, p):
		case isAny:
			*mem.At[any](p) = s.retyped(s.dynamic(n), n)
		default:
			s.abort(model.Mistake(model.UnboundInterface{GoType: pl.GoType}))
		}
	}
}

// nameUnboundField adds the field to the error, if an model.UnboundInterface ended the call.
func (s *State) nameUnboundField(f *field) {
	if unbound, ok := stderrors.AsType[model.UnboundInterface](s.fatal); ok {
		s.fatal = f.Mistake(unbound)
	}
}

// decodeThroughPointer reports whether the interface at p holds a pointer, and if
// so decodes into what that points to.
func (s *State) decodeThroughPointer(held any, n int, p mem.Ptr) bool {
	pl, target := s.plans.forPointee(held)
	if pl == nil || target == p {
		return false
	}
	s.guarded(pl.GoType, n, func() {
		if s.checkDeclarations(pl, byOwnCoding) {
			start := s.mark()
			s.decode(pl, n, target)
			s.hideSecretsSince(start, pl.Type, n)
		}
	})
	return true
}

// dynamic returns n as the Go value that an any gets.
func (k *keyReader) dynamic(n int) any {
	doc := k.doc
	switch {
	case doc.Is(n, storage.KindString):
		return k.arena.String(doc.Text(n))
	case doc.Is(n, storage.KindObject):
		return k.dynamicObject(n)
	case doc.Is(n, storage.KindArray):
		if !k.spend(n, anyBytes*int64(doc.Len(n))) {
			return nil
		}
		elements := make([]any, doc.Len(n))
		for i, child := 0, n+1; i < len(elements) && !k.halted; i, child = i+1, doc.Next(child) {
			elements[i] = k.dynamic(child)
		}
		return elements
	case doc.Is(n, storage.KindNull):
		return nil
	}
	if v, ok := doc.Int(n); ok && !k.NumbersAsFloat64 {
		return k.arena.AnyInt(v)
	}
	if v, ok := doc.Float(n); ok {
		return k.arena.AnyFloat(v)
	}
	if v, ok := doc.Bool(n); ok {
		return v
	}
	return k.dynamicScalar(n)
}

func (k *keyReader) dynamicObject(n int) any {
	doc := k.doc
	if doc.IsBlank(n) || !k.spend(n, mapBytes(doc.Len(n), stringBytes, stringBytes)+stringBytes*int64(doc.Len(n))) {
		return nil
	}
	members := make(map[string]any, doc.Len(n))
	for key, end := n+1, doc.Next(n); key < end && !k.halted; key = doc.Next(key + 1) {
		name, size, start := k.keyString(key), len(members), k.mark()
		members[name] = k.dynamic(key + 1)
		if k.failedSince(start) && k.isSuperseded(n, key) {
			k.rollBack(start)
		}
		if len(members) == size && !k.LastKeyWins {
			k.duplicate(key, doc.Find(n, name).First)
		}
	}
	return members
}

func (r *reader) dynamicScalar(n int) any {
	if box, ok := r.doc.Box(n).(storage.Opaque); ok {
		return box
	}
	v, ok := r.unbox(n, storage.KindInvalid)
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
	case !v.IsInteger() || r.NumbersAsFloat64:
		f, _ := r.float(n, 64, &r.FloatFormat)
		return f
	}
	if i, ok := v.Int(); ok {
		return i
	}
	if u, ok := v.Uint(); ok {
		return u
	}
	if exact, ok := r.exactly(n, v); ok {
		return exact.Num()
	}
	return nil
}
