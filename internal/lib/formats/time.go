// Package formats holds the ways in which times, durations and bytes are
// written as strings and numbers. Each format reads what it writes.
package formats

import (
	"bytes"
	"fmt"
	"regexp"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Time is a format for times. The zero Time is RFC 3339, or the backend's
// native time.
type Time struct {
	layout string
	unit   time.Duration
	epoch  int64 // in Unix seconds
	about  string

	hasClock, hasOffset bool // of a layout
}

var times = map[string]Time{
	"rfc3339":   {layout: time.RFC3339Nano},
	"date":      {layout: time.DateOnly, about: "a date such as 2006-01-02"},
	"unix":      {unit: time.Second, about: "Unix seconds"},
	"unixmilli": {unit: time.Millisecond, about: "Unix milliseconds"},
	"unixmicro": {unit: time.Microsecond, about: "Unix microseconds"},
	"unixnano":  {unit: time.Nanosecond, about: "Unix nanoseconds"},
	"apple":     {unit: time.Second, epoch: 978307200, about: "seconds since 2001"},
}

// Names such as RFC3339 and ISO8601 hold digits, and so pass for layouts with
// package time.
var (
	layoutElement = regexp.MustCompile(`0[1246]|Jan|15`)
	standardName  = regexp.MustCompile(`(?i)^(iso|rfc)`)
)

// ParseTime returns the format with the given name, or else the layout of
// package time.
func ParseTime(name string) (Time, error) {
	if f, ok := times[name]; ok {
		return f, nil
	}
	if layoutElement.MatchString(name) && !standardName.MatchString(name) {
		sample := func(hour, minute, offset int) string {
			return time.Date(2006, 1, 2, hour, minute, 0, 0, time.FixedZone("MST", offset)).Format(name)
		}
		return Time{
			layout: name, about: "a time such as " + name,
			hasClock: sample(0, 0, 0) != sample(15, 4, 0), hasOffset: sample(0, 0, 0) != sample(0, 0, 3600),
		}, nil
	}
	return Time{}, fmt.Errorf("unknown time format %q: use rfc3339, date, unix, unixmilli, unixmicro, unixnano, apple or a layout", name)
}

// String describes what the format expects.
func (f *Time) String() string {
	if f.about == "" {
		return "an RFC 3339 time such as 2006-01-02T15:04:05Z"
	}
	return f.about
}

// Kind returns the kind of scalar that the format asks for.
func (f *Time) Kind() storage.Kind {
	switch {
	case f.unit != 0:
		return storage.KindNumber
	case f.about != "":
		return storage.KindString
	}
	return storage.KindTime
}

// IsDate reports whether the format is that of a date alone, as 2006-01-02.
func (f *Time) IsDate() bool { return f.layout == time.DateOnly }

// FromText reads a time in a format that is not a number.
func (f *Time) FromText(text []byte) (t time.Time, ok bool) {
	if f.about == "" {
		if t.UnmarshalText(text) == nil {
			return t, hasValidOffset(text)
		}
		// RFC 3339 also allows lower case, and a space for the T.
		err := t.UnmarshalText(bytes.Replace(bytes.ToUpper(text), []byte(" "), []byte("T"), 1))
		return t, err == nil && hasValidOffset(text)
	}
	t, err := time.ParseInLocation(f.layout, string(text), time.UTC)
	// Package time takes the clock for UTC when it knows a zone only by name, as EST or GMT+3.
	zone, _ := t.Zone()
	guessed := !f.hasOffset && zone != "" && zone != "UTC" && zone != "GMT"
	return t, err == nil && !guessed && IsWithinADay(t)
}

// hasValidOffset takes a time in RFC 3339. Package time lets an offset have 24 hours or 60 minutes.
func hasValidOffset(text []byte) bool {
	zone := text[len(text)-len("07:00"):]
	return zone[4] > '9' || string(zone[:2]) < "24" && zone[3] < '6'
}

// IsWithinADay reports whether the offset of t is less than 24 hours, as every format needs it to be.
func IsWithinADay(t time.Time) bool {
	_, offset := t.Zone()
	return max(offset, -offset) < 24*60*60
}

// The years that RFC 3339 can write. Milliseconds taken for seconds lie beyond.
const firstSecond, lastSecond = -62167219200, 253402300799

// FromNumber reads a count of the format's unit. It fails with ErrRange or ErrLimit.
func (f *Time) FromNumber(number storage.Scalar, maxDigits int) (time.Time, error) {
	seconds, nanos, err := split(number, f.unit, maxDigits)
	if err == nil && (seconds < firstSecond-f.epoch || seconds > lastSecond-f.epoch) {
		err = errors.ErrRange
	}
	return time.Unix(seconds+f.epoch, nanos).UTC(), err
}

// Write sends t to w.
func (f *Time) Write(w storage.Writer, t time.Time) error {
	if f.layout == "" && f.unit == 0 {
		return w.Time(t)
	}
	if f.unit != 0 && t.Unix() >= firstSecond && t.Unix() <= lastSecond {
		return writeCount(w, t.Unix()-f.epoch, int64(t.Nanosecond()), f.unit)
	}
	if f.unit != 0 || t.Year() < 0 || t.Year() > 9999 {
		return &errors.EncodingError{Err: errors.ErrRange, Detail: "the year is not from 0 to 9999"}
	}
	if f.about != "" {
		// A clock without an offset is read as UTC, and few layouts have the seconds of an offset.
		if _, offset := t.Zone(); f.hasClock && (!f.hasOffset || offset%60 != 0 || !IsWithinADay(t)) {
			t = t.UTC()
		}
		return w.String(t.Format(f.layout))
	}
	text, err := AppendRFC3339(nil, t)
	if err != nil {
		return err
	}
	return w.String(string(text))
}

// AppendRFC3339 appends t in RFC 3339, with all of its fraction.
func AppendRFC3339(dst []byte, t time.Time) ([]byte, error) {
	if _, offset := t.Zone(); offset%60 != 0 {
		t = t.UTC() // an offset has no seconds, and dropping them would move the time
	}
	text, err := t.AppendText(dst)
	if err != nil {
		return dst, &errors.EncodingError{Err: errors.ErrRange, Detail: "RFC 3339 cannot hold the time's year or offset"}
	}
	return text, nil
}

// localLayouts has the times without a day that the inputs of an HTML form send, and that people type.
var localLayouts = []string{"15:04", time.TimeOnly, "2006-01"}

// Advice returns what to add to the message for typed text that is not a time in this format, or "".
func (f *Time) Advice(text []byte) string {
	if f.Kind() != storage.KindTime {
		return ""
	}
	for _, layout := range localLayouts {
		if _, err := time.Parse(layout, string(text)); err == nil {
			return `; this one has no offset, and is read as UTC if the field has the tag codable:",format=` + layout + `"`
		}
	}
	if _, ok := f.FromText(bytes.Replace(text, []byte(" "), []byte("+"), 1)); ok {
		return "; a space stands for the offset's +, which is %2B in a URL"
	}
	return ""
}
