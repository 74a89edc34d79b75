package msgpackcodec

import (
	"encoding/binary"
	"math"
	"strconv"
	"time"

	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

type writer struct{ packed.Output }

var _ storage.MemberWriter = (*writer)(nil)

// value takes the output with one more value appended.
func (w *writer) value(data []byte) error {
	w.Count()
	return w.key(data)
}

// key takes the output with one more key appended.
func (w *writer) key(data []byte) error {
	// The library would cut a length down to the 32 bits of a header.
	if uint64(len(data)-len(w.Data)) > math.MaxUint32 {
		return tooLarge()
	}
	w.Data = data
	return nil
}

func tooLarge() error { return storage.Unsupported("MessagePack holds no value of 4 GiB") }

// appendInt prefers the unsigned forms, which are shorter.
func appendInt(dst []byte, v int64) []byte {
	if v < 0 {
		return msgp.AppendInt64(dst, v)
	}
	return msgp.AppendUint64(dst, uint64(v))
}

// single writes a value that takes one byte.
func (w *writer) single(first byte) error {
	w.Count()
	w.Data = append(w.Data, first)
	return nil
}

func (w *writer) Null() error { return w.single(nilByte) }

func (w *writer) Bool(v bool) error {
	if v {
		return w.single(trueByte)
	}
	return w.single(falseByte)
}

func (w *writer) Int(v int64) error {
	w.Count()
	w.Data = appendInt(w.Data, v)
	return nil
}

func (w *writer) String(v string) error {
	w.Count()
	return w.Key(v)
}

func (w *writer) Uint(v uint64) error         { return w.value(msgp.AppendUint64(w.Data, v)) }
func (w *writer) Number(literal string) error { return packed.Number(w, literal, "MessagePack") }
func (w *writer) Bytes(v []byte) error        { return w.value(msgp.AppendBytes(w.Data, v)) }

func (w *writer) Float(v float64, bits int) error {
	if bits == 32 {
		return w.value(msgp.AppendFloat32(w.Data, float32(v)))
	}
	return w.value(msgp.AppendFloat64(w.Data, v))
}

func (w *writer) Time(v time.Time) error {
	if !isOrdinary(v) {
		return &codable.EncodingError{Err: codable.ErrRange, Detail: tooFar}
	}
	return w.value(msgp.AppendTimeExt(w.Data, v)) // AppendTime writes a private extension
}

func (w *writer) Box(b storage.Box) (written bool, err error) {
	if value, ok := b.(rawValue); ok {
		return true, w.Raw(value.Data)
	}
	ext, ok := b.(Extension)
	if !ok {
		return false, nil
	}
	if ext.Type == timestampType {
		return true, storage.Unsupported("extension -1 is the timestamp: write a time.Time")
	}
	data, err := msgp.AppendExtension(w.Data, &msgp.RawExtension{Type: ext.Type, Data: ext.Data})
	if err != nil {
		return true, err
	}
	return true, w.value(data)
}

// Key writes the head itself, since the library has no function for that alone.
func (w *writer) Key(name string) error {
	switch size := uint64(len(name)); {
	case size < fixstrLimit:
		w.Data = append(w.Data, fixstr|byte(size))
	case size <= math.MaxUint8:
		w.Data = append(w.Data, str8, byte(size))
	case size <= math.MaxUint16:
		w.Data = binary.BigEndian.AppendUint16(append(w.Data, str16), uint16(size))
	case size <= math.MaxUint32:
		w.Data = binary.BigEndian.AppendUint32(append(w.Data, str32), uint32(size))
	default:
		return tooLarge()
	}
	return w.Text(name)
}

func (w *writer) IntKey(decimal string) error {
	if v, err := strconv.ParseInt(decimal, 10, 64); err == nil {
		return w.key(appendInt(w.Data, v))
	}
	if v, err := strconv.ParseUint(decimal, 10, 64); err == nil {
		return w.key(msgp.AppendUint64(w.Data, v))
	}
	return w.Key(decimal)
}

func (w *writer) EndArray() error  { return w.end(fixarray) }
func (w *writer) EndObject() error { return w.end(fixmap) }

// end ends a container, which has the given first byte when it is empty.
func (w *writer) end(empty byte) error {
	var room [packed.MaxHeadSize]byte
	switch at, length := w.End(); {
	case length < fixContainerLimit:
		w.Data[at] = empty | byte(length)
	case empty == fixmap:
		w.SetHead(at, msgp.AppendMapHeader(room[:0], uint32(length)))
	default:
		w.SetHead(at, msgp.AppendArrayHeader(room[:0], uint32(length)))
	}
	return nil
}

func (*writer) PrepareKey(name string, isInt bool) []byte {
	var w writer
	if isInt {
		_ = w.IntKey(name) // every integer can be a key
	} else {
		_ = w.Key(name) // the name is valid UTF-8
	}
	return w.Data
}

func (w *writer) NullMember(key *storage.PreparedKey) {
	w.PreparedKey(key)
	_ = w.Null() // it cannot fail, and nor can Bool and Int
}

func (w *writer) BoolMember(key *storage.PreparedKey, v bool) {
	w.PreparedKey(key)
	_ = w.Bool(v)
}

func (w *writer) IntMember(key *storage.PreparedKey, v int64) {
	w.PreparedKey(key)
	_ = w.Int(v)
}

func (w *writer) FloatMember(key *storage.PreparedKey, v float64) error {
	w.PreparedKey(key)
	return w.Float(v, 64)
}

func (w *writer) StringMember(key *storage.PreparedKey, v string) error {
	w.PreparedKey(key)
	return w.String(v)
}

// Lacks implements [storage.LimitedWriter].
func (*writer) Lacks() storage.Lacks { return storage.LacksDecimals }
