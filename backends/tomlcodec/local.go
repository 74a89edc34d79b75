package tomlcodec

import (
	"fmt"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A LocalDate is a day in no particular zone, such as 1979-05-27. The zero
// LocalDate is not a day and cannot be written, so tag an optional one omitzero.
type LocalDate struct {
	Year  int
	Month time.Month
	Day   int
}

// In returns the start of the day in loc.
func (d LocalDate) In(loc *time.Location) time.Time {
	t := LocalDateTime{Date: d}.In(loc)
	if _, end := t.ZoneBounds(); t.Hour() == 23 {
		return end // the clock skips midnight, and t is on the day before
	}
	return t
}

// String returns the date as TOML writes it.
func (d LocalDate) String() string {
	return toml.LocalDate{Year: d.Year, Month: int(d.Month), Day: d.Day}.String()
}

// MarshalText returns [LocalDate.String], or an error if there is no such day.
func (d LocalDate) MarshalText() ([]byte, error) { return marshalText(d, unstable.LocalDate) }

// UnmarshalText reads a TOML local date.
func (d *LocalDate) UnmarshalText(text []byte) error {
	var v toml.LocalDate
	if err := v.UnmarshalText(text); err != nil {
		return err
	}
	*d = dateOf(v)
	return nil
}

func dateOf(v toml.LocalDate) LocalDate { return LocalDate{v.Year, time.Month(v.Month), v.Day} }

// Kind implements [storage.Box].
func (LocalDate) Kind() storage.Kind { return storage.KindTime }

// Unbox implements [storage.Box].
func (d LocalDate) Unbox(want storage.Kind) (storage.Scalar, error) {
	return unbox(d, d.In(time.Local), want)
}

// Opaque implements [storage.Opaque].
func (LocalDate) Opaque() {}

// A LocalTime is a time of day on no particular day, such as 07:32:00.
type LocalTime struct {
	Hour, Minute, Second, Nanosecond int
}

// String returns the time as TOML writes it.
func (t LocalTime) String() string {
	return toml.LocalTime{Hour: t.Hour, Minute: t.Minute, Second: t.Second, Nanosecond: t.Nanosecond}.String()
}

// MarshalText returns [LocalTime.String], or an error if there is no such time.
func (t LocalTime) MarshalText() ([]byte, error) { return marshalText(t, unstable.LocalTime) }

// UnmarshalText reads a TOML local time.
func (t *LocalTime) UnmarshalText(text []byte) error {
	var v toml.LocalTime
	if err := v.UnmarshalText(text); err != nil {
		return err
	}
	*t = clockOf(v)
	return nil
}

func clockOf(v toml.LocalTime) LocalTime { return LocalTime{v.Hour, v.Minute, v.Second, v.Nanosecond} }

// Kind implements [storage.Box].
func (LocalTime) Kind() storage.Kind { return storage.KindTime }

// Unbox implements [storage.Box].
func (t LocalTime) Unbox(want storage.Kind) (storage.Scalar, error) {
	return unbox(t, LocalDateTime{LocalDate{0, time.January, 1}, t}.In(time.Local), want)
}

// Opaque implements [storage.Opaque].
func (LocalTime) Opaque() {}

// A LocalDateTime is a day and a time in no particular zone, such as
// 1979-05-27T07:32:00.
type LocalDateTime struct {
	Date LocalDate
	Time LocalTime
}

// In returns the moment at which clocks in loc show dt. Where they skip or
// repeat it, the result is that of [time.Date].
func (dt LocalDateTime) In(loc *time.Location) time.Time {
	d, t := dt.Date, dt.Time
	return time.Date(d.Year, d.Month, d.Day, t.Hour, t.Minute, t.Second, t.Nanosecond, loc)
}

// String returns the date and time as TOML writes them.
func (dt LocalDateTime) String() string { return dt.Date.String() + "T" + dt.Time.String() }

// MarshalText returns [LocalDateTime.String], or an error if there is no such
// day or time.
func (dt LocalDateTime) MarshalText() ([]byte, error) { return marshalText(dt, unstable.LocalDateTime) }

// UnmarshalText reads a TOML local date-time.
func (dt *LocalDateTime) UnmarshalText(text []byte) error {
	var v toml.LocalDateTime
	if err := v.UnmarshalText(text); err != nil {
		return err
	}
	*dt = LocalDateTime{dateOf(v.LocalDate), clockOf(v.LocalTime)}
	return nil
}

// Kind implements [storage.Box].
func (LocalDateTime) Kind() storage.Kind { return storage.KindTime }

// Unbox implements [storage.Box].
func (dt LocalDateTime) Unbox(want storage.Kind) (storage.Scalar, error) {
	return unbox(dt, dt.In(time.Local), want)
}

// Opaque implements [storage.Opaque].
func (LocalDateTime) Opaque() {}

// A local is a LocalDate, LocalTime or LocalDateTime.
type local interface {
	storage.Box
	fmt.Stringer
}

// marshalText returns the text of v, if that reads back as v.
func marshalText(v local, kind unstable.Kind) ([]byte, error) {
	text := []byte(v.String())
	if back, err := parseTime(kind, text); err != nil || back != v {
		return nil, fmt.Errorf("%w: the fields of a %T name no day or time", errors.ErrRange, v)
	}
	return text, nil
}
