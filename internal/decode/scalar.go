package decode

import (
	"bytes"
	"fmt"
	"net/url"
	"strconv"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A leniency is how far a scalar may be from the kind that is wanted.
type leniency uint8

const (
	strict   leniency = iota
	quoting           // a string may hold a number or a bool
	coercing          // numbers, bools and strings convert into each other
)

// withLeniency runs decode with at least the given leniency.
func (r *reader) withLeniency(l leniency, decode func()) {
	outer := r.leniency
	r.leniency = max(outer, l)
	decode()
	r.leniency = outer
}

// coercingIf returns the leniency that a coerce option asks for.
func coercingIf(coerce bool) leniency {
	if coerce {
		return coercing
	}
	return strict
}

// scalar returns n as the wanted kind, or reports why it is not one.
func (r *reader) scalar(n int, want storage.Kind, expected string) (v storage.Scalar, ok bool) {
	if v, ok = r.unbox(n, want); ok && v.Kind() != want {
		r.mismatch(n, expected)
		return v, false
	}
	return v, ok
}

// text returns the content of n, or reports why it is not a string.
func (r *reader) text(n int, expected string) (text []byte, ok bool) {
	if r.doc.Is(n, storage.KindString) {
		return r.doc.Text(n), true
	}
	v, ok := r.scalar(n, storage.KindString, expected)
	return v.Text(), ok
}

// unbox returns n as the wanted kind if it may be read so, and otherwise as it is.
func (r *reader) unbox(n int, want storage.Kind) (v storage.Scalar, ok bool) {
	v, err := r.doc.Scalar(n, want)
	if err != nil {
		r.boxFault(n, err)
		return v, false
	}
	if v.Kind() != want && r.BytesFillStrings && want != storage.KindInvalid && r.doc.Is(n, storage.KindBytes) {
		v = storage.StringScalar(string(v.Text()))
	}
	if v.Kind() != want && r.leniency != strict {
		v = convert(v, want, r.leniency)
	}
	if v.Kind() == storage.KindNumber && len(v.Text()) > r.MaxDigits {
		r.tooLong(n)
		return v, false
	}
	return v, true
}

func (r *reader) tooLong(n int) {
	r.corrupt(n, errors.ErrLimit, fmt.Sprintf("a number is longer than %d digits", r.MaxDigits))
}

// boxFault reports the error of a Box, which may give a cause and a detail in
// the form of a DecodingError.
func (r *reader) boxFault(n int, err error) {
	if e, ok := err.(*errors.DecodingError); ok && e.Err != nil { //nolint:errorlint // a wrapper's words would be lost
		r.corrupt(n, e.Err, e.Detail)
	} else {
		r.corrupt(n, err, "")
	}
}

// convert returns v as the wanted kind if that loses nothing, and otherwise v.
func convert(v storage.Scalar, want storage.Kind, l leniency) storage.Scalar {
	switch from := v.Kind(); {
	case from == storage.KindString && (want == storage.KindNumber || want == storage.KindBool):
		v, _ = storage.Untyped(v.Text()).Unbox(want)
	case l != coercing:
	case from == storage.KindNumber && want == storage.KindString:
		return storage.StringScalar(v.Literal())
	case from == storage.KindNumber && want == storage.KindBool:
		if bit, ok := v.Uint(); ok && bit <= 1 {
			return storage.BoolScalar(bit == 1)
		}
	case from == storage.KindBool && want == storage.KindString:
		return storage.StringScalar(strconv.FormatBool(v.Bool()))
	case from == storage.KindBool && want == storage.KindNumber && v.Bool():
		return storage.IntScalar(1)
	case from == storage.KindBool && want == storage.KindNumber:
		return storage.IntScalar(0)
	}
	return v
}

func decodeBool(s *State, n int, p mem.Ptr) {
	if v, ok := s.doc.Bool(n); ok {
		*mem.At[bool](p) = v
	} else if v, ok := s.doc.PlainTextBool(n); ok {
		*mem.At[bool](p) = v
	} else if v, ok := s.scalar(n, storage.KindBool, "bool"); ok {
		*mem.At[bool](p) = v.Bool()
	}
}

func decodeString(s *State, n int, p mem.Ptr) {
	if s.doc.Is(n, storage.KindString) {
		*mem.At[string](p) = s.arena.String(s.doc.Text(n))
	} else if v, ok := s.scalar(n, storage.KindString, "string"); ok {
		*mem.At[string](p) = s.arena.String(v.Text())
	}
}

func decodeURL(s *State, n int, p mem.Ptr) {
	text, ok := s.text(n, "URL")
	if !ok {
		return
	}
	// The error of url.Parse quotes the URL, which may hold a password.
	if u, err := url.Parse(string(text)); err == nil {
		*mem.At[url.URL](p) = *u
	} else {
		s.corrupt(n, errors.ErrInvalidValue, "expected a URL")
	}
}

// withoutPadding drops the spaces around text that a person has typed, in a format without types.
func (r *reader) withoutPadding(text []byte) []byte {
	if r.HasOnlyText {
		return bytes.TrimSpace(text)
	}
	return text
}
