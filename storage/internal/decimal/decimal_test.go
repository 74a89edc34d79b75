package decimal

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/internal/testsupport/seeded"
)

func TestShortRoundsAsStrconvDoes(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		d := Short{Digits: seeded.Uint64(r), Negative: seeded.Value[bool](r)}
		for d.Scale = 1; d.Scale <= 27; d.Scale++ {
			for bits, got := range map[int]float64{32: float64(d.Float32()), 64: d.Float64()} {
				want, err := strconv.ParseFloat(d.String(), bits)
				require.NoError(t, err)
				require.Equal(t, math.Float64bits(want), math.Float64bits(got), "%v in %d bits", d, bits)
			}
		}
	})
}

// Nearest and Narrow may decline, but must not be wrong.
func nearestAgreesWithStrconv(t require.TestingT, digits uint64, exponent int) (answered bool) {
	text := fmt.Sprintf("-%de%d", digits, exponent)
	wide, ok := Nearest(true, digits, exponent)
	if !ok {
		return false
	}
	want, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	require.Equal(t, math.Float64bits(want), math.Float64bits(wide), text)
	if narrow, ok := Narrow(wide); ok {
		want, err = strconv.ParseFloat(text, 32)
		require.NoError(t, err)
		require.Equal(t, math.Float32bits(float32(want)), math.Float32bits(narrow), text)
	}
	return true
}

func TestNearestAtEveryPowerOfTen(t *testing.T) {
	require.True(t, nearestAgreesWithStrconv(t, 15, -1))
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		digits := seeded.Uint64(r)
		for exponent := -350; exponent <= 320; exponent++ {
			nearestAgreesWithStrconv(t, digits, exponent)
		}
	})
}

func FuzzNearest(f *testing.F) {
	f.Add(uint64(0), int16(400))
	f.Add(uint64(1<<53+1), int16(0))
	f.Add(uint64(25000001192092896), int16(-16)) // a float64 that lies midway between two float32s
	f.Add(uint64(7006492321624085355), int16(-64))
	f.Add(uint64(34028235677973366), int16(22))
	f.Add(uint64(17976931348623159), int16(292))
	f.Add(uint64(22250738585072011), int16(-324))
	f.Fuzz(func(t *testing.T, digits uint64, exponent int16) { nearestAgreesWithStrconv(t, digits, int(exponent)) })
}

func TestParseShortKeepsTheSpelling(t *testing.T) {
	for _, text := range strings.Fields("-0.0500 10.0 9999999999.999999999") {
		d, ok := ParseShort(text)
		assert.True(t, ok, text)
		assert.Equal(t, text, d.String())
	}
	for _, text := range strings.Fields("- 1 1. .5 01.5 1.5e1 1.2.3 9999999999.9999999999") {
		_, ok := ParseShort(text)
		assert.False(t, ok, text)
	}
}

func TestValid(t *testing.T) {
	for _, text := range strings.Fields("0 -0 10 1.50 1e5 -1.5E-07 0e+0") {
		assert.True(t, Valid([]byte(text)), text)
	}
	for _, text := range append(strings.Fields("- +1 01 -01 1. .5 1e 1e+ 1.e1 1e1.0 0x1 1_0 NaN"), "", " 1", "1 ") {
		assert.False(t, Valid([]byte(text)), text)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Long{
		"-0.00e9": {}, "1200": {false, "12", 2}, "-0.0120": {true, "12", -3}, "1.5e1": {false, "15", 0},
	} {
		assert.Equal(t, want, Parse([]byte(text)), text)
	}
	assert.Greater(t, Parse([]byte("1e-99999999999999999999")).Width(), 1<<28, "an exponent does not wrap around")
}

func TestParseFloatOfALongText(t *testing.T) {
	zeros := strings.Repeat("0", 200_000)
	for _, text := range []string{"-15" + zeros + "e-200001", "-0." + zeros + "15e200001"} {
		got, ok := ParseFloat([]byte(text), 64)
		assert.True(t, ok)
		assert.Equal(t, -1.5, got)
	}
}
