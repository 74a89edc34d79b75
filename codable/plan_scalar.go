package codable

import (
	"fmt"
	"math"
	"reflect"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// Each decoder here takes the usual case straight from its node, and leaves
// the others to storage.Scalar.

// A leaf is one of the commonest types, which the loops over fields and
// elements handle themselves as long as nothing is unusual.
type leaf uint8

const (
	noLeaf leaf = iota
	stringLeaf
	int64Leaf
	float64Leaf
	boolLeaf
	nilLeaf // a pointer, interface, slice or map, which is null if its first word is nil
)

func leafOf(pl *plan) leaf {
	switch kind := pl.Kind(); {
	case pl.hasMethods || pl.Type.Type == durationType || pl.Type.Type == numberType:
	case kind == reflect.String:
		return stringLeaf
	case kind == reflect.Int64 || kind == reflect.Int && pl.Size() == 8:
		return int64Leaf
	case kind == reflect.Float64:
		return float64Leaf
	case kind == reflect.Bool:
		return boolLeaf
	case canBeNil(pl.Type.Type):
		return nilLeaf
	}
	return noLeaf
}

// leaves returns a mask that turns every leaf off if a function may replace it.
// A Union does not: it leaves a nil as it is, and is for no other leaf.
func (o *overrides) leaves() leaf {
	if o.hasFuncs {
		return noLeaf
	}
	return ^noLeaf
}

func scalarCoder(kind reflect.Kind) (c coder, ok bool) {
	switch kind {
	case reflect.Bool:
		return coder{decodeBool, encodeBool}, true
	case reflect.String:
		return coder{decodeString, encodeString}, true
	case reflect.Int:
		return signedCoder[int](math.MaxInt), true
	case reflect.Int8:
		return signedCoder[int8](math.MaxInt8), true
	case reflect.Int16:
		return signedCoder[int16](math.MaxInt16), true
	case reflect.Int32:
		return signedCoder[int32](math.MaxInt32), true
	case reflect.Int64:
		return signedCoder[int64](math.MaxInt64), true
	case reflect.Uint:
		return unsignedCoder[uint](), true
	case reflect.Uint8:
		return unsignedCoder[uint8](), true
	case reflect.Uint16:
		return unsignedCoder[uint16](), true
	case reflect.Uint32:
		return unsignedCoder[uint32](), true
	case reflect.Uint64:
		return unsignedCoder[uint64](), true
	case reflect.Uintptr:
		return unsignedCoder[uintptr](), true
	}
	return c, false
}

func decodeBool(s *decoding, n int, p mem.Ptr) {
	if v, ok := s.doc.Bool(n); ok {
		*mem.At[bool](p) = v
	} else if v, ok := s.scalar(n, KindBool, "bool"); ok {
		*mem.At[bool](p) = v.Bool()
	}
}

func encodeBool(e *encoding, p mem.Ptr) error { return e.w.Bool(*mem.At[bool](p)) }

func decodeString(s *decoding, n int, p mem.Ptr) {
	if s.doc.Is(n, KindString) {
		*mem.At[string](p) = s.arena.String(s.doc.Text(n))
	} else if v, ok := s.scalar(n, KindString, "string"); ok {
		*mem.At[string](p) = s.arena.String(v.Text())
	}
}

func encodeString(e *encoding, p mem.Ptr) error { return e.string(*mem.At[string](p)) }

type (
	signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
)

func signedCoder[T signed](largest T) coder {
	name := reflect.TypeFor[T]().Name()
	holds := fmt.Sprintf("%s holds %d to %d", name, -largest-1, largest)
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			v, ok := s.doc.Int(n)
			if !ok || int64(T(v)) != v {
				v, ok = readInteger[T](s, n, name, holds, storage.Scalar.Int)
			}
			if ok {
				*mem.At[T](p) = T(v)
			}
		},
		func(e *encoding, p mem.Ptr) error { return e.w.Int(int64(*mem.At[T](p))) },
	}
}

func unsignedCoder[T unsigned]() coder {
	name := reflect.TypeFor[T]().Name()
	holds := fmt.Sprintf("%s holds 0 to %d", name, ^T(0))
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if v, ok := s.doc.Int(n); ok && v >= 0 && int64(T(v)) == v {
				*mem.At[T](p) = T(v)
			} else if v, ok := readInteger[T](s, n, name, holds, storage.Scalar.Uint); ok {
				*mem.At[T](p) = T(v)
			}
		},
		func(e *encoding, p mem.Ptr) error { return e.w.Uint(uint64(*mem.At[T](p))) },
	}
}

func readInteger[T signed | unsigned, Wide int64 | uint64](
	s *decoding, n int, name, holds string, exact func(storage.Scalar) (Wide, bool),
) (Wide, bool) {
	number, ok := s.scalar(n, KindNumber, name)
	if !ok {
		return 0, false
	}
	v, ok := exact(number)
	if ok && Wide(T(v)) == v {
		return v, true
	}
	if !number.IsWhole() {
		holds = name + " holds only whole numbers"
	}
	s.corrupt(n, ErrRange, holds)
	return 0, false
}

// floatCoder is given the format of the tag, or nil for that of the call.
func floatCoder(bits int, format *formats.Float) coder {
	if bits == 32 {
		return coder{
			func(s *decoding, n int, p mem.Ptr) {
				if v, ok := s.doc.Float32(n); ok {
					*mem.At[float32](p) = v
				} else if v, ok := s.float(n, 32, format); ok {
					*mem.At[float32](p) = float32(v)
				}
			},
			func(e *encoding, p mem.Ptr) error { return e.float(float64(*mem.At[float32](p)), 32, format) },
		}
	}
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			v, ok := s.doc.Float(n)
			if !ok {
				v, ok = s.float(n, 64, format)
			}
			if ok {
				*mem.At[float64](p) = v
			}
		},
		func(e *encoding, p mem.Ptr) error { return e.float(*mem.At[float64](p), 64, format) },
	}
}

func (s *decoding) float(n, bits int, format *formats.Float) (v float64, ok bool) {
	name := "float64"
	if bits == 32 {
		name = "float32"
	}
	number, ok := s.unbox(n, KindNumber)
	if !ok {
		return 0, false
	}
	if number.Kind() == KindNumber {
		if v, ok = number.Float(bits); !ok {
			s.corrupt(n, ErrRange, "too large for "+name)
		}
		return v, ok
	}
	if v, ok = orDefault(format, &s.floatFormat).FromText(number.Text()); !ok || number.Kind() != KindString {
		s.mismatch(n, name)
		return 0, false
	}
	return v, true
}

func (e *encoding) float(v float64, bits int, format *formats.Float) error {
	if v-v != 0 { // only NaN and the infinities
		if text := orDefault(format, &e.floatFormat).Text(v); text != "" {
			return e.string(text)
		}
	}
	return e.w.Float(v, bits)
}

func orDefault[F any](format, ofCall *F) *F {
	if format == nil {
		return ofCall
	}
	return format
}
