package formats

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/storage"
)

const maxDigits = 100

// written returns the scalar that write sends.
func written(t require.TestingT, write func(storage.Writer) error) storage.Scalar {
	doc, err := storage.Build(new(storage.DefaultSettings()), write)
	require.NoError(t, err)
	scalar, err := doc.Scalar(0, doc.Kind(0))
	require.NoError(t, err)
	return scalar
}

func TestTimeReads(t *testing.T) {
	cases := []struct{ name, format, input, want string }{
		{"an offset", "rfc3339", "2024-02-29T12:00:00.5+02:00", "2024-02-29T12:00:00.5+02:00"},
		{"a space and lower case", "rfc3339", "2024-02-29 12:00:00z", "2024-02-29T12:00:00Z"},
		{"no offset", "rfc3339", "2024-02-29T12:00:00", ""},
		{"a date", "date", "2024-02-29", "2024-02-29T00:00:00Z"},
		{"no such day", "date", "2023-02-29", ""},
		{"GMT", time.RFC1123, "Thu, 29 Feb 2024 12:00:00 GMT", "2024-02-29T12:00:00Z"},
		{"a zone known only by its letters", time.RFC1123, "Thu, 29 Feb 2024 12:00:00 PST", ""},
		{"letters beside an offset", "2006-01-02 Z07:00 MST", "2024-02-29 +00:00 WET", "2024-02-29T00:00:00Z"},
		{"a fraction of a second", "unix", "1709208000.123456789", "2024-02-29T12:00:00.123456789Z"},
		{"before 1970", "unixmilli", "-1", "1969-12-31T23:59:59.999Z"},
		{"milliseconds taken for seconds", "unix", "1709208000000", ""},
		{"beyond 64 bits", "unix", "1e30", ""},
		{"Apple's epoch", "apple", "-0.5", "2000-12-31T23:59:59.5Z"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			format, err := ParseTime(c.format)
			require.NoError(t, err)
			got, ok := format.FromText([]byte(c.input))
			if format.Kind() == storage.KindNumber {
				number, _ := storage.NumberScalar(c.input)
				got, err = format.FromNumber(number, maxDigits)
				ok = err == nil
			}
			if require.Equal(t, c.want != "", ok); ok {
				assert.Equal(t, c.want, got.Format(time.RFC3339Nano))
			}
		})
	}
}

func TestCountedTimesSurviveARoundTrip(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		want := time.Unix(seeded.Between(r, firstSecond, lastSecond), seeded.Between(r, 0, 1e9-1)).UTC()
		for _, name := range []string{"unix", "unixmilli", "unixmicro", "unixnano", "apple"} {
			format := times[name]
			got, err := format.FromNumber(written(t, func(w storage.Writer) error { return format.Write(w, want) }), maxDigits)
			require.NoError(t, err, name)
			require.Equal(t, want, got, name)
		}
	})
}

func TestTimeKeepsItsInstantWhenWritten(t *testing.T) {
	noon := time.Date(1900, 1, 1, 12, 0, 0, 0, time.FixedZone("", 3601))
	for layout, want := range map[string]string{"rfc3339": "1900-01-01T10:59:59Z", time.DateTime: "1900-01-01 10:59:59", "date": "1900-01-01"} {
		format, err := ParseTime(layout)
		require.NoError(t, err)
		assert.Equal(t, want, string(written(t, func(w storage.Writer) error { return format.Write(w, noon) }).Text()))
		assert.ErrorIs(t, format.Write(nil, noon.AddDate(9000, 0, 0)), errors.ErrRange)
	}
}

func TestDurationsSurviveARoundTrip(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		want := time.Duration(seeded.Value[int64](r))
		for _, name := range []string{"ns", "us", "ms", "s", "m", "h"} {
			format := Duration(units[name])
			got, err := format.FromNumber(written(t, func(w storage.Writer) error { return format.Write(w, want) }), maxDigits)
			require.NoError(t, err, name)
			require.Equal(t, want, got, name)
		}
	})
}

func TestDurationRefuses(t *testing.T) {
	for literal, unit := range map[string]time.Duration{"9223372037": time.Second, "-2562048": time.Hour, "0.5": time.Nanosecond} {
		number, _ := storage.NumberScalar(literal)
		_, err := Duration(unit).FromNumber(number, maxDigits)
		assert.ErrorIs(t, err, errors.ErrRange, literal)
	}
}

func TestBytes(t *testing.T) {
	want := []byte{0xfb, 0xff}
	cases := []struct {
		format         Bytes
		reads, refuses []string // it writes the first that it reads
	}{
		{"base64", []string{"+/8=", "+/8", "+/\r\n8="}, []string{"-_8=", "+/8==", "+"}},
		{"base64url", []string{"-_8", "-_8="}, []string{"+/8"}},
		{"hex", []string{"fbff", "FBFF"}, []string{"fbf", "0xfb"}},
	}
	for _, c := range cases {
		t.Run(c.format.String(), func(t *testing.T) {
			assert.Equal(t, c.reads[0], string(written(t, func(w storage.Writer) error { return c.format.Write(w, want) }).Text()))
			for _, text := range c.reads {
				got, ok := c.format.FromText([]byte(text))
				assert.True(t, ok, text)
				assert.Equal(t, want, got, text)
			}
			for _, text := range c.refuses {
				_, ok := c.format.FromText([]byte(text))
				assert.False(t, ok, text)
			}
		})
	}
}

func TestFloat(t *testing.T) {
	format, err := ParseFloat("nonfinite")
	require.NoError(t, err)
	for _, text := range []string{"NaN", "Infinity", "-Infinity"} {
		v, ok := format.FromText([]byte(text))
		assert.True(t, ok)
		assert.Equal(t, text, format.Text(v))
	}
	assert.Equal(t, "-Infinity", format.Text(math.Inf(-1)))
	assert.Empty(t, format.Text(1))
	_, ok := new(Float).FromText(nil)
	assert.False(t, ok)
}

func TestUnknownNamesAreRefused(t *testing.T) {
	for _, name := range []string{"", "RFC3339", "ISO8601", "yyyy-MM-dd", "a|a|b", "a||b", "days"} {
		_, timeErr := ParseTime(name)
		_, durationErr := ParseDuration(name)
		_, bytesErr := ParseBytes(name)
		_, floatErr := ParseFloat(name)
		for _, err := range []error{timeErr, durationErr, bytesErr, floatErr} {
			assert.ErrorContains(t, err, "unknown", name)
		}
	}
}
