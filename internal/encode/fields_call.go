package encode

import (
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// MarshalFields encodes v for the body of a method such as MarshalJSON. It ignores the
// coding methods of v, but not its CodingOptions.
func MarshalFields(c *options.Config, format Format, v any) ([]byte, error) {
	e := newState(c, v)
	e.ignoresTopMethods = true
	out, err := e.encodeTo(nil, format)
	e.ignoresTopMethods = false
	e.finish()
	return out, err
}

// top writes the value of the call.
func (e *State) top(v any) error {
	if !e.ignoresTopMethods {
		return e.argument(v)
	}
	pl, p := e.addressOf(v)
	for pl.Kind == shape.Pointer && !mem.IsNil(p) {
		pl, p = pl.elem, *mem.At[mem.Ptr](p)
	}
	if !pl.Methods.Has(shape.CodingOptions) {
		return pl.byStructure(e, p)
	}
	return e.withOwnOptions(pl, func(pl *plan) error { return pl.byStructure(e, p) })
}
