package codable

import (
	"context"
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/validate"
)

// A Validatable type checks its fields against each other, in ways that the
// constraints in tags cannot. Give the method a pointer receiver.
//
// ValidateDecoded is called once the value has decoded without a fault. It should
// return all the faults that it finds, as errors.Join does. An error that does not
// come from the [Validator] becomes an [ErrDataCorrupted] at the value.
type Validatable interface {
	ValidateDecoded(Validator) error
}

// A Validator makes the faults of a ValidateDecoded method. It serves until that
// method returns.
type Validator interface {
	// Context returns the context that [WithContext] gave to the call.
	Context() context.Context
	// Errorf returns an [ErrDataCorrupted] at a field, with the field's key as the
	// input spelled it, and its line. The field is given by its address, as in &r.End
	// or &r.Items[2].Name, or is nil for the value as a whole. Errorf takes %w.
	Errorf(field any, format string, args ...any) error

	reporter() *check.Reporter
}

type validator check.Reporter

func (v *validator) reporter() *check.Reporter { return (*check.Reporter)(v) }
func (v *validator) Context() context.Context  { return v.reporter().Context() }

func (v *validator) Errorf(field any, format string, args ...any) error {
	return v.reporter().Fault(field, fmt.Errorf(format, args...))
}

// ValidateFunc has f check every T as a ValidateDecoded method would, for a type that
// you do not own. It adds to T's method and to earlier functions for T.
func ValidateFunc[T any](f func(v Validator, value *T) error) Option {
	if f == nil {
		return badOption(errors.New("ValidateFunc needs a function, not nil"))
	}
	hook := func(r *check.Reporter, p mem.Ptr) error { return f((*validator)(r), (*T)(p)) }
	return funcOption[T](model.ForValidating, check.Hook(hook))
}

// Validate runs the checks of decoding on a value that was built in Go: the
// constraints and enums in its tags, and its ValidateDecoded methods. The faults come
// as an [ErrorList], with the paths that encoding would give and without positions.
//
// A Go value cannot lack a key, so an optional field that holds its zero value counts
// as absent, and is not checked. A field with a default is always written, and so is checked.
func Validate(v any, opts ...Option) error {
	// Without JSON's tag as the format's own, a field that only JSON leaves out still has its constraints.
	c := withoutBackend("", opts).config()
	if c.Rules.Validator != nil {
		model.Apply(c, option(func(c *model.Config) { c.Rules.KeepingTag = "validate binding" }))
	}
	return validate.Value(c, v)
}
