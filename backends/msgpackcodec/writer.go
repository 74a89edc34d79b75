package msgpackcodec

import (
	"math"
	"time"

	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

type writer struct{ packed.Writer }

var _ storage.MemberWriter = (*writer)(nil)

func newWriter() *writer {
	return &writer{packed.Writer{Families: families, AppendNegative: msgp.AppendInt64}}
}

func (w *writer) Number(literal string) error { return packed.Number(w, literal, "MessagePack") }

func (w *writer) Float(v float64, bits int) error {
	if bits == 32 {
		return w.Value(packed.Float32, uint64(math.Float32bits(float32(v))))
	}
	return w.Value(packed.Float64, math.Float64bits(v))
}

func (w *writer) FloatMember(key *storage.PreparedKey, v float64) error {
	w.PreparedKey(key)
	return w.Float(v, 64)
}

func (w *writer) Time(v time.Time) error {
	if !isOrdinary(v) {
		return &codable.EncodingError{Err: codable.ErrRange, Detail: tooFar}
	}
	w.Count()
	w.Data = msgp.AppendTimeExt(w.Data, v) // AppendTime writes a private extension
	return nil
}

func (w *writer) Box(b storage.Box) (written bool, err error) {
	switch b := b.(type) {
	case packed.Raw:
		return true, w.Raw(b.Data)
	case Extension:
		return true, w.extension(b)
	}
	return false, nil
}

func (w *writer) extension(e Extension) (err error) {
	switch {
	case e.Type == timestampType:
		return storage.Unsupported("extension -1 is the timestamp: write a time.Time")
	case uint64(len(e.Data)) > math.MaxUint32: // the library would cut the length down
		return packed.TooLarge()
	}
	w.Count()
	w.Data, err = msgp.AppendExtension(w.Data, &msgp.RawExtension{Type: e.Type, Data: e.Data})
	return err
}

func (w *writer) IntKey(decimal string) error {
	if w.Integer(decimal) {
		return nil
	}
	return w.Key(decimal)
}
