package packed

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

func TestOutputMakesRoomForHeads(t *testing.T) {
	o := Output{Data: []byte("kept:")}
	array := func(leaves int, nested ...func()) func() {
		return func() {
			require.NoError(t, o.BeginArray())
			for _, write := range nested {
				write()
			}
			for range leaves {
				o.Count()
				o.Data = append(o.Data, 'x')
			}
			at, length := o.End()
			o.SetHead(at, strconv.AppendInt(nil, int64(length), 10))
		}
	}
	array(8, array(100), array(0), array(1, array(10)))()
	x := func(n int) string { return strings.Repeat("x", n) }
	assert.Equal(t, "kept:11"+"100"+x(100)+"0"+"2"+"10"+x(10)+x(1)+x(8), string(o.Finish()))

	o.Reset(nil) // containers that are too large to move at once, among small ones
	array(8, array(10), array(5000, array(12)), array(11), array(6000))()
	assert.Equal(t, "12"+"10"+x(10)+"5001"+"12"+x(12)+x(5000)+"11"+x(11)+"6000"+x(6000)+x(8), string(o.Finish()))
}

func TestNumber(t *testing.T) {
	for _, c := range []struct{ name, literal, want string }{
		{"smallest integer", "-9223372036854775808", "-9223372036854775808"},
		{"largest integer", "18446744073709551615", "18446744073709551615"},
		{"integer that only a float would hold", "100000000000000000000", ""},
		{"short fraction", "1.10", "1.1"},
		{"float printed with 17 digits", "0.10000000000000001", "0.1"},
		{"more digits than a float has", "0.10000000000000000001", ""},
		{"overflow", "1e999", ""},
		{"underflow", "1e-999", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			settings := storage.DefaultSettings()
			doc, err := storage.Build(&settings, func(w storage.Writer) error { return Number(w, c.literal, "it") })
			if c.want == "" {
				assert.ErrorIs(t, err, errors.ErrUnsupported)
				return
			}
			require.NoError(t, err)
			got, err := doc.Scalar(0, storage.KindNumber)
			require.NoError(t, err)
			assert.Equal(t, c.want, got.Literal())
		})
	}
}

func TestTime(t *testing.T) {
	for name, c := range map[string]struct {
		seconds float64
		want    time.Time
	}{
		"decimal fraction": {1363896240.1, time.Unix(1363896340, 1e8)},
		"before the epoch": {-0.25, time.Unix(99, 75e7)},
		"tiny":             {1e-300, time.Unix(100, 0)},
		"NaN":              {seconds: math.NaN()},
		"infinity":         {seconds: math.Inf(-1)},
	} {
		t.Run(name, func(t *testing.T) {
			got, ok := Time(c.seconds, 100)
			assert.Equal(t, !c.want.IsZero(), ok)
			assert.Equal(t, c.want.UTC(), got)
		})
	}
}
