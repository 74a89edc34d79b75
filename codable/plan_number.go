package codable

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// The number types of any size. Those that encoding/json writes as strings are
// read from strings too.

// spelled returns n as a number, also if that stands in a string. Any other
// string is returned as it is.
func (s *decoding) spelled(n int) (v storage.Scalar, ok bool) {
	outer := s.leniency
	s.leniency = max(outer, quoting)
	v, ok = s.unbox(n, KindNumber)
	s.leniency = outer
	return v, ok
}

func decodeNumber(s *decoding, n int, p mem.Ptr) {
	switch v, ok := s.spelled(n); {
	case !ok:
	case v.Kind() != KindNumber:
		s.mismatch(n, "number")
	case !v.IsFinite():
		s.corrupt(n, ErrRange, "json.Number holds no NaN or infinity")
	default:
		*mem.At[string](p) = v.Literal()
	}
}

func encodeNumber(e *encoding, p mem.Ptr) error {
	literal := cmp.Or(*mem.At[string](p), "0")
	if _, ok := storage.NumberScalar(literal); !ok {
		return &EncodingError{Err: ErrInvalidValue, Detail: "a json.Number is not a number"}
	}
	return e.w.Number(literal)
}

func (s *decoding) exactly(n int, number storage.Scalar) (r *big.Rat, ok bool) {
	r, err := number.Rat(s.MaxDigits)
	return r, s.converted(n, err, "expected a finite number")
}

func decodeBigInt(s *decoding, n int, p mem.Ptr) {
	v, ok := s.scalar(n, KindNumber, "big.Int")
	if !ok {
		return
	}
	if !v.IsWhole() {
		s.corrupt(n, ErrRange, "big.Int holds only whole numbers")
	} else if r, ok := s.exactly(n, v); ok {
		*mem.At[big.Int](p) = *r.Num() // not Set: a copy of the old value may share its digits
	}
}

func encodeBigInt(e *encoding, p mem.Ptr) error { return e.w.Number(mem.At[big.Int](p).String()) }

func decodeBigFloat(s *decoding, n int, p mem.Ptr) {
	dst := mem.At[big.Float](p)
	f := new(big.Float).SetPrec(dst.Prec()).SetMode(dst.Mode())
	v, ok := s.spelled(n)
	switch text := string(v.Text()); {
	case !ok:
		return
	case v.Kind() == KindString && (text == "+Inf" || text == "-Inf"):
		f.SetInf(text == "-Inf")
	case v.Kind() != KindNumber:
		s.mismatch(n, "big.Float")
		return
	case strings.HasSuffix(v.Literal(), "Inf"):
		f.SetInf(v.Literal() == "-Inf")
	default:
		r, ok := s.exactly(n, v)
		if !ok {
			return
		}
		if f.SetRat(r); r.Sign() == 0 && v.Literal()[0] == '-' {
			f.Neg(f)
		}
	}
	*dst = *f
}

func encodeBigFloat(e *encoding, p mem.Ptr) error {
	f := mem.At[big.Float](p)
	switch {
	case e.likeEncodingJSON:
		return e.w.String(f.Text('g', -1))
	case f.IsInf():
		return e.float(math.Inf(f.Sign()), 64, nil)
	}
	return e.w.Number(f.Text('g', -1))
}

func decodeBigRat(s *decoding, n int, p mem.Ptr) {
	top, ok := s.spelled(n)
	if !ok {
		return
	}
	bottom := storage.IntScalar(1)
	if top.Kind() == KindString {
		above, below, _ := strings.Cut(string(top.Text()), "/")
		top, ok = storage.NumberScalar(above)
		if bottom, _ = storage.Untyped(below).Unbox(KindNumber); !ok || bottom.Kind() != KindNumber || bottom.Equal(storage.IntScalar(0)) {
			s.corrupt(n, ErrInvalidValue, "expected a number, or a fraction such as 1/3")
			return
		}
	} else if top.Kind() != KindNumber {
		s.mismatch(n, "big.Rat")
		return
	}
	if numerator, ok := s.exactly(n, top); ok {
		if denominator, ok := s.exactly(n, bottom); ok {
			*mem.At[big.Rat](p) = *numerator.Quo(numerator, denominator)
		}
	}
}

func encodeBigRat(e *encoding, p mem.Ptr) error {
	r := mem.At[big.Rat](p)
	if places, exact := r.FloatPrec(); exact && !e.likeEncodingJSON {
		return e.w.Number(r.FloatString(places))
	}
	return e.w.String(r.RatString())
}
