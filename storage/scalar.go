package storage

import (
	"math"
	"time"

	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// A Scalar is a null, bool, number, string, bytes or time. Each of its
// accessors is for one kind. A number is kept exactly as it was given, and is
// converted once, straight to the type that is asked for.
type Scalar struct {
	node Node
	text []byte
	time any
}

// BoolScalar returns a bool.
func BoolScalar(v bool) Scalar { return Scalar{node: BoolNode(0, v)} }

// IntScalar returns an integer.
func IntScalar(v int64) Scalar { return Scalar{node: IntNode(0, v)} }

// FloatScalar returns a float that came from one of 32 or 64 bits. It may be
// NaN or infinite.
func FloatScalar(v float64, bits int) Scalar {
	return Scalar{node: newNode(formFloat, uint8(bits), 0, math.Float64bits(v))}
}

// NumberScalar returns the number that literal spells, if that is in JSON's
// syntax.
func NumberScalar(literal string) (s Scalar, ok bool) {
	text := []byte(literal)
	return Scalar{node: newNode(formLiteral, 0, 0, 0), text: text}, decimal.Valid(text)
}

// StringScalar returns a string.
func StringScalar(v string) Scalar {
	return Scalar{node: newNode(formString, 0, 0, 0), text: []byte(v)}
}

// BytesScalar returns bytes. It does not copy them.
func BytesScalar(v []byte) Scalar { return Scalar{node: newNode(formBytes, 0, 0, 0), text: v} }

// TimeScalar returns a time.
func TimeScalar(v time.Time) Scalar { return Scalar{node: newNode(formTime, 0, 0, 0), time: v} }

// Kind returns the scalar's kind.
func (s Scalar) Kind() Kind { return s.node.kind() }

// Bool returns a bool's value.
func (s Scalar) Bool() bool { return s.node.bits != 0 }

// Text returns the content of a string or of bytes, which is read-only.
func (s Scalar) Text() []byte { return s.text }

// Time returns a time's value.
func (s Scalar) Time() time.Time {
	t, _ := s.time.(time.Time)
	return t
}

// Emit sends the scalar to w.
func (s Scalar) Emit(w Writer) error {
	switch s.node.form() {
	case formNull:
		return w.Null()
	case formBool:
		return w.Bool(s.Bool())
	case formInt:
		return w.Int(int64(s.node.bits))
	case formUint:
		return w.Uint(s.node.bits)
	case formFloat:
		return w.Float(math.Float64frombits(s.node.bits), int(s.node.aux()))
	case formDecimal, formLiteral:
		return w.Number(s.Literal())
	case formString:
		return w.String(string(s.text))
	case formBytes:
		return w.Bytes(s.text)
	case formTime:
		return w.Time(s.Time())
	}
	return Unsupported("a value of kind %v is not a scalar", s.Kind())
}
