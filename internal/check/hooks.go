package check

import (
	"context"
	stderrors "errors"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Hook is a function of the user's that checks the value at p.
type Hook func(r *Reporter, p mem.Ptr) error

// CallValidateDecoded calls the ValidateDecoded method of v with a view of r.
// Package codable defines that method's argument, and so sets this function.
var CallValidateDecoded func(v any, r *Reporter) error

// A Reporter makes the faults of one value's hooks. Package codable presents it as a Validator.
type Reporter struct {
	ctx   context.Context
	parts partFinder
	// receiver is the type whose method is at work, or nil.
	receiver *shape.Shape
	// locate is nil once the hooks have returned.
	locate Locator
}

// A Locator returns the fault with the given cause at the part of the checked value
// that the steps lead to.
type Locator func(steps []Step, cause error) error

// Context returns the context of the call.
func (r *Reporter) Context() context.Context { return r.ctx }

// Fault returns a fault at the field that the given pointer points to, or for nil at
// the value itself.
func (r *Reporter) Fault(field any, cause error) error {
	if r.locate == nil {
		return options.ErrExpired
	}
	pointer := reflect.ValueOf(field)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return r.locate(nil, cause)
	}
	steps, found := r.parts.stepsTo(address{pointer.Type().Elem(), pointer.UnsafePointer()})
	if !found && r.receiver != nil && r.receiver.ValidatesACopy() {
		steps = stepToEqualField(r.parts.shape, r.parts.value, pointer.Elem())
	}
	return r.locate(steps, cause)
}

// HasHookMethods reports whether the type, or a struct that is flattened into it, has
// a ValidateDecoded method.
func HasHookMethods(sh *shape.Shape) bool {
	return anyPart(sh, func(part *shape.Shape) bool { return part.Methods.Has(shape.ValidateDecoded) })
}

// HasHooks reports whether [RunHooks] has anything to call.
func HasHooks(c *options.Config, sh *shape.Shape) bool {
	return HasHookMethods(sh) || c.HasFuncs && anyPart(sh, func(part *shape.Shape) bool { return c.For(part.Type, options.Validating) != nil })
}

func anyPart(sh *shape.Shape, test func(*shape.Shape) bool) bool {
	for i := 0; sh.Struct != nil && i < len(sh.Struct.Flattened); i++ {
		if test(sh.Struct.Flattened[i].Shape.Bare()) {
			return true
		}
	}
	return test(sh)
}

// HookKinds says which of a value's hooks are to run.
type HookKinds uint8

// The choices.
const (
	MethodsAndFuncs HookKinds = iota
	FuncsOnly                 // the ValidateDecoded methods have run already
)

// RunHooks calls the hooks of the value at p, and joins their errors. Those of the
// structs that are flattened into it come first, from the inside out.
func RunHooks(c *options.Config, sh *shape.Shape, p mem.Ptr, kinds HookKinds, locate Locator) (err error) {
	r := &Reporter{ctx: c.Context, parts: partFinder{shape: sh, value: p}, locate: locate}
	defer func() { r.locate = nil }()
	if sh.Struct != nil {
		for _, f := range slices.Backward(sh.Struct.Flattened) {
			embedded := f.Find(p)
			if embedded != nil && f.Shape.Kind == shape.Pointer {
				embedded = *mem.At[mem.Ptr](embedded)
			}
			// A struct that a function has decoded was not flattened, and has had its hooks.
			if embedded != nil && !c.HasFuncFor(f.Shape, options.Decoding) {
				err = stderrors.Join(err, r.run(c, f.Shape.Bare(), embedded, kinds))
			}
		}
	}
	return stderrors.Join(err, r.run(c, sh, p, kinds))
}

// run calls the method of one type, and then all the functions for it.
func (r *Reporter) run(c *options.Config, sh *shape.Shape, p mem.Ptr, kinds HookKinds) (err error) {
	if sh.Methods.Has(shape.ValidateDecoded) && kinds != FuncsOnly {
		r.receiver = sh
		err = CallValidateDecoded(reflect.NewAt(sh.Type, p).Interface(), r)
		r.receiver = nil
	}
	for _, o := range c.List {
		if o.Type == sh.Type && o.Direction == options.Validating {
			err = stderrors.Join(err, o.Func.(Hook)(r, p))
		}
	}
	return err
}
