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
	"github.com/x448/float16"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

var preferred, _ = cbor.PreferredUnsortedEncOptions().EncMode() // the options are valid

type writer struct {
	packed.Output
	likeFxamacker bool // see fxamackerForms
}

var _ storage.MemberWriter = (*writer)(nil)

// head appends a head. Most have one byte, and are spared the call of appendHead.
func (w *writer) head(m major, arg uint64) {
	if arg < info8Bits {
		w.Data = append(w.Data, byte(m)|byte(arg))
	} else {
		w.Data = appendHead(w.Data, m, arg)
	}
}

// value starts a value.
func (w *writer) value(m major, arg uint64) error {
	w.Count()
	w.head(m, arg)
	return nil
}

// marshal has the library append a number in its shortest form.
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

// simple writes a simple value that takes one byte.
func (w *writer) simple(info byte) error {
	w.Count()
	w.Data = append(w.Data, byte(majorSimple)|info)
	return nil
}

func (w *writer) Null() error { return w.simple(infoNull) }

func (w *writer) Bool(v bool) error {
	if v {
		return w.simple(infoTrue)
	}
	return w.simple(infoFalse)
}

func (w *writer) Int(v int64) error {
	w.Count()
	w.Data = appendInt(w.Data, v)
	return nil
}

func (w *writer) Uint(v uint64) error { return w.value(majorUnsigned, v) }

func (w *writer) Float(v float64, bits int) error {
	w.Count()
	if w.likeFxamacker {
		w.Data = appendFloatOfWidth(w.Data, v, bits)
	} else {
		w.Data = appendFloat(w.Data, v)
	}
	return nil
}

// appendFloat appends the shortest float that holds v exactly. The library
// would allocate for each.
func appendFloat(dst []byte, v float64) []byte {
	const first, quietNaN = byte(majorSimple), 0x7e00
	if math.IsNaN(v) {
		return binary.BigEndian.AppendUint16(append(dst, first|info16Bits), quietNaN)
	}
	single := float32(v)
	if float64(single) != v {
		return binary.BigEndian.AppendUint64(append(dst, first|info64Bits), math.Float64bits(v))
	}
	if half := float16.Fromfloat32(single); half.Float32() == single {
		return binary.BigEndian.AppendUint16(append(dst, first|info16Bits), half.Bits())
	}
	return binary.BigEndian.AppendUint32(append(dst, first|info32Bits), math.Float32bits(single))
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
	if w.likeFxamacker {
		return w.unixTime(v)
	}
	var room [len(time.RFC3339Nano)]byte
	text, err := formats.AppendRFC3339(room[:0], v)
	w.Count()
	w.Data = appendString(appendHead(w.Data, majorTag, tagTimeText), majorText, text)
	return err
}

func (w *writer) Box(b storage.Box) (written bool, err error) {
	if item, ok := b.(rawItem); ok {
		return true, w.Raw(item.Data)
	}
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
	w.head(majorText, uint64(len(name)))
	return w.Text(name)
}

func (w *writer) IntKey(decimal string) error { return w.integer(decimal) }

func (w *writer) EndArray() error  { return w.end(majorArray) }
func (w *writer) EndObject() error { return w.end(majorMap) }

func (w *writer) end(m major) error {
	if at, length := w.End(); length < info8Bits {
		w.Data[at] = byte(m) | byte(length)
	} else {
		var room [packed.MaxHeadSize]byte
		w.SetHead(at, appendHead(room[:0], m, uint64(length)))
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
	w.Count()
	w.head(majorText, uint64(len(v)))
	return w.Text(v)
}

// Lacks implements [storage.LimitedWriter].
func (*writer) Lacks() storage.Lacks { return storage.LacksDecimals }
