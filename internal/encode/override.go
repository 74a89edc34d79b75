package encode

import (
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Func is a function of the user's that encodes the value at p.
type Func func(out *Output, p mem.Ptr) error

// encodeWithOwnOptions encodes a type that has a CodingOptions method.
func (pl *plan) encodeWithOwnOptions(e *State, p mem.Ptr) error {
	return e.withOwnOptions(pl, func(pl *plan) error { return pl.encodeOverridden(e, p) })
}

// withOwnOptions calls use while the type's CodingOptions are in force. They may
// change the rules for shapes, so use gets the type's plan under them.
func (e *State) withOwnOptions(pl *plan, use func(*plan) error) error {
	outer := e.Config
	own := e.typeOptions.Within(outer, pl.Type)
	if err := own.Err(); err != nil {
		return e.abort(shape.Mistake(err))
	}
	if e.use(own); own.Shapes != outer.Shapes {
		pl = e.plans.forShape(own.Shapes.With(pl.Type, pl.Options))
	}
	err := use(pl)
	e.use(outer)
	return err
}

func (pl *plan) encodeOverridden(e *State, p mem.Ptr) error {
	i := e.FindBelow(e.replacing, pl.Type, len(e.path), options.Encoding)
	e.wroteUnion = e.wroteUnion || i >= 0 && e.List[i].Union != nil
	switch {
	case i < 0 || pl.isNil(p):
		return pl.byMethods(e, p)
	case e.List[i].Union != nil:
		return e.encodeUnion(pl, e.List[i], pl.memory.Value(p).Interface())
	}
	outer, encode := e.replacing, e.List[i].Func.(Func)
	e.replacing = options.Replacement{Shape: pl.Shape, At: len(e.path), Index: i}
	err := e.maskingOwnFields(pl, func() error {
		return e.callUser(pl, func(out *Output) error { return encode(out, p) })
	})
	e.replacing = outer
	return err
}

// withFieldOptions returns pl, unless a function is replacing its type at the current
// value. The function then gets the plan that it replaces, which has its field's options.
func (e *State) withFieldOptions(pl *plan) *plan {
	if e.replacing.Covers(pl.Type, len(e.path)) && e.replacing.Shape != pl.Shape {
		return e.plans.forShape(e.replacing.Shape)
	}
	return pl
}
