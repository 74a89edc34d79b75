package msgpackcodec

import (
	"math"
	"strconv"
	"time"

	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

type writer struct{ packed.Output }

// value takes the output with one more value appended.
func (w *writer) value(data []byte) error {
	w.Count()
	return w.key(data)
}

// key takes the output with one more key appended.
func (w *writer) key(data []byte) error {
	// The library would cut a length down to the 32 bits of a header.
	if uint64(len(data)-len(w.Data)) > math.MaxUint32 {
		return storage.Unsupported("MessagePack holds no value of 4 GiB")
	}
	w.Data = data
	return nil
}

// appendInt prefers the unsigned forms, which are shorter.
func appendInt(dst []byte, v int64) []byte {
	if v < 0 {
		return msgp.AppendInt64(dst, v)
	}
	return msgp.AppendUint64(dst, uint64(v))
}

func (w *writer) Null() error                 { return w.value(msgp.AppendNil(w.Data)) }
func (w *writer) Bool(v bool) error           { return w.value(msgp.AppendBool(w.Data, v)) }
func (w *writer) Int(v int64) error           { return w.value(appendInt(w.Data, v)) }
func (w *writer) Uint(v uint64) error         { return w.value(msgp.AppendUint64(w.Data, v)) }
func (w *writer) Number(literal string) error { return packed.Number(w, literal, "MessagePack") }
func (w *writer) String(v string) error       { return w.value(msgp.AppendString(w.Data, v)) }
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

func (w *writer) Key(name string) error { return w.key(msgp.AppendString(w.Data, name)) }

func (w *writer) IntKey(decimal string) error {
	if v, err := strconv.ParseInt(decimal, 10, 64); err == nil {
		return w.key(appendInt(w.Data, v))
	}
	if v, err := strconv.ParseUint(decimal, 10, 64); err == nil {
		return w.key(msgp.AppendUint64(w.Data, v))
	}
	return w.Key(decimal)
}

func (w *writer) EndArray() error  { return w.end(msgp.AppendArrayHeader) }
func (w *writer) EndObject() error { return w.end(msgp.AppendMapHeader) }

func (w *writer) end(appendHeader func([]byte, uint32) []byte) error {
	w.End(func(dst []byte, length int) []byte { return appendHeader(dst, uint32(length)) })
	return nil
}
