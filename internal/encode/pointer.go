package encode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

func (pl *plan) encodePointer(e *State, p mem.Ptr) error {
	if target := *mem.At[mem.Ptr](p); target != nil {
		return e.encodeHeld(pl.elem, target)
	}
	return e.w.Null()
}

// encodeOptional relies on the value being the first field of an Optional.
func (pl *plan) encodeOptional(e *State, p mem.Ptr) error {
	switch presence := pl.Presence(p); {
	case presence == model.Present:
		return e.encodeHeld(pl.elem, p)
	case presence == model.Absent && len(e.path) > 0 && e.step().IsIndex:
		return errAbsentElement
	}
	return e.w.Null()
}

// interfaceEncoder serves an interface type that no Union has been given for.
func (pl *plan) interfaceEncoder() encodeFunc {
	if pl.GoType.NumMethod() == 0 {
		return func(e *State, p mem.Ptr) error { return e.untyped(*mem.At[any](p), true) }
	}
	return func(e *State, p mem.Ptr) error { return e.untyped(pl.memory.Value(p).Interface(), true) }
}

// argument writes a value that the user's code has passed to Marshal or a container.
func (e *State) argument(v any) error { return e.untyped(v, false) }

// untyped writes a value that came in an any, as the case of a union if it is one.
func (e *State) untyped(v any, pointerIsCase bool) error {
	if e.plans.hasUnions {
		var err error
		if v, err = e.inUnionVariable(v, pointerIsCase); err != nil {
			return err
		}
	}
	return e.dynamic(v)
}

// dynamic writes v by the plan of its dynamic type.
func (e *State) dynamic(v any) error {
	if v == nil {
		return e.w.Null()
	}
	if e.plans.hasPlainScalars {
		// These are most of what an any holds. They are spared the search for a plan.
		switch v := v.(type) {
		case string:
			return e.string(v)
		case bool:
			return e.w.Bool(v)
		case int:
			return e.w.Int(int64(v))
		case int64:
			return e.w.Int(v)
		case float64:
			return e.float(v, 64, &e.FloatFormat)
		}
	}
	pl, p := e.addressOf(v)
	if e.members == nil || e.isInCycle() {
		return e.guarded(pl.GoType, func() error { return e.encode(pl, p) })
	}
	// This does the same with fewer calls, which saves 4% of a small message.
	e.indirections++
	err := e.preparedMember(pl, &noKey, p)
	e.indirections--
	return err
}

// nilPointer stands for a nil pointer of any type, and for a nil interface, which has no type.
var nilPointer *struct{}

// addressOf returns the plan of v and an address of its value. For a pointer that is
// not nil, they are those of what it points to.
func (e *State) addressOf(v any) (*plan, mem.Ptr) {
	if v == nil {
		return e.plans.forValue(nilPointer), mem.Of(&nilPointer)
	}
	pl := e.plans.forValue(v)
	_, p := mem.Unpack(v)
	switch {
	case pl.Kind == model.Pointer && p != nil && pl.Coder != model.ByFunc:
		return pl.elem, p
	case pl.Kind == model.Pointer && p == nil:
		return pl, mem.Of(&nilPointer)
	case pl.memory.IsDirect() || pl.exposesAddress:
		// What an interface holds must not change, and a method might change it.
		p = pl.memory.New()
		pl.memory.Value(p).Set(reflect.ValueOf(v))
	}
	return pl, p
}
