package jsoncodec_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/jsoncodec"
)

// drawLiteral favours the numbers on which conversions go wrong.
func drawLiteral(r *rand.Rand) string {
	digits := func(least, most int64) string { return seeded.Text(r, "0123456789", least, most) }
	zeros := func(least, most int64) string { return seeded.Text(r, "0", least, most) }
	maybe := func(text string) string { return seeded.OneOf(r, "", text) }
	sign, first := maybe("-"), seeded.Text(r, "123456789", 1, 1)
	switch r.IntN(5) {
	case 0:
		exponent := seeded.Text(r, "eE", 1, 1) + seeded.Text(r, "-+", 0, 1) + digits(1, 3)
		return sign + seeded.OneOf(r, "0", first+digits(0, 22)) + maybe("."+digits(1, 24)) + maybe(exponent)
	case 1:
		return sign + "0." + zeros(0, 30) + digits(1, 21)
	case 2:
		return sign + first + digits(0, 8) + zeros(0, 12) + maybe("."+zeros(1, 12)) + maybe("e"+maybe("-")+maybe("1")+digits(1, 1))
	case 3: // at the edge of an integer type
		n := new(big.Int).Lsh(big.NewInt(1), seeded.OneOf[uint](r, 7, 8, 15, 16, 31, 32, 53, 63, 64))
		return sign + n.Add(n, big.NewInt(seeded.Between(r, -1, 1))).String() + seeded.OneOf(r, "", ".0", "e0", "0e-1")
	}
	// At or near the middle between two floats.
	precision := seeded.OneOf(r, 24, 53)
	middle := new(big.Float).SetInt64(seeded.Between(r, 1<<precision, 2<<precision-1) | 1)
	return middle.SetMantExp(middle, int(seeded.Between(r, -70, 10))).Text('f', r.IntN(71))
}

func checkLiterals(t *testing.T, check func(literal string, exact *big.Rat)) {
	seeded.Repeat(t, 1000, func(r *rand.Rand) {
		literal := drawLiteral(r)
		exact, ok := new(big.Rat).SetString(literal)
		require.True(t, ok)
		check(literal, exact)
	})
}

func TestFloatsAreRoundedAsStrconvRoundsThem(t *testing.T) {
	checkLiterals(t, func(literal string, _ *big.Rat) {
		for _, dst := range []any{new(float32), new(float64)} {
			got := reflect.ValueOf(dst).Elem()
			err := jsoncodec.Unmarshal([]byte(literal), dst)
			if want, tooLarge := strconv.ParseFloat(literal, got.Type().Bits()); tooLarge != nil {
				require.ErrorIs(t, err, codable.ErrRange, literal)
			} else {
				require.NoError(t, err, literal)
				require.Equal(t, math.Float64bits(want), math.Float64bits(got.Float()), "%s into %T", literal, dst)
			}
		}
	})
}

func TestIntegersAreExactOrRefused(t *testing.T) {
	checkLiterals(t, func(literal string, exact *big.Rat) {
		for _, dst := range []any{new(int), new(int8), new(int16), new(int32), new(int64), new(uint), new(uint8), new(uint16), new(uint32), new(uint64)} {
			got := reflect.ValueOf(dst).Elem()
			_, unfit := strconv.ParseUint(exact.RatString(), 10, got.Type().Bits())
			if got.CanInt() {
				_, unfit = strconv.ParseInt(exact.RatString(), 10, got.Type().Bits())
			}
			if err := jsoncodec.Unmarshal([]byte(literal), dst); unfit != nil {
				require.ErrorIs(t, err, codable.ErrRange, "%s into %T", literal, dst)
			} else {
				require.NoError(t, err, "%s into %T", literal, dst)
				require.Equal(t, exact.RatString(), fmt.Sprint(got), literal)
			}
		}
	})
}

func TestBigNumbersLoseNothing(t *testing.T) {
	checkLiterals(t, func(literal string, exact *big.Rat) {
		ratio, err := jsoncodec.Decode[*big.Rat]([]byte(literal))
		require.NoError(t, err)
		require.Equal(t, exact.String(), ratio.String(), literal)

		if whole, err := jsoncodec.Decode[*big.Int]([]byte(literal)); exact.IsInt() {
			require.NoError(t, err)
			require.Equal(t, exact.RatString(), whole.String(), literal)
		} else {
			require.ErrorIs(t, err, codable.ErrRange, literal)
		}

		spelling, err := jsoncodec.Decode[json.Number]([]byte(literal))
		require.NoError(t, err)
		require.Equal(t, literal, spelling.String())

		copied, err := jsoncodec.Decode[[]codable.Value]([]byte(`["before", ` + literal + `]`))
		require.NoError(t, err)
		require.NoError(t, copied[1].Decode(&spelling))
		require.Equal(t, literal, spelling.String(), "in a Value")
	})
}
