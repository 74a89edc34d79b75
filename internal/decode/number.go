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

type (
	signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
)

func integerDecoder(kind reflect.Kind) decodeFunc {
	switch kind {
	case reflect.Int:
		return signedDecoder[int](math.MaxInt)
	case reflect.Int8:
		return signedDecoder[int8](math.MaxInt8)
	case reflect.Int16:
		return signedDecoder[int16](math.MaxInt16)
	case reflect.Int32:
		return signedDecoder[int32](math.MaxInt32)
	case reflect.Int64:
		return signedDecoder[int64](math.MaxInt64)
	case reflect.Uint:
		return unsignedDecoder[uint]()
	case reflect.Uint8:
		return unsignedDecoder[uint8]()
	case reflect.Uint16:
		return unsignedDecoder[uint16]()
	case reflect.Uint32:
		return unsignedDecoder[uint32]()
	case reflect.Uint64:
		return unsignedDecoder[uint64]()
	}
	return unsignedDecoder[uintptr]()
}

func signedDecoder[T signed](largest T) decodeFunc {
	name := reflect.TypeFor[T]().Name()
	holds := fmt.Sprintf("%s holds %d to %d", name, -largest-1, largest)
	return func(s *State, n int, p mem.Ptr) {
		v, ok := s.doc.Int(n)
		if !ok || int64(T(v)) != v {
			v, ok = readInteger[T](s, n, name, holds, storage.Scalar.Int)
		}
		if ok {
			*mem.At[T](p) = T(v)
		}
	}
}

func unsignedDecoder[T unsigned]() decodeFunc {
	name := reflect.TypeFor[T]().Name()
	holds := fmt.Sprintf("%s holds 0 to %d", name, ^T(0))
	return func(s *State, n int, p mem.Ptr) {
		if v, ok := s.doc.Int(n); ok && v >= 0 && int64(T(v)) == v {
			*mem.At[T](p) = T(v)
		} else if v, ok := readInteger[T](s, n, name, holds, storage.Scalar.Uint); ok {
			*mem.At[T](p) = T(v)
		}
	}
}

func readInteger[T signed | unsigned, Wide int64 | uint64](
	s *State, n int, name, holds string, exact func(storage.Scalar) (Wide, bool),
) (Wide, bool) {
	if v, ok := s.doc.PlainTextInt(n); ok && v >= 0 && int64(T(v)) == v {
		return Wide(v), true
	}
	number, ok := s.scalar(n, storage.KindNumber, name)
	if !ok || !s.mayBeInteger(n) {
		return 0, false
	}
	v, ok := exact(number)
	if ok && Wide(T(v)) == v {
		return v, true
	}
	if !number.IsWhole() {
		holds = name + " holds only whole numbers"
	}
	s.corrupt(n, errors.ErrRange, holds)
	return 0, false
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
