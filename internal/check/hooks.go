package check

import (
	"context"
	stderrors "errors"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A Hook is a function of the user's that checks the value at p.
type Hook func(r *Reporter, p mem.Ptr) error

// A Reporter makes the faults of one value's hooks. Package codable presents it as a Validator.
type Reporter struct {
	ctx   context.Context
	parts partFinder
	// receiver is the type whose method is at work, or nil.
	receiver *model.Type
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
		return model.ErrExpired
	}
	pointer := reflect.ValueOf(field)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return r.locate(nil, cause)
	}
	steps, found := r.parts.stepsTo(address{pointer.Type().Elem(), pointer.UnsafePointer()})
	if !found && r.receiver != nil && r.receiver.ValidatesACopy() {
		steps = stepToEqualField(r.parts.root, r.parts.value, pointer.Elem())
	}
	return r.locate(steps, cause)
}

// A caller is a model.Caller that also calls ValidateDecoded, with a view of r as the Validator.
type caller interface {
	ValidateDecoded(v any, r *Reporter) error
}

// RunHooks calls the hooks of the value at p, and joins their errors.
func RunHooks(call *model.Call, t *model.Type, p mem.Ptr, locate Locator) (err error) {
	r := &Reporter{ctx: call.Context, parts: partFinder{root: t, value: p}, locate: locate}
	defer func() { r.locate = nil }()
	for _, hook := range t.Hooks() {
		switch receiver := receiverOf(hook, p); {
		case receiver == nil:
		case hook.IsMethod:
			r.receiver = hook.Type
			err = stderrors.Join(err, t.Set.Caller.(caller).ValidateDecoded(reflect.NewAt(hook.Type.GoType, receiver).Interface(), r))
			r.receiver = nil
		default:
			err = stderrors.Join(err, call.Func(hook.Func).(Hook)(r, receiver))
		}
	}
	return err
}

// receiverOf returns the part of the value at p that a hook checks, or nil if that lies behind a nil pointer.
func receiverOf(hook model.Hook, p mem.Ptr) mem.Ptr {
	if hook.Embedded == nil {
		return p
	}
	embedded := hook.Embedded.Find(p)
	if embedded != nil && hook.Embedded.Type.Kind == model.Pointer {
		return *mem.At[mem.Ptr](embedded)
	}
	return embedded
}
