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
	packed.Writer
	likeFxamacker bool // see fxamackerForms
}

var _ storage.MemberWriter = (*writer)(nil)

func newWriter() *writer {
	appendNegative := func(dst []byte, v int64) []byte { return families[packed.Inverted].Append(dst, uint64(^v)) }
	return &writer{Writer: packed.Writer{Families: families, AppendNegative: appendNegative}}
}

func (w *writer) Float(v float64, bits int) error {
	w.Count()
	w.float(v, bits)
	return nil
}

// float appends the shortest float that holds v exactly. Under LikeFxamacker a finite one keeps its
// width. The library would allocate for each.
func (w *writer) float(v float64, bits int) {
	const quietNaN = 0x7e00
	single, keepsWidth := float32(v), w.likeFxamacker && !math.IsInf(v, 0)
	if math.IsNaN(v) {
		w.Head(packed.Float16, quietNaN)
	} else if float64(single) != v || keepsWidth && bits != 32 {
		w.Data = binary.BigEndian.AppendUint64(append(w.Data, w.Families[packed.Float64].Sized[3]), math.Float64bits(v))
	} else if half := float16.Fromfloat32(single); half.Float32() == single && !keepsWidth {
		w.Head(packed.Float16, uint64(half.Bits()))
	} else {
		w.Head(packed.Float32, uint64(math.Float32bits(single)))
	}
}

func (w *writer) FloatMember(key *storage.PreparedKey, v float64) error {
	w.PreparedKey(key)
	return w.Float(v, 64)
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
	w.Head(packed.Tag, tagDecimalFraction)
	w.Head(packed.Array, 2)
	w.Integer(strconv.FormatInt(exponent-int64(len(fraction)), 10))
	return w.integer(whole + fraction)
}

// integer appends an integer of any size.
func (w *writer) integer(decimal string) error {
	if w.Integer(decimal) {
		return nil
	}
	v, _ := new(big.Int).SetString(decimal, 10)
	return w.marshal(v)
}

// marshal has the library append a number in its shortest form.
func (w *writer) marshal(v any) error {
	data, err := preferred.Marshal(v)
	w.Data = append(w.Data, data...)
	return err
}

func (w *writer) IntKey(decimal string) error { return w.integer(decimal) }

// Time does without the library, which writes the zero time as null.
func (w *writer) Time(v time.Time) error {
	if w.likeFxamacker {
		return w.unixTime(v)
	}
	var room [len(time.RFC3339Nano)]byte
	text, err := formats.AppendRFC3339(room[:0], v)
	w.Head(packed.Tag, tagTimeText)
	w.Head(packed.Text, uint64(len(text)))
	return cmp.Or(err, w.Raw(text))
}

func (w *writer) Box(b storage.Box) (written bool, err error) {
	switch b := b.(type) {
	case packed.Raw:
		return true, w.Raw(b.Data)
	case Simple:
		if b >= simpleFalse && b < packed.FirstLongSimple {
			return true, storage.Unsupported("the simple values from 20 to 31 are assigned or reserved")
		}
		return true, w.Value(packed.Simple, uint64(b))
	}
	return false, nil
}
