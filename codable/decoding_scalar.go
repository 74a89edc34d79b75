package codable

import (
	"fmt"
	"strconv"

	"github.com/gocodable/gocodable/storage"
)

// A leniency is how far a scalar may be from the kind that is wanted.
type leniency uint8

const (
	strict   leniency = iota
	quoting           // a string may hold a number or a bool
	coercing          // numbers, bools and strings convert into each other
)

// scalar returns n as the wanted kind, or reports why it is not one.
func (s *decoding) scalar(n int, want Kind, expected string) (v storage.Scalar, ok bool) {
	if v, ok = s.unbox(n, want); ok && v.Kind() != want {
		s.mismatch(n, expected)
		return v, false
	}
	return v, ok
}

// text returns the content of n, or reports why it is not a string.
func (s *decoding) text(n int, expected string) (text []byte, ok bool) {
	if s.doc.Is(n, KindString) {
		return s.doc.Text(n), true
	}
	v, ok := s.scalar(n, KindString, expected)
	return v.Text(), ok
}

// unbox returns n as the wanted kind if it may be read so, and otherwise as it is.
func (s *decoding) unbox(n int, want Kind) (v storage.Scalar, ok bool) {
	v, err := s.doc.Scalar(n, want)
	if err != nil {
		s.boxFault(n, err)
		return v, false
	}
	if v.Kind() != want && s.leniency != strict {
		v = convert(v, want, s.leniency)
	}
	if v.Kind() == KindNumber && len(v.Text()) > s.MaxDigits {
		s.tooLong(n)
		return v, false
	}
	return v, true
}

func (s *decoding) tooLong(n int) {
	s.corrupt(n, ErrLimit, fmt.Sprintf("a number is longer than %d digits", s.MaxDigits))
}

// boxFault reports the error of a Box, which may give a cause and a detail in
// the form of a DecodingError.
func (s *decoding) boxFault(n int, err error) {
	if e, ok := err.(*DecodingError); ok && e.Err != nil { //nolint:errorlint // a wrapper's words would be lost
		s.corrupt(n, e.Err, e.Detail)
	} else {
		s.corrupt(n, err, "")
	}
}

// convert returns v as the wanted kind if that loses nothing, and otherwise v.
func convert(v storage.Scalar, want Kind, l leniency) storage.Scalar {
	switch from := v.Kind(); {
	case from == KindString && (want == KindNumber || want == KindBool):
		v, _ = storage.Untyped(v.Text()).Unbox(want)
	case l != coercing:
	case from == KindNumber && want == KindString:
		return storage.StringScalar(v.Literal())
	case from == KindNumber && want == KindBool:
		if bit, ok := v.Uint(); ok && bit <= 1 {
			return storage.BoolScalar(bit == 1)
		}
	case from == KindBool && want == KindString:
		return storage.StringScalar(strconv.FormatBool(v.Bool()))
	case from == KindBool && want == KindNumber && v.Bool():
		return storage.IntScalar(1)
	case from == KindBool && want == KindNumber:
		return storage.IntScalar(0)
	}
	return v
}
