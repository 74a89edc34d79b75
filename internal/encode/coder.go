package encode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A Func is a function of the user's that encodes the value at p.
type Func func(out *Output, p mem.Ptr) error

// coder returns the encoder for whoever the model says is to encode the type.
func (c compiler) coder(pl *plan) encodeFunc {
	switch pl.Coder {
	case model.ByUnion:
		return pl.Union.Encoder.(func(*plan) encodeFunc)(pl)
	case model.ByFunc:
		return pl.funcEncoder(c.plan(pl.Replaced(), pl.Set))
	}
	return pl.byMethods
}

// Union returns the encoder of a union. Plans reach it through [model.Union.Encoder].
func Union(pl *plan) encodeFunc { return pl.encodeCase }

func (pl *plan) encodeCase(e *State, p mem.Ptr) error {
	if e.wroteUnion = true; mem.IsNil(p) {
		return pl.byMethods(e, p)
	}
	return e.encodeUnion(pl, pl.memory.Value(p).Interface())
}

// A replacement is a function that is at work on a value. When it asks for the same type at the
// same depth, it gets the encoding that it replaces, with the options of its field.
type replacement struct {
	replaced *plan // or nil if no function is at work
	depth    int
}

// isReplacing reports whether a function is at work on the current value, and is for type t.
func (e *State) isReplacing(t reflect.Type) bool {
	r := e.replacing
	return r.replaced != nil && r.depth == len(e.path) && r.replaced.GoType == t
}

func (pl *plan) funcEncoder(replaced *plan) encodeFunc {
	return func(e *State, p mem.Ptr) error {
		outer := e.replacing
		switch {
		case e.isReplacing(pl.GoType) && outer.replaced != pl:
			return e.encode(outer.replaced, p)
		case pl.isNil(p):
			return pl.byMethods(e, p)
		}
		e.replacing = replacement{replaced, len(e.path)}
		err := e.maskingOwnFields(pl, func() error {
			return e.callUser(pl, func(out *Output) error { return e.Func(pl.Func).(Func)(out, p) })
		})
		e.replacing = outer
		return err
	}
}
