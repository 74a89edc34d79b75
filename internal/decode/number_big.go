package decode

import (
	stderrors "errors"
	"math/big"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// The number types of any size. Those that encoding/json writes as strings are
// read from strings too.

// numberOrText returns n as a number, also if that stands in a string. Any other
// string is returned as it is.
func (r *reader) numberOrText(n int) (v storage.Scalar, ok bool) {
	r.withLeniency(quoting, func() { v, ok = r.unbox(n, storage.KindNumber) })
	return v, ok
}

func decodeNumber(s *State, n int, p mem.Ptr) {
	switch v, ok := s.numberOrText(n); {
	case !ok:
	case v.Kind() != storage.KindNumber:
		s.mismatch(n, "number")
	case !v.IsFinite():
		s.corrupt(n, errors.ErrRange, "json.Number holds no NaN or infinity")
	default:
		*mem.At[string](p) = v.Literal()
	}
}

// ordinaryDigits is enough to write out any float64 in full.
const ordinaryDigits = 1100

// withDigitLimit runs a conversion that writes a number out in full, and reports
// its ErrRange or ErrLimit.
//
// The work grows with the square of the digits, and a few bytes of input can ask
// for thousands of them: as 1e-9999, or as an alias of a long number. So a call
// converts only as many long numbers as its input would have room to spell out.
func (r *reader) withDigitLimit(n int, number storage.Scalar, outOfRange string, convert func(maxDigits int) error) (ok bool) {
	err := convert(min(r.MaxDigits, ordinaryDigits))
	if stderrors.Is(err, errors.ErrLimit) && r.MaxDigits > ordinaryDigits {
		if !r.affordsLongNumber(number) {
			r.corrupt(n, errors.ErrLimit, "the document has too many very long numbers for its size")
			return false
		}
		err = convert(r.MaxDigits)
	}
	if stderrors.Is(err, errors.ErrLimit) {
		r.tooLong(n)
	} else if err != nil {
		r.corrupt(n, err, outOfRange)
	}
	return err == nil
}

func (r *reader) affordsLongNumber(number storage.Scalar) bool {
	const alwaysAfforded = 16
	source, _ := r.doc.Source(0)
	if source == nil && len(number.Text()) >= ordinaryDigits {
		return true // it is spelled out, and only text formats have aliases of numbers
	}
	r.longNumbers++
	return r.longNumbers <= alwaysAfforded+max(len(source), r.doc.Next(0))/ordinaryDigits
}

func (r *reader) exactly(n int, number storage.Scalar) (exact *big.Rat, ok bool) {
	ok = r.withDigitLimit(n, number, "expected a finite number", func(maxDigits int) (err error) {
		exact, err = number.Rat(maxDigits)
		return err
	})
	return exact, ok && r.spend(n, int64(exact.Num().BitLen()+exact.Denom().BitLen())/8)
}

func decodeBigInt(s *State, n int, p mem.Ptr) {
	if s.BigIntsAsStrings && s.leniency == strict {
		s.withLeniency(quoting, func() { decodeBigInt(s, n, p) })
		return
	}
	v, ok := s.scalar(n, storage.KindNumber, "big.Int")
	if !ok || !s.mayBeInteger(n) {
		return
	}
	if !v.IsWhole() {
		s.corrupt(n, errors.ErrRange, "big.Int holds only whole numbers")
	} else if r, ok := s.exactly(n, v); ok {
		*mem.At[big.Int](p) = *r.Num() // not Set: a copy of the old value may share its digits
	}
}

func decodeBigFloat(s *State, n int, p mem.Ptr) {
	dst := mem.At[big.Float](p)
	f := new(big.Float).SetPrec(dst.Prec()).SetMode(dst.Mode())
	v, ok := s.numberOrText(n)
	switch text := string(v.Text()); {
	case !ok:
		return
	case v.Kind() == storage.KindString && (text == "+Inf" || text == "-Inf"):
		f.SetInf(text == "-Inf")
	case v.Kind() != storage.KindNumber:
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

func decodeBigRat(s *State, n int, p mem.Ptr) {
	top, ok := s.numberOrText(n)
	if !ok {
		return
	}
	bottom := storage.IntScalar(1)
	if top.Kind() == storage.KindString {
		if top, bottom, ok = parseFraction(string(top.Text())); !ok {
			s.corrupt(n, errors.ErrInvalidValue, "expected a number, or a fraction such as 1/3")
			return
		}
	} else if top.Kind() != storage.KindNumber {
		s.mismatch(n, "big.Rat")
		return
	}
	if numerator, ok := s.exactly(n, top); ok {
		if denominator, ok := s.exactly(n, bottom); ok {
			*mem.At[big.Rat](p) = *numerator.Quo(numerator, denominator)
		}
	}
}

func parseFraction(text string) (top, bottom storage.Scalar, ok bool) {
	above, below, _ := strings.Cut(text, "/")
	top, hasTop := storage.NumberScalar(above)
	bottom, hasBottom := storage.NumberScalar(below)
	return top, bottom, hasTop && hasBottom && !bottom.Equal(storage.IntScalar(0))
}
