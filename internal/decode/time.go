package decode

import (
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

func timeDecoder(format *formats.Time) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if t, ok := s.time(n, format); ok {
			*mem.At[time.Time](p) = t
		}
	}
}

func (r *reader) time(n int, format *formats.Time) (t time.Time, ok bool) {
	isCount := format.Kind() == storage.KindNumber
	if r.doc.Is(n, storage.KindString) && !isCount {
		if t, ok = format.FromText(r.doc.Text(n)); ok {
			return t, true
		}
	}
	if r.HasOnlyText && format.IsDate() && r.doc.Is(n, storage.KindString) {
		return r.spelledDate(n, format)
	}
	switch v, ok := r.unbox(n, format.Kind()); {
	case !ok:
	case v.Kind() == storage.KindTime:
		return v.Time(), true
	case v.Kind() == storage.KindString && !isCount:
		if t, ok = format.FromText(r.withoutPadding(v.Text())); ok {
			return t, true
		}
		detail := "expected " + format.String()
		if r.HasOnlyText {
			detail += format.Advice(r.withoutPadding(v.Text()))
		}
		r.corrupt(n, errors.ErrInvalidValue, detail)
	case v.Kind() == storage.KindNumber && isCount:
		ok = r.withDigitLimit(n, v, "expected "+format.String()+" of a year from 0 to 9999", func(maxDigits int) (err error) {
			t, err = format.FromNumber(v, maxDigits)
			return err
		})
		return t, ok
	case v.Kind() == storage.KindNumber && r.NumbersFillTimes:
		unix, _ := formats.ParseTime("unix") // a known name
		t, ok = r.time(n, &unix)
		return t.Local(), ok
	case isCount:
		r.mismatch(n, "time in "+format.String())
	default:
		r.mismatch(n, "time")
	}
	return t, false
}

// spelledDate reads text without a type as a date, in any spelling that its format
// knows. A time of day would be lost, so only midnight is taken.
func (r *reader) spelledDate(n int, format *formats.Time) (date time.Time, ok bool) {
	v, ok := r.unbox(n, storage.KindTime)
	if !ok {
		return date, false
	}
	t := v.Time()
	if hour, minute, second := t.Clock(); v.Kind() != storage.KindTime || hour+minute+second+t.Nanosecond() != 0 {
		r.corrupt(n, errors.ErrInvalidValue, "expected "+format.String())
		return date, false
	}
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC), true
}

func (pl *plan) decodeDuration(s *State, n int, p mem.Ptr) {
	if d, ok := s.duration(n, *pl.DurationFormat); ok {
		*mem.At[time.Duration](p) = d
	}
}

func (r *reader) duration(n int, unit formats.Duration) (d time.Duration, ok bool) {
	want := storage.KindNumber
	if unit == 0 {
		want = storage.KindString
	}
	v, ok := r.unbox(n, want)
	if !ok {
		return 0, false
	}
	if v.Kind() == storage.KindNumber && unit != 0 {
		ok = r.withDigitLimit(n, v, "a duration holds whole nanoseconds, up to 292 years", func(maxDigits int) (err error) {
			d, err = unit.FromNumber(v, maxDigits)
			return err
		})
		return d, ok
	}
	if v.Kind() == storage.KindString {
		if d, err := time.ParseDuration(string(r.withoutPadding(v.Text()))); err == nil {
			return d, true
		}
	}
	switch {
	// YAML gives an unquoted 30 as a string, if that is what the target asks for.
	case v.Kind() == storage.KindNumber || r.doc.Kind(n) == storage.KindNumber:
		f := r.mismatchFault(n, "duration")
		f.Detail = `it needs a unit, as in "30s"`
		r.report(f)
	case v.Kind() == storage.KindString:
		r.corrupt(n, errors.ErrInvalidValue, "expected a duration such as 1m30s")
	default:
		r.mismatch(n, "duration")
	}
	return 0, false
}
