package options

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// An Override is the coding that an option gives to one type: a union, or a
// function for one direction.
type Override struct {
	Type  reflect.Type
	Union *shape.Union
	// Decode goes with Union. It lets the encoder, which does not import the decoder, see
	// how a value would be read back.
	Decode func(c *Config, doc *storage.Document, target *shape.Shape, p mem.Ptr) error
	// Func is a decode.Func, an encode.Func or a check.Hook, by Direction. Those
	// packages stand above this one, so their types cannot be named here.
	Func      any
	Direction Direction
}

// A Direction is what an [Override]'s function does.
type Direction uint8

// The directions.
const (
	Decoding Direction = iota
	Encoding
	Validating
)

// Overrides are those of a call, with the latest last.
type Overrides struct {
	List []*Override
	// Filter has the [FilterBit] of each type in the List. A plan whose bit is set
	// searches the List. All others pay for one shift, and no plan has to be
	// compiled again for a call's options.
	Filter uint64
	// HasFuncs means that some of the List are the user's code.
	HasFuncs bool
}

// FilterBit returns the number of t's bit in [Overrides.Filter]. Bit 0 is never
// set, and so serves a plan that is not to be overridden.
func FilterBit(t reflect.Type) uint8 { return uint8(1 + mem.Hash(mem.IDOf(t).Key())%63) }

// Add appends an override.
func (o *Overrides) Add(override *Override) {
	o.List = append(slices.Clip(o.List), override)
	o.Filter |= 1 << FilterBit(override.Type)
	if override.Direction == Validating { // any struct may embed the type, and must then call the hook
		o.Filter = ^uint64(1)
	}
	o.HasFuncs = o.HasFuncs || override.Func != nil
}

// Find returns the index of the latest override for t among the first end of
// them, or -1.
func (o *Overrides) Find(t reflect.Type, direction Direction, end int) int {
	for i := end - 1; i >= 0; i-- {
		if c := o.List[i]; c.Type == t && (c.Direction == direction || c.Union != nil && direction != Validating) {
			return i
		}
	}
	return -1
}

// For returns the override that codes t, or nil.
func (o *Overrides) For(t reflect.Type, direction Direction) *Override {
	if i := o.Find(t, direction, len(o.List)); i >= 0 {
		return o.List[i]
	}
	return nil
}

// HasFuncFor reports whether a function codes s, or what it points to.
func (o *Overrides) HasFuncFor(s *shape.Shape, direction Direction) bool {
	return o.HasFuncs && (o.For(s.Type, direction) != nil || o.For(s.Bare().Type, direction) != nil)
}

// SharedWithFuncs returns the shape.Variant.Shared in which the embedded and inline
// structs that have a function are handed to it, rather than flattened.
func (o *Overrides) SharedWithFuncs(s *shape.Struct, direction Direction) (shared string) {
	for i := 0; o.HasFuncs && !s.Tuple && i < len(s.Flattened); i++ {
		if f := &s.Flattened[i]; o.HasFuncFor(f.Shape, direction) {
			shared += f.ID()
		}
	}
	return shared
}

// A Replacement is a function that is at work on the current value. When it asks
// for the same type at the same value, it gets the coding that it replaces.
type Replacement struct {
	// Shape is that of the value, with the options of its field. It is nil if no
	// function is at work.
	Shape *shape.Shape
	// At is the value's node, or for encoding its depth.
	At int
	// Index is the function's place in [Overrides.List].
	Index int
}

// Covers reports whether r is at work on a value of type t at the given place.
func (r Replacement) Covers(t reflect.Type, at int) bool {
	return r.Shape != nil && r.At == at && r.Shape.Type == t
}

// FindBelow is [Overrides.Find] for a value that r may be at work on.
func (o *Overrides) FindBelow(r Replacement, t reflect.Type, at int, direction Direction) int {
	if r.Covers(t, at) {
		return o.Find(t, direction, r.Index)
	}
	return o.Find(t, direction, len(o.List))
}
