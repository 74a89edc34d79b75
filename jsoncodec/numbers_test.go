package jsoncodec_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// literals favours the numbers on which conversions go wrong.
var literals = rapid.SliceOfN(rapid.OneOf(
	rapid.StringMatching(`-?(0|[1-9][0-9]{0,22})(\.[0-9]{1,24})?([eE][-+]?[0-9]{1,3})?`),
	rapid.StringMatching(`-?0\.0{0,30}[0-9]{1,21}`),
	rapid.StringMatching(`-?[1-9][0-9]{0,8}0{0,12}(\.0{1,12})?(e-?1?[0-9])?`),
	rapid.Custom(func(t *rapid.T) string { // at the edge of an integer type
		n := new(big.Int).Lsh(big.NewInt(1), rapid.SampledFrom([]uint{7, 8, 15, 16, 31, 32, 53, 63, 64}).Draw(t, "bits"))
		n.Add(n, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "offset")))
		return rapid.StringMatching(`-?`+n.String()+`(\.0|e0|0e-1)?`).Draw(t, "spelling")
	}),
	rapid.Custom(func(t *rapid.T) string { // at or near the middle between two floats
		precision := rapid.SampledFrom([]int{24, 53}).Draw(t, "precision")
		odd := rapid.Uint64Range(1<<precision, 2<<precision-1).Draw(t, "mantissa") | 1
		middle := new(big.Float).SetUint64(odd)
		middle.SetMantExp(middle, rapid.IntRange(-70, 10).Draw(t, "exponent"))
		return middle.Text('f', rapid.IntRange(0, 70).Draw(t, "places"))
	}),
), 10, 10)

func checkLiterals(t *testing.T, check func(t *rapid.T, literal string, exact *big.Rat)) {
	rapid.Check(t, func(t *rapid.T) {
		for _, literal := range literals.Draw(t, "literals") {
			exact, ok := new(big.Rat).SetString(literal)
			require.True(t, ok)
			check(t, literal, exact)
		}
	})
}

func TestFloatsAreRoundedAsStrconvRoundsThem(t *testing.T) {
	checkLiterals(t, func(t *rapid.T, literal string, _ *big.Rat) {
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
	checkLiterals(t, func(t *rapid.T, literal string, exact *big.Rat) {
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
	checkLiterals(t, func(t *rapid.T, literal string, exact *big.Rat) {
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
