// Package jsonevents converts between JSON text and the calls of a
// storage.Writer. The JSON backend writes through it, and the engine uses it to
// serve UnmarshalJSON and MarshalJSON in every format.
package jsonevents

import (
	"encoding/base64"
	"math"
	"strconv"
	"time"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/storage"
)

// A Writer is a storage.Writer of compact JSON. It puts a comma after every
// value and takes the last one back at a bracket, which needs no state.
type Writer struct {
	buf []byte
}

// Reset makes w append to dst.
func (w *Writer) Reset(dst []byte) { w.buf = dst }

// Text returns the output once a whole value has been written.
func (w *Writer) Text() []byte { return w.buf[:len(w.buf)-1] }

// Null implements storage.Writer.
func (w *Writer) Null() error {
	w.buf = append(w.buf, "null,"...)
	return nil
}

// Bool implements storage.Writer.
func (w *Writer) Bool(v bool) error {
	if v {
		w.buf = append(w.buf, "true,"...)
	} else {
		w.buf = append(w.buf, "false,"...)
	}
	return nil
}

// Int implements storage.Writer.
func (w *Writer) Int(v int64) error {
	w.IntMember(&noKey, v)
	return nil
}

// Uint implements storage.Writer.
func (w *Writer) Uint(v uint64) error {
	if v <= math.MaxInt64 {
		return w.Int(int64(v))
	}
	w.buf = append(strconv.AppendUint(w.buf, v, 10), ',')
	return nil
}

// Float implements storage.Writer.
func (w *Writer) Float(v float64, bits int) error {
	if bits == 64 {
		return w.FloatMember(&noKey, v)
	}
	return w.anyFloat(v, bits)
}

func (w *Writer) anyFloat(v float64, bits int) error {
	if !(math.Abs(v) <= math.MaxFloat64) {
		return storage.Unsupported("JSON has no NaN or infinity")
	}
	w.buf = append(jsontext.AppendFloat(w.buf, v, bits), ',')
	return nil
}

// Number implements storage.Writer.
func (w *Writer) Number(literal string) error {
	w.buf = append(append(w.buf, literal...), ',')
	return nil
}

// String implements storage.Writer.
func (w *Writer) String(v string) error { return w.StringMember(&noKey, v) }

// Key implements storage.Writer.
func (w *Writer) Key(name string) error {
	err := w.String(name)
	if err == nil {
		w.buf[len(w.buf)-1] = ':'
	}
	return err
}

// IntKey implements storage.Writer.
func (w *Writer) IntKey(decimal string) error { return w.Key(decimal) }

// Bytes implements storage.Writer.
func (w *Writer) Bytes(v []byte) error {
	w.buf = append(base64.StdEncoding.AppendEncode(append(w.buf, '"'), v), '"', ',')
	return nil
}

// Time implements storage.Writer.
func (w *Writer) Time(v time.Time) error {
	buf, err := formats.AppendRFC3339(append(w.buf, '"'), v)
	w.buf = append(buf, '"', ',')
	return err
}

// BeginArray implements storage.Writer.
func (w *Writer) BeginArray() error {
	w.buf = append(w.buf, '[')
	return nil
}

// BeginObject implements storage.Writer.
func (w *Writer) BeginObject() error {
	w.buf = append(w.buf, '{')
	return nil
}

// EndArray implements storage.Writer.
func (w *Writer) EndArray() error { return w.end(']') }

// EndObject implements storage.Writer.
func (w *Writer) EndObject() error { return w.end('}') }

func (w *Writer) end(bracket byte) error {
	if last := len(w.buf) - 1; w.buf[last] == ',' {
		w.buf = w.buf[:last]
	}
	w.buf = append(w.buf, bracket, ',')
	return nil
}

// Lacks implements [storage.LimitedWriter].
func (*Writer) Lacks() storage.Lacks { return storage.LacksBytes | storage.LacksTimes }
