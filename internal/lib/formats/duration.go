package formats

import (
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Duration is a format for durations: the unit of a bare number. The zero
// Duration is text such as 1m30s.
type Duration time.Duration

var units = map[string]time.Duration{
	"text": 0,
	"ns":   time.Nanosecond, "nanoseconds": time.Nanosecond,
	"us": time.Microsecond, "microseconds": time.Microsecond,
	"ms": time.Millisecond, "milliseconds": time.Millisecond,
	"s": time.Second, "seconds": time.Second,
	"m": time.Minute, "minutes": time.Minute,
	"h": time.Hour, "hours": time.Hour,
}

// ParseDuration returns the format with the given name.
func ParseDuration(name string) (Duration, error) {
	unit, ok := units[name]
	if !ok {
		return 0, fmt.Errorf("unknown duration format %q: use text, ns, us, ms, s, m or h", name)
	}
	return Duration(unit), nil
}

// FromNumber reads a count of the unit. It fails with ErrRange or ErrLimit.
func (f Duration) FromNumber(number storage.Scalar, maxDigits int) (time.Duration, error) {
	unit := time.Duration(f)
	if count, ok := number.Int(); ok && time.Duration(count)*unit/unit == time.Duration(count) {
		return time.Duration(count) * unit, nil
	}
	nanos, err := nanoseconds(number, unit, maxDigits)
	if err != nil {
		return 0, err
	}
	if !nanos.IsInt64() {
		return 0, errors.ErrRange
	}
	return time.Duration(nanos.Int64()), nil
}

// Write sends d to w.
func (f Duration) Write(w storage.Writer, d time.Duration) error {
	switch unit := time.Duration(f); {
	case unit == 0:
		return w.String(d.String())
	case d%unit == 0:
		return w.Int(int64(d / unit))
	default:
		return writeCount(w, 0, int64(d), unit)
	}
}

var billion = big.NewInt(1e9)

// nanoseconds multiplies exactly, and rounds to the nearest nanosecond.
func nanoseconds(number storage.Scalar, unit time.Duration, maxDigits int) (*big.Int, error) {
	r, err := number.Rat(maxDigits)
	if err != nil {
		return nil, err
	}
	if unit == time.Nanosecond && !r.IsInt() {
		return nil, errors.ErrRange
	}
	r.Mul(r, new(big.Rat).SetInt64(int64(unit))).Add(r, big.NewRat(1, 2))
	return new(big.Int).Div(r.Num(), r.Denom()), nil
}

// split returns a count of a unit, of at most a second, in seconds and nanoseconds.
func split(number storage.Scalar, unit time.Duration, maxDigits int) (seconds, nanos int64, err error) {
	if count, ok := number.Int(); ok {
		perSecond := int64(time.Second / unit)
		return count / perSecond, count % perSecond * int64(unit), nil
	}
	total, err := nanoseconds(number, unit, maxDigits)
	if err != nil {
		return 0, 0, err
	}
	whole, rest := total.DivMod(total, billion, new(big.Int))
	if !whole.IsInt64() {
		return 0, 0, errors.ErrRange
	}
	return whole.Int64(), rest.Int64(), nil
}

// writeCount writes seconds and nanos in the unit, with a fraction if it takes
// one to lose nothing.
func writeCount(w storage.Writer, seconds, nanos int64, unit time.Duration) error {
	if unit <= time.Second && unit >= time.Microsecond && nanos%int64(unit) == 0 {
		return w.Int(seconds*int64(time.Second/unit) + nanos/int64(unit))
	}
	total := big.NewInt(seconds)
	total.Mul(total, billion).Add(total, big.NewInt(nanos))
	const placesOfAnHour = 14 // finer than half a nanosecond
	text := new(big.Rat).SetFrac(total, big.NewInt(int64(unit))).FloatString(placesOfAnHour)
	return w.Number(strings.TrimSuffix(strings.TrimRight(text, "0"), "."))
}
