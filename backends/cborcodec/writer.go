package cborcodec

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/storage"
)

var preferred, _ = cbor.PreferredUnsortedEncOptions().EncMode() // the options are valid

type writer struct{ packed.Output }

// value starts a value.
func (w *writer) value(m major, arg uint64) error {
	w.Count()
	w.Data = appendHead(w.Data, m, arg)
	return nil
}

// marshal has the library append a float or a big integer in its shortest form.
func (w *writer) marshal(v any) error {
	data, err := preferred.Marshal(v)
	w.Data = append(w.Data, data...)
	return err
}

func appendString[T string | []byte](dst []byte, m major, content T) []byte {
	return append(appendHead(dst, m, uint64(len(content))), content...)
}

func appendInt(dst []byte, v int64) []byte {
	if v < 0 {
		return appendHead(dst, majorNegative, uint64(^v))
	}
	return appendHead(dst, majorUnsigned, uint64(v))
}

func (w *writer) Null() error { return w.value(majorSimple, infoNull) }

func (w *writer) Bool(v bool) error {
	if v {
		return w.value(majorSimple, infoTrue)
	}
	return w.value(majorSimple, infoFalse)
}

func (w *writer) Int(v int64) error {
	w.Count()
	w.Data = appendInt(w.Data, v)
	return nil
}

func (w *writer) Uint(v uint64) error { return w.value(majorUnsigned, v) }

func (w *writer) Float(v float64, _ int) error {
	w.Count()
	if math.IsNaN(v) || float64(float32(v)) == v {
		return w.marshal(v)
	}
	w.Data = binary.BigEndian.AppendUint64(append(w.Data, byte(majorSimple)|info64Bits), math.Float64bits(v))
	return nil
}

func (w *writer) Number(literal string) error {
	if written, err := packed.Narrow(w, literal); written {
		return err
	}
	w.Count()
	if !strings.ContainsAny(literal, ".eE") {
		return w.integer(literal)
	}
	mantissa, power, _ := strings.Cut(strings.ToLower(literal), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.ParseInt(cmp.Or(power, "0"), 10, 63) // with room for the fraction
	if err != nil {
		return storage.Unsupported("the exponent is too large for CBOR")
	}
	w.Data = appendHead(appendHead(w.Data, majorTag, tagDecimalFraction), majorArray, 2)
	w.Data = appendInt(w.Data, exponent-int64(len(fraction)))
	return w.integer(whole + fraction)
}

// integer appends an integer of any size.
func (w *writer) integer(decimal string) error {
	if v, err := strconv.ParseInt(decimal, 10, 64); err == nil {
		w.Data = appendInt(w.Data, v)
		return nil
	}
	v, _ := new(big.Int).SetString(decimal, 10)
	return w.marshal(v)
}

func (w *writer) String(v string) error {
	w.Count()
	return w.Key(v)
}

func (w *writer) Bytes(v []byte) error {
	w.Count()
	w.Data = appendString(w.Data, majorBytes, v)
	return nil
}

// Time does without the library, which writes the zero time as null.
func (w *writer) Time(v time.Time) error {
	text, err := formats.AppendRFC3339(nil, v)
	w.Count()
	w.Data = appendString(appendHead(w.Data, majorTag, tagTimeText), majorText, text)
	return err
}

func (w *writer) Box(b storage.Box) (written bool, err error) {
	v, ok := b.(Simple)
	if !ok {
		return false, nil
	}
	if v >= infoFalse && v < firstLongSimple {
		return true, storage.Unsupported("the simple values from 20 to 31 are assigned or reserved")
	}
	return true, w.value(majorSimple, uint64(v))
}

func (w *writer) Key(name string) error {
	w.Data = appendString(w.Data, majorText, name)
	return nil
}

func (w *writer) IntKey(decimal string) error { return w.integer(decimal) }

func (w *writer) EndArray() error  { return w.end(majorArray) }
func (w *writer) EndObject() error { return w.end(majorMap) }

func (w *writer) end(m major) error {
	w.End(func(dst []byte, length int) []byte { return appendHead(dst, m, uint64(length)) })
	return nil
}
