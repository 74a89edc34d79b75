package packed

import (
	"math"
	"strconv"

	"github.com/gocodable/gocodable/storage"
)

// A Writer has those methods of a storage.MemberWriter in which CBOR and MessagePack differ only by
// their first bytes. The format adds the ones for floats, big numbers, times and Boxes.
type Writer struct {
	Output
	Families Families
	// AppendNegative appends an integer below zero.
	AppendNegative func(dst []byte, v int64) []byte
}

// Head appends a head. It does not count as a value.
func (w *Writer) Head(t Type, argument uint64) { w.Data = w.Families[t].Append(w.Data, argument) }

// contentHead is Head for an item whose argument is the size of its content.
func (w *Writer) contentHead(t Type, size int) error {
	if has64Bits := w.Families[t].Sized[3] != 0; !has64Bits && uint64(size) > math.MaxUint32 {
		return TooLarge()
	}
	w.Head(t, uint64(size))
	return nil
}

// TooLarge returns the error for content whose size does not fit a head.
func TooLarge() error { return storage.Unsupported("the format holds no value of 4 GiB") }

// Value writes a value that is only a head.
func (w *Writer) Value(t Type, argument uint64) error {
	w.Count()
	w.Head(t, argument)
	return nil
}

// single writes a value that takes one byte.
func (w *Writer) single(first byte) error {
	w.Count()
	w.Data = append(w.Data, first)
	return nil
}

// Null implements storage.Writer.
func (w *Writer) Null() error { return w.single(w.Families[Null].Short) }

// Bool implements storage.Writer.
func (w *Writer) Bool(v bool) error {
	if v {
		return w.single(w.Families[Bool].Short + 1)
	}
	return w.single(w.Families[Bool].Short)
}

// Uint implements storage.Writer.
func (w *Writer) Uint(v uint64) error { return w.Value(Unsigned, v) }

// Int implements storage.Writer. A small one is spared a call.
func (w *Writer) Int(v int64) error {
	w.Count()
	switch f := &w.Families[Unsigned]; {
	case uint64(v) < uint64(f.ShortLimit):
		w.Data = append(w.Data, f.Short+byte(v))
	case v < 0:
		w.Data = w.AppendNegative(w.Data, v)
	default:
		w.Data = f.Append(w.Data, uint64(v))
	}
	return nil
}

// Bytes implements storage.Writer.
func (w *Writer) Bytes(v []byte) error {
	if err := w.contentHead(Bytes, len(v)); err != nil {
		return err
	}
	return w.Raw(v)
}

// String implements storage.Writer.
func (w *Writer) String(v string) error {
	w.Count()
	return w.Key(v)
}

// Key implements storage.Writer. The head of most text has one byte, and is spared a call.
func (w *Writer) Key(name string) error {
	if f := &w.Families[Text]; len(name) < int(f.ShortLimit) {
		w.Data = append(w.Data, f.Short+byte(len(name)))
	} else if err := w.contentHead(Text, len(name)); err != nil {
		return err
	}
	return w.Text(name)
}

// Integer appends an integer, if it has up to 64 bits. It does not count as a value.
func (w *Writer) Integer(decimal string) (fits bool) {
	if v, err := strconv.ParseInt(decimal, 10, 64); err == nil && v < 0 {
		w.Data = w.AppendNegative(w.Data, v)
		return true
	}
	v, err := strconv.ParseUint(decimal, 10, 64)
	if err == nil {
		w.Head(Unsigned, v)
	}
	return err == nil
}

// EndArray implements storage.Writer.
func (w *Writer) EndArray() error { return w.end(&w.Families[Array]) }

// EndObject implements storage.Writer.
func (w *Writer) EndObject() error { return w.end(&w.Families[Map]) }

func (w *Writer) end(f *Family) error {
	if at, length := w.End(); length < int(f.ShortLimit) {
		w.Data[at] = f.Short + byte(length)
	} else {
		var room [maxHeadSize]byte
		w.SetHead(at, f.Append(room[:0], uint64(length)))
	}
	return nil
}

// PrepareKey implements storage.MemberWriter.
func (w *Writer) PrepareKey(name string, isInt bool) []byte {
	key := Writer{Families: w.Families, AppendNegative: w.AppendNegative}
	if isInt {
		key.Integer(name) // a longer one is left to IntKey
	} else {
		_ = key.Key(name) // the name is valid UTF-8
	}
	return key.Data
}

// NullMember implements storage.MemberWriter.
func (w *Writer) NullMember(key *storage.PreparedKey) {
	w.PreparedKey(key)
	_ = w.Null() // it cannot fail, and nor can Bool and Int
}

// BoolMember implements storage.MemberWriter.
func (w *Writer) BoolMember(key *storage.PreparedKey, v bool) {
	w.PreparedKey(key)
	_ = w.Bool(v)
}

// IntMember implements storage.MemberWriter.
func (w *Writer) IntMember(key *storage.PreparedKey, v int64) {
	w.PreparedKey(key)
	_ = w.Int(v)
}

// StringMember implements storage.MemberWriter.
func (w *Writer) StringMember(key *storage.PreparedKey, v string) error {
	w.PreparedKey(key)
	return w.String(v)
}

// Lacks implements storage.LimitedWriter.
func (*Writer) Lacks() storage.Lacks { return storage.LacksDecimals }
