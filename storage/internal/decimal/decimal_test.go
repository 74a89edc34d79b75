package decimal

import (
	"flag"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line, parsed later, wins
	os.Exit(m.Run())
}

func TestShortRoundsAsStrconvDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := Short{Digits: rapid.Uint64().Draw(t, "digits"), Negative: rapid.Bool().Draw(t, "negative")}
		for d.Scale = 1; d.Scale <= 27; d.Scale++ {
			for bits, got := range map[int]float64{32: float64(d.Float32()), 64: d.Float64()} {
				want, err := strconv.ParseFloat(d.String(), bits)
				require.NoError(t, err)
				require.Equal(t, math.Float64bits(want), math.Float64bits(got), "%v in %d bits", d, bits)
			}
		}
	})
}

func TestShortKeepsItsSpelling(t *testing.T) {
	assert.Equal(t, "-0.0500", Short{Digits: 500, Scale: 4, Negative: true}.String())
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
