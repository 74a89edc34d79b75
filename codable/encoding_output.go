package codable

import (
	"context"
	"fmt"
	"reflect"
)

// An output is the place of one value that the user's code is to write. The
// Encoder and the three containers are views of it. One that has been popped is
// zero.
type output struct {
	e      *encoding
	typ    reflect.Type // whose code holds it
	depth  int          // of its path
	height int          // in the stack
	shape  shape
	object object
	length int // of an array

	by   matching // set by KeyedBy
	line int32
}

// A shape is what an output has been made.
type shape uint8

const (
	blank shape = iota
	asSingle
	asObject
	asArray
)

func (s shape) String() string {
	return [...]string{asSingle: "a single value", asObject: "an object", asArray: "an array"}[s]
}

// call has the user's code write one value.
func (e *encoding) call(t reflect.Type, write func(*output) error) error {
	defer e.unguard()
	if err := e.guard(t); err != nil {
		return err
	}
	height := e.outputs.Depth()
	out := e.outputs.Push()
	out.e, out.typ, out.depth, out.height = e, t, len(e.path), height+1
	err := out.close(write(out))
	e.outputs.PopTo(height)
	return err
}

func (o *output) close(returned error) error {
	switch e := o.e; {
	case e.err != nil:
		return e.err
	case returned != nil:
		return o.fail(returned, "")
	case e.outputs.Depth() != o.height:
		return o.misuse("it went on after a panic")
	case o.shape == asObject:
		return e.endObject(o.object)
	case o.shape == asArray:
		return e.endArray()
	case o.shape == blank:
		return o.misuse("it wrote nothing")
	}
	return nil
}

// fail ends the encoding with an error at this value.
func (o *output) fail(cause error, detail string) error {
	if o.e == nil {
		return errExpired
	}
	if o.e.err == nil {
		o.e.err = &EncodingError{Path: o.codingPath(), Err: cause, Detail: detail}
	}
	return o.e.err
}

func (o *output) misuse(format string, args ...any) error {
	return o.fail(fmt.Errorf("codable: the encoding of %v is at fault", o.typ), fmt.Sprintf(format, args...))
}

func (o *output) codingPath() Path {
	if o.e == nil {
		return nil
	}
	return o.e.codingPath(o.depth)
}

// ready fails unless it is this output's turn.
func (o *output) ready() error {
	switch {
	case o.e == nil:
		return errExpired
	case o.e.outputs.Depth() != o.height:
		return o.misuse("it used a container while one inside it was open")
	}
	return o.e.err
}

func (o *output) begin(s shape) error {
	err := o.ready()
	switch {
	case err != nil || o.shape == s && s != asSingle:
		return err
	case o.shape != blank:
		return o.misuse("it began %v after %v", s, o.shape)
	case s == asObject:
		o.object, err = o.e.beginObject()
		o.object.checked = true
	case s == asArray:
		err = o.e.beginArray()
	}
	o.shape = s
	return o.e.abort(err)
}

func (o *output) writeSingle(write func(*encoding) error) error {
	if err := o.begin(asSingle); err != nil {
		return err
	}
	return o.e.abort(write(o.e))
}

func (o *output) encodeFields(v any) error {
	if err := o.ready(); err != nil {
		return err
	}
	e := o.e
	pl, p := e.addressOf(v)
	if pl.pointee != nil && !pl.isNil(p) && pl.Type.Type == reflect.TypeOf(v) {
		pl, p = pl.pointee, pl.Value(p).UnsafePointer()
	}
	write := func() error { return pl.derived.encode(e, p) }
	if pl.fields == nil || pl.fields.tuple {
		return o.writeSingle(func(*encoding) error { return write() })
	}
	if err := o.begin(asObject); err != nil {
		return err
	}
	return e.abort(e.merge(write))
}

type encoder output

func (o *encoder) output() *output  { return (*output)(o) }
func (o *encoder) CodingPath() Path { return o.output().codingPath() }

func (o *encoder) Context() context.Context {
	if o.e == nil {
		return context.Background()
	}
	return o.e.Context
}

func (o *encoder) Keyed() (KeyedEncodingContainer, error) {
	if err := o.output().begin(asObject); err != nil {
		return nil, err
	}
	return (*keyedOutput)(o), nil
}

func (o *encoder) Unkeyed() (UnkeyedEncodingContainer, error) {
	if err := o.output().begin(asArray); err != nil {
		return nil, err
	}
	return (*unkeyedOutput)(o), nil
}

func (o *encoder) SingleValue() SingleValueEncodingContainer { return (*singleOutput)(o) }

func (o *encoder) Errorf(format string, args ...any) error {
	return o.output().fail(fmt.Errorf(format, args...), "")
}
