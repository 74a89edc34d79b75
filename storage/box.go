package storage

import (
	"encoding"
	"strconv"
)

// A Box is a scalar that its backend unboxes itself, led by the target. It
// must be immutable, since a codable.Value may keep it.
//
// A target of the Box's own Go type receives it as it is, and encoding a value
// of that type hands it to a [BoxWriter].
type Box interface {
	// Kind is what the scalar is to a target that takes anything. It is none
	// of null, array and object.
	Kind() Kind
	// Unbox returns the scalar as the wanted kind if it can be read so, and
	// otherwise as its own kind. An error makes the value corrupt; it should
	// not quote the input.
	Unbox(want Kind) (Scalar, error)
}

// An Opaque is a [Box] that no [Scalar] stands for in full, such as an
// extension of MessagePack. It goes into an `any` as itself. Where no
// [BoxWriter] knows it, it is written as its text if it has MarshalText, and is
// otherwise refused.
type Opaque interface {
	Box
	Opaque()
}

// An AnyBox is a [Box] that has a reading of its own for an `any`, and for a
// format that does not know it. So Unbox can refuse what would be a silent
// mistake in a typed target.
type AnyBox interface {
	Box
	// Any returns a scalar of the Box's Kind.
	Any() Scalar
}

func unboxForAny(b Box) (Scalar, error) {
	if b, ok := b.(AnyBox); ok {
		return b.Any(), nil
	}
	return b.Unbox(b.Kind())
}

// A BoxWriter is a [Writer] that has a form of its own for some Boxes.
type BoxWriter interface {
	// Box writes b, or returns false if it has no form for it.
	Box(b Box) (written bool, err error)
}

// EmitBox sends b to w: as itself if w knows it, and otherwise unboxed.
func EmitBox(b Box, w Writer) error {
	if bw, ok := w.(BoxWriter); ok {
		if written, err := bw.Box(b); written || err != nil {
			return err
		}
	}
	if _, ok := b.(Opaque); ok {
		m, ok := b.(encoding.TextMarshaler)
		if !ok {
			return Unsupported("the format has no form for %T", b)
		}
		text, err := m.MarshalText()
		if err != nil {
			return err
		}
		return w.String(string(text))
	}
	scalar, err := unboxForAny(b)
	if err != nil {
		return err
	}
	return scalar.Emit(w)
}

// Untyped is a [Box] for text that carries no type, as in a query string or on
// a command line. It is a string, except to a target that wants a number (in
// JSON's syntax) or a bool (as strconv.ParseBool reads one).
type Untyped string

// Kind returns KindString.
func (Untyped) Kind() Kind { return KindString }

// Unbox implements [Box].
func (u Untyped) Unbox(want Kind) (Scalar, error) {
	switch want {
	case KindNumber:
		if number, ok := NumberScalar(string(u)); ok {
			return number, nil
		}
	case KindBool:
		if v, err := strconv.ParseBool(string(u)); err == nil {
			return BoolScalar(v), nil
		}
	}
	return StringScalar(string(u)), nil
}
