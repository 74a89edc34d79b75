package encode

import (
	"context"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// An Output is the place of one value that the user's code is to write. The Encoder
// and the three containers of package codable are views of it. When the code that
// got it returns, the Output is zeroed.
type Output struct{ *output } // a handle of a mem.Stack

type output struct {
	e *State
	// owner is the type whose code has it, for messages.
	owner *plan
	// isOfMethod means that it was given to the owner's EncodeTo, and not to a callback.
	isOfMethod bool
	// depth is the length of its path, and height its place in the stack of Outputs.
	depth, height int

	form   form
	object object
	length int // of an array
	known  knownKeys

	// fields is set by KeyedBy, with the one of its OwnFields that the method is expected to write next.
	fields    structValue
	nextField int
}

// A form is what an Output has been made.
type form uint8

const (
	undecided form = iota
	singleValue
	objectForm
	arrayForm
)

func (f form) String() string {
	return [...]string{singleValue: "a single value", objectForm: "an object", arrayForm: "an array"}[f]
}

// callUser has the user's code write one value.
func (e *State) callUser(owner *plan, write func(*Output) error) error {
	out, err := e.beginCall(owner)
	if err != nil {
		return err
	}
	return out.endCall(write(out))
}

// beginCall and endCall are callUser without the two further calls, which show in a method's time.
func (e *State) beginCall(owner *plan) (*Output, error) {
	if e.isInCycle() {
		return nil, cycleError(owner.GoType)
	}
	e.indirections++
	out := mem.At[Output](mem.Of(e.outputs.Push()))
	out.e, out.owner, out.depth, out.height = e, owner, len(e.path), e.outputs.Depth()
	return out, nil
}

// endCall takes what the user's code returned.
func (o *Output) endCall(returned error) error {
	e, err := o.e, o.close(returned)
	e.outputs.PopTo(o.height - 1)
	e.indirections--
	return err
}

// close writes the closing bracket.
func (o *Output) close(returned error) error {
	switch e := o.e; {
	case e.err != nil:
		return e.err
	case returned != nil:
		return o.Fail(returned, "")
	case e.outputs.Depth() != o.height:
		return o.misuse("it went on after a panic")
	case o.form == objectForm:
		if o.known.list == nil {
			o.learnKeys()
		}
		return e.endObject(o.object)
	case o.form == arrayForm:
		return e.endArray()
	case o.form == undecided:
		return o.misuse("it wrote nothing")
	}
	return nil
}

// Fail ends the encoding with an error at this value.
func (o *Output) Fail(cause error, detail string) error {
	if o.e == nil {
		return model.ErrExpired
	}
	if o.e.err == nil {
		o.e.err = &errors.EncodingError{Path: o.Path(), Err: cause, Detail: detail}
	}
	return o.e.err
}

func (o *Output) misuse(format string, args ...any) error {
	return o.Fail(fmt.Errorf("codable: the encoding of %v is at fault", o.owner.GoType), fmt.Sprintf(format, args...))
}

// Path returns the path to the value.
func (o *Output) Path() errors.Path {
	if o.e == nil {
		return nil
	}
	return o.e.pathTo(o.depth)
}

// Context returns the context of the call.
func (o *Output) Context() context.Context {
	if o.e == nil {
		return context.Background()
	}
	return o.e.Context
}

// isReady is the test of ready, small enough to be inlined.
func (o *Output) isReady() bool {
	return o.e != nil && o.e.outputs.Depth() == o.height && o.e.err == nil
}

// ready fails unless this Output is the one that may be written now.
func (o *Output) ready() error {
	switch {
	case o.e == nil:
		return model.ErrExpired
	case o.e.outputs.Depth() != o.height:
		return o.misuse("it used a container while one inside it was open")
	}
	return o.e.err
}

// begin gives the Output its form. An object or array may be asked for again.
func (o *Output) begin(f form) (err error) {
	switch {
	case !o.isReady():
		return o.ready()
	case o.form == f && f != singleValue:
		return nil
	case o.form != undecided:
		return o.misuse("it began %v after %v", f, o.form)
	case f == objectForm:
		o.object, err = o.e.beginObject()
		o.object.checksKeys = true
	case f == arrayForm:
		err = o.e.beginArray()
	}
	o.form = f
	return o.e.abort(err)
}

// OpenKeyed makes the value an object.
func (o *Output) OpenKeyed() error {
	isNew := o.form == undecided
	err := o.begin(objectForm)
	if err == nil && isNew && o.isOfMethod {
		o.expectKeys(o.owner.usualKeys.set.Load(), nil)
	}
	return err
}

// OpenUnkeyed makes the value an array.
func (o *Output) OpenUnkeyed() error { return o.begin(arrayForm) }

// Encode writes v as the whole value.
func (o *Output) Encode(v any) error {
	if err := o.begin(singleValue); err != nil {
		return err
	}
	return o.e.abort(o.e.argument(v))
}

// EncodeFields writes v as if its type had no methods. The fields of a struct go
// into an object that can take further members.
func (o *Output) EncodeFields(v any) error {
	if err := o.ready(); err != nil {
		return err
	}
	e := o.e
	pl, p := e.addressOf(v)
	// A function for the pointer type has kept addressOf from following the pointer.
	if pl.Kind == model.Pointer && !mem.IsNil(p) && pl.GoType == reflect.TypeOf(v) {
		pl, p = pl.elem, *mem.At[mem.Ptr](p)
	}
	if pl.Kind != model.Object || pl.Struct() == nil {
		if err := o.begin(singleValue); err != nil {
			return err
		}
		return e.abort(pl.byStructure(e, p))
	}
	if err := o.begin(objectForm); err != nil {
		return err
	}
	o.logKnownKeys()
	return e.abort(e.merge(func() error { return pl.byStructure(e, p) }))
}

// Len returns the number of elements so far.
func (o *Output) Len() int { return o.length }

// EncodeElement writes the next element of an array.
func (o *Output) EncodeElement(v any) error {
	if err := o.nextElement(); err != nil {
		return err
	}
	return o.e.abort(o.e.argument(v))
}

// NestedElement has write write the next element of an array.
func (o *Output) NestedElement(write func(*Output) error) error {
	if err := o.nextElement(); err != nil {
		return err
	}
	return o.e.abort(o.nested(write))
}

func (o *Output) nextElement() error {
	if err := o.ready(); err != nil {
		return err
	}
	o.e.path[o.depth].Index = o.length
	o.length++
	return nil
}

func (o *Output) nested(write func(*Output) error) error {
	if write == nil {
		return o.misuse("it gave a nil function")
	}
	return o.e.callUser(o.owner, write)
}
