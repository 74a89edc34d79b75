package jsonevents

import (
	"math"

	"github.com/gocodable/gocodable/storage"
)

// noKey lets the methods for members write a value alone.
var noKey storage.PreparedKey

// withKey returns the buffer, with all that comes before a value.
func (w *Writer) withKey(k *storage.PreparedKey) []byte {
	if !w.Indents() && HasRoomFor(w.Buf, k) {
		return AppendShortKey(w.Buf, k)
	}
	return w.AppendKey(w.Buf, k, w.Depth)
}

// PrepareKey implements storage.MemberWriter. It declines a key that EscapeHTML would change.
func (*Writer) PrepareKey(name string, _ bool) []byte {
	text, _ := new(Writer).AppendString(nil, name)
	if escaped, _ := (&Writer{stops: stopAtHTML}).AppendString(nil, name); len(escaped) != len(text) {
		return nil
	}
	text[len(text)-1] = ':'
	return text
}

// PreparedKey implements storage.MemberWriter.
func (w *Writer) PreparedKey(k *storage.PreparedKey) { w.Buf = w.withKey(k) }

// ArrayMember implements storage.MemberWriter.
func (w *Writer) ArrayMember(k *storage.PreparedKey) {
	w.Buf = append(w.withKey(k), '[')
	w.Depth++
}

// ObjectMember implements storage.MemberWriter.
func (w *Writer) ObjectMember(k *storage.PreparedKey) {
	w.Buf = append(w.withKey(k), '{')
	w.Depth++
}

// NullMember implements storage.MemberWriter.
func (w *Writer) NullMember(k *storage.PreparedKey) { w.Buf = Null.Append(w.withKey(k)) }

// BoolMember implements storage.MemberWriter.
func (w *Writer) BoolMember(k *storage.PreparedKey, v bool) { w.Buf = Bool(v).Append(w.withKey(k)) }

// IntMember implements storage.MemberWriter.
func (w *Writer) IntMember(k *storage.PreparedKey, v int64) { w.Buf = AppendInt(w.withKey(k), v) }

// FloatMember implements storage.MemberWriter.
func (w *Writer) FloatMember(k *storage.PreparedKey, v float64) error {
	switch {
	case math.Abs(v) <= math.MaxFloat64:
		w.Buf = AppendFloat(w.withKey(k), v)
	case !w.IsJSON5:
		return storage.Unsupported("JSON has no NaN or infinity")
	case v > 0:
		w.Buf = append(w.withKey(k), "Infinity,"...)
	case v < 0:
		w.Buf = append(w.withKey(k), "-Infinity,"...)
	default:
		w.Buf = append(w.withKey(k), "NaN,"...)
	}
	return nil
}

// StringMember implements storage.MemberWriter.
func (w *Writer) StringMember(k *storage.PreparedKey, s string) error {
	var isValid bool
	if w.Buf, isValid = w.AppendString(w.withKey(k), s); !isValid {
		return storage.ErrInvalidUTF8
	}
	return nil
}
