package codable

import (
	"encoding/json"
	"math/big"
	"net/url"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/mem"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
	urlType      = reflect.TypeFor[url.URL]()
	numberType   = reflect.TypeFor[json.Number]()
	bigIntType   = reflect.TypeFor[big.Int]()
	bigFloatType = reflect.TypeFor[big.Float]()
	bigRatType   = reflect.TypeFor[big.Rat]()
	valueType    = reflect.TypeFor[Value]()
)

// isBuiltin reports whether the engine's knowledge of t comes before t's methods.
func isBuiltin(t reflect.Type) bool {
	switch t {
	case timeType, urlType, bigIntType, bigFloatType, bigRatType, valueType:
		return true
	}
	return fields.IsOptional(t)
}

// builtinCoder returns the coder of a type that the engine knows, or that takes
// a format.
func builtinCoder(pl *plan, format string) (c coder, ok bool) {
	t := pl.Type.Type
	// A struct type defined as one of these has nothing else to be read by.
	like := func(known reflect.Type) bool { return t.Kind() == reflect.Struct && t.ConvertibleTo(known) }
	switch {
	case like(timeType):
		return formatted(pl, format, formats.ParseTime, timeCoder), true
	case t == durationType:
		return formatted(pl, format, formats.ParseDuration, durationCoder), true
	case t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64:
		return formatted(pl, format, formats.ParseFloat, func(f *formats.Float) coder { return floatCoder(t.Bits(), f) }), true
	case format != "":
		return c, false
	case t == numberType:
		return coder{decodeNumber, encodeNumber}, true
	case like(urlType):
		return coder{decodeURL, encodeURL}, true
	case like(bigIntType):
		return coder{decodeBigInt, encodeBigInt}, true
	case like(bigFloatType):
		return coder{decodeBigFloat, encodeBigFloat}, true
	case like(bigRatType):
		return coder{decodeBigRat, encodeBigRat}, true
	case like(valueType):
		return coder{decodeValue, encodeValue}, true
	}
	return c, false
}

// formatted makes a coder with the named format, or with nil for the call's.
func formatted[F any](pl *plan, name string, parse func(string) (F, error), with func(*F) coder) coder {
	if name == "" {
		return with(nil)
	}
	format, err := parse(name)
	if err != nil {
		return pl.flawed(err)
	}
	return with(&format)
}

func timeCoder(ofTag *formats.Time) coder {
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if t, ok := s.time(n, orDefault(ofTag, &s.timeFormat)); ok {
				*mem.At[time.Time](p) = t
			}
		},
		func(e *encoding, p mem.Ptr) error {
			return orDefault(ofTag, &e.timeFormat).Write(e.w, *mem.At[time.Time](p))
		},
	}
}

func (s *decoding) time(n int, format *formats.Time) (t time.Time, ok bool) {
	if s.doc.Is(n, KindString) && format.Kind() != KindNumber {
		if t, ok = format.FromText(s.doc.Text(n)); ok {
			return t, true
		}
	}
	v, ok := s.unbox(n, format.Kind())
	switch counted := format.Kind() == KindNumber; {
	case !ok:
	case v.Kind() == KindTime:
		return v.Time(), true
	case v.Kind() == KindString && !counted:
		if t, ok = format.FromText(v.Text()); ok {
			return t, true
		}
		s.corrupt(n, ErrInvalidValue, "expected "+format.String())
	case v.Kind() == KindNumber && counted:
		t, err := format.FromNumber(v, s.MaxDigits)
		return t, s.converted(n, err, "expected "+format.String()+" of a year from 0 to 9999")
	case counted:
		s.mismatch(n, "time in "+format.String())
	default:
		s.mismatch(n, "time")
	}
	return t, false
}

// converted reports an ErrRange or ErrLimit from converting a number.
func (s *decoding) converted(n int, err error, outOfRange string) (ok bool) {
	if err == ErrLimit { //nolint:errorlint // the bare cause
		s.tooLong(n)
	} else if err != nil {
		s.corrupt(n, err, outOfRange)
	}
	return err == nil
}

func durationCoder(ofTag *formats.Duration) coder {
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if d, ok := s.duration(n, *orDefault(ofTag, &s.durationFormat)); ok {
				*mem.At[time.Duration](p) = d
			}
		},
		func(e *encoding, p mem.Ptr) error {
			return orDefault(ofTag, &e.durationFormat).Write(e.w, *mem.At[time.Duration](p))
		},
	}
}

func (s *decoding) duration(n int, unit formats.Duration) (d time.Duration, ok bool) {
	want := KindNumber
	if unit == 0 {
		want = KindString
	}
	v, ok := s.unbox(n, want)
	switch {
	case !ok:
	case v.Kind() == KindNumber && unit != 0:
		d, err := unit.FromNumber(v, s.MaxDigits)
		return d, s.converted(n, err, "a duration holds whole nanoseconds, up to 292 years")
	case v.Kind() == KindString:
		if d, err := time.ParseDuration(string(v.Text())); err == nil {
			return d, true
		}
		if s.doc.Kind(n) != KindNumber {
			s.corrupt(n, ErrInvalidValue, "expected a duration such as 1m30s")
			break
		}
		fallthrough
	case v.Kind() == KindNumber:
		f := s.mismatchFault(n, "duration")
		f.Detail = `it needs a unit, as in "30s"`
		s.report(f)
	default:
		s.mismatch(n, "duration")
	}
	return 0, false
}

func decodeURL(s *decoding, n int, p mem.Ptr) {
	v, ok := s.scalar(n, KindString, "URL")
	if !ok {
		return
	}
	// The error of url.Parse quotes the URL, which may hold a password.
	if u, err := url.Parse(string(v.Text())); err == nil {
		*mem.At[url.URL](p) = *u
	} else {
		s.corrupt(n, ErrInvalidValue, "expected a URL")
	}
}

func encodeURL(e *encoding, p mem.Ptr) error { return e.string(mem.At[url.URL](p).String()) }
