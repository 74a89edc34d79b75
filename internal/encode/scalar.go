package encode

import (
	"cmp"
	"math"
	"math/big"
	"net/url"
	"strings"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
	"github.com/gocodable/gocodable/storage"
)

func encodeBool(e *State, p mem.Ptr) error   { return e.w.Bool(*mem.At[bool](p)) }
func encodeString(e *State, p mem.Ptr) error { return e.string(*mem.At[string](p)) }
func encodeURL(e *State, p mem.Ptr) error    { return e.string(mem.At[url.URL](p).String()) }

func (e *State) string(s string) error {
	if !e.isText(s) {
		return storage.ErrInvalidUTF8
	}
	return e.w.String(s)
}

// isText reports whether s may be handed to the writer. A MemberWriter checks for itself.
func (e *State) isText(s string) bool { return e.members != nil || utf8check.ValidString(s) }

// The encoders of integers, by their size in bytes.
var (
	signedEncoders   = [...]encodeFunc{1: encodeSigned[int8], 2: encodeSigned[int16], 4: encodeSigned[int32], 8: encodeSigned[int64]}
	unsignedEncoders = [...]encodeFunc{1: encodeUnsigned[uint8], 2: encodeUnsigned[uint16], 4: encodeUnsigned[uint32], 8: encodeUnsigned[uint64]}
)

func encodeSigned[T int8 | int16 | int32 | int64](e *State, p mem.Ptr) error {
	return e.w.Int(int64(*mem.At[T](p)))
}

func encodeUnsigned[T uint8 | uint16 | uint32 | uint64](e *State, p mem.Ptr) error {
	return e.w.Uint(uint64(*mem.At[T](p)))
}

func floatEncoder(bits int, format *formats.Float) encodeFunc {
	if bits == 32 {
		return func(e *State, p mem.Ptr) error { return e.float(float64(*mem.At[float32](p)), 32, format) }
	}
	return func(e *State, p mem.Ptr) error { return e.float(*mem.At[float64](p), 64, format) }
}

func (e *State) float(v float64, bits int, format *formats.Float) error {
	if !isFinite(v) {
		if text := format.Text(v); text != "" {
			return e.string(text)
		}
	}
	return e.w.Float(v, bits)
}

// isFinite relies on the difference being NaN for NaN and the infinities.
func isFinite(v float64) bool { return v-v == 0 }

func encodeNumber(e *State, p mem.Ptr) error {
	literal := cmp.Or(*mem.At[string](p), "0")
	if _, ok := storage.NumberScalar(literal); !ok {
		return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "a json.Number is not a number"}
	}
	return e.w.Number(literal)
}

func encodeBigInt(e *State, p mem.Ptr) error {
	digits := mem.At[big.Int](p).String()
	if e.BigIntsAsStrings {
		return e.w.String(digits)
	}
	return e.w.Number(digits)
}

func encodeBigFloat(e *State, p mem.Ptr) error {
	switch f := mem.At[big.Float](p); {
	case e.BigNumbersAsStrings:
		return e.w.String(f.Text('g', -1))
	case f.IsInf():
		return e.float(math.Inf(f.Sign()), 64, &e.FloatFormat)
	default:
		asFloat, accuracy := f.Float64()
		return e.exactNumber(f.Text('g', -1), asFloat, accuracy == big.Exact)
	}
}

// exactNumber writes a number that must not be rounded. A format that would round it
// gets it as a string, which the big types read too.
func (e *State) exactNumber(literal string, asFloat float64, isFloat bool) error {
	switch {
	case e.lacks&storage.LacksDecimals == 0 || !strings.ContainsAny(literal, ".e"):
		return e.w.Number(literal)
	case isFloat:
		return e.w.Float(asFloat, 64)
	}
	return e.w.String(literal)
}

func encodeBigRat(e *State, p mem.Ptr) error {
	r := mem.At[big.Rat](p)
	if places, exact := r.FloatPrec(); exact && !e.BigNumbersAsStrings {
		asFloat, isFloat := r.Float64()
		return e.exactNumber(r.FloatString(places), asFloat, isFloat)
	}
	return e.w.String(r.RatString())
}

func (pl *plan) encodeTime(e *State, p mem.Ptr) error {
	return pl.TimeFormat.Write(e.w, *mem.At[time.Time](p))
}

func (pl *plan) encodeDuration(e *State, p mem.Ptr) error {
	return pl.DurationFormat.Write(e.w, *mem.At[time.Duration](p))
}
