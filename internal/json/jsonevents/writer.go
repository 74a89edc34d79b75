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

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

// A Writer is a storage.Writer of JSON. It puts a comma after every value and takes the
// last one back at a bracket, so it need not know what is open. The zero Writer writes compact JSON.
type Writer struct {
	// Buf is the output so far, and Depth the number of open arrays and objects. The
	// encoder's loop takes both over while it runs.
	Buf   []byte
	Depth int
	// IsJSON5 allows NaN and the infinities.
	IsJSON5 bool

	stops     uint8  // stopAtHTML or 0
	indent    string // one level
	lineBreak string // a newline, and the indent for some depth
}

// Encode does the work of a backend's method of that name.
func (w *Writer) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) (out []byte, err error) {
	if w.Buf, w.Depth, w.stops = dst, 0, 0; settings.EscapeHTML {
		w.stops = stopAtHTML
	}
	if w.indent != settings.Indent {
		w.indent, w.lineBreak = settings.Indent, ""
	}
	if err = emit(w); err == nil {
		out = w.Text()
	}
	w.Buf = nil
	return out, err
}

// Text returns the output once a whole value has been written.
func (w *Writer) Text() []byte { return w.Buf[:len(w.Buf)-1] }

// Null implements storage.Writer.
func (w *Writer) Null() error {
	w.NullMember(&noKey)
	return nil
}

// Bool implements storage.Writer.
func (w *Writer) Bool(v bool) error {
	w.BoolMember(&noKey, v)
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
	w.Buf = append(strconv.AppendUint(w.withKey(&noKey), v, 10), ',')
	return nil
}

// Float implements storage.Writer.
func (w *Writer) Float(v float64, bits int) error {
	if bits == 64 || math.IsNaN(v) || math.IsInf(v, 0) {
		return w.FloatMember(&noKey, v)
	}
	w.Buf = append(jsontext.AppendFloat(w.withKey(&noKey), v, bits), ',')
	return nil
}

// Number implements storage.Writer.
func (w *Writer) Number(literal string) error {
	w.Buf = append(append(w.withKey(&noKey), literal...), ',')
	return nil
}

// String implements storage.Writer.
func (w *Writer) String(v string) error { return w.StringMember(&noKey, v) }

// Key implements storage.Writer.
func (w *Writer) Key(name string) error {
	err := w.String(name)
	if w.Buf[len(w.Buf)-1] = ':'; w.Indents() {
		w.Buf = append(w.Buf, ' ')
	}
	return err
}

// IntKey implements storage.Writer.
func (w *Writer) IntKey(decimal string) error { return w.Key(decimal) }

// Bytes implements storage.Writer.
func (w *Writer) Bytes(v []byte) error {
	w.Buf = append(base64.StdEncoding.AppendEncode(append(w.withKey(&noKey), '"'), v), '"', ',')
	return nil
}

// Time implements storage.Writer.
func (w *Writer) Time(v time.Time) error {
	buf, err := formats.AppendRFC3339(append(w.withKey(&noKey), '"'), v)
	w.Buf = append(buf, '"', ',')
	return err
}

// BeginArray implements storage.Writer.
func (w *Writer) BeginArray() error {
	w.ArrayMember(&noKey)
	return nil
}

// BeginObject implements storage.Writer.
func (w *Writer) BeginObject() error {
	w.ObjectMember(&noKey)
	return nil
}

// EndArray implements storage.Writer.
func (w *Writer) EndArray() error { return w.end(']') }

// EndObject implements storage.Writer.
func (w *Writer) EndObject() error { return w.end('}') }

func (w *Writer) end(bracket byte) error {
	w.Depth--
	if w.Buf = AppendEnd(w.Buf, bracket); w.Indents() {
		w.Buf = w.IndentEnd(w.Buf, w.Depth)
	}
	return nil
}

// Lacks implements [storage.LimitedWriter].
func (*Writer) Lacks() storage.Lacks { return storage.LacksBytes | storage.LacksTimes }
