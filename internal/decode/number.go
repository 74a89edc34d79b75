package decode

import (
	"fmt"
	"math"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// Each decoder here takes the usual case straight from its node, and leaves the
// others to storage.Scalar.

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 | uintptr
}

var integerDecoders = [...]func() decodeFunc{
	reflect.Int: integerDecoder[int], reflect.Uint: integerDecoder[uint], reflect.Uintptr: integerDecoder[uintptr],
	reflect.Int8: integerDecoder[int8], reflect.Uint8: integerDecoder[uint8],
	reflect.Int16: integerDecoder[int16], reflect.Uint16: integerDecoder[uint16],
	reflect.Int32: integerDecoder[int32], reflect.Uint32: integerDecoder[uint32],
	reflect.Int64: integerDecoder[int64], reflect.Uint64: integerDecoder[uint64],
}

// holds reports whether v is in the range of T.
func holds[T integer, Wide int64 | uint64](v Wide) bool {
	return Wide(T(v)) == v && (T(v) < 0) == (v < 0)
}

func integerDecoder[T integer]() decodeFunc {
	t := reflect.TypeFor[T]()
	name := t.Name()
	return func(s *State, n int, p mem.Ptr) {
		if v, ok := s.doc.Int(n); ok && holds[T](v) {
			*mem.At[T](p) = T(v)
		} else if v, ok := s.doc.PlainTextInt(n); ok && holds[T](v) {
			*mem.At[T](p) = T(v)
		} else if number, ok := s.scalar(n, storage.KindNumber, name); ok && s.mayBeInteger(n) && !storeInteger(number, mem.At[T](p)) {
			s.corrupt(n, errors.ErrRange, name+" holds "+rangeOf(t, number))
		}
	}
}

func storeInteger[T integer](number storage.Scalar, p *T) (fits bool) {
	if v, ok := number.Int(); ok && holds[T](v) {
		*p, fits = T(v), true
	} else if v, ok := number.Uint(); ok && holds[T](v) {
		*p, fits = T(v), true
	}
	return fits
}

// rangeOf says what an integer type holds, for a number that it does not.
func rangeOf(t reflect.Type, number storage.Scalar) string {
	switch largest := uint64(math.MaxUint64) >> (64 - t.Bits()); {
	case !number.IsWhole():
		return "only whole numbers"
	case t.Kind() < reflect.Uint:
		return fmt.Sprintf("-%d to %d", largest/2+1, largest/2)
	default:
		return fmt.Sprintf("0 to %d", largest)
	}
}

func floatDecoder(bits int, format *formats.Float) decodeFunc {
	if bits == 32 {
		return func(s *State, n int, p mem.Ptr) {
			if v, ok := s.doc.Float32(n); ok {
				*mem.At[float32](p) = v
			} else if v, ok := s.float(n, 32, format); ok {
				*mem.At[float32](p) = float32(v)
			}
		}
	}
	return func(s *State, n int, p mem.Ptr) {
		v, ok := s.doc.Float(n)
		if !ok {
			v, ok = s.float(n, 64, format)
		}
		if ok {
			*mem.At[float64](p) = v
		}
	}
}

func (r *reader) float(n, bits int, format *formats.Float) (v float64, ok bool) {
	name := "float64"
	if bits == 32 {
		name = "float32"
	}
	number, ok := r.unbox(n, storage.KindNumber)
	if !ok {
		return 0, false
	}
	if number.Kind() == storage.KindNumber {
		if v, ok = number.Float(bits); !ok {
			r.corrupt(n, errors.ErrRange, "too large for "+name)
		}
		return v, ok
	}
	if v, ok = format.FromText(number.Text()); !ok || number.Kind() != storage.KindString {
		r.mismatch(n, name)
		return 0, false
	}
	return v, true
}

// mayBeInteger reports a fault and returns false if the format of number n refuses it as an integer.
func (r *reader) mayBeInteger(n int) bool {
	err := r.doc.CheckInteger(n)
	if err != nil {
		r.boxFault(n, err)
	}
	return err == nil
}
