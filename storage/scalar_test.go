package storage_test

import (
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

func number(literal string) storage.Scalar {
	s, _ := storage.NumberScalar(literal)
	return s
}

func float(v float64) storage.Scalar { return storage.FloatScalar(v, 64) }

func orNil[T any](v T, ok bool) any {
	if !ok {
		return nil
	}
	return v
}

func TestNumberConvertsExactlyOrNotAtAll(t *testing.T) {
	cases := []struct {
		name                     string
		scalar                   storage.Scalar
		asInt, asUint, asFloat32 any
	}{
		{"negative", storage.IntScalar(math.MinInt64), int64(math.MinInt64), nil, -0x1p63},
		{"a whole float", float(3), int64(3), uint64(3), 3.0},
		{"a fraction", float(-0.5), nil, nil, -0.5},
		{"a float at the end of int64", float(0x1p63), nil, uint64(1 << 63), 0x1p63},
		{"a float at the end of uint64", float(0x1p64), nil, nil, 0x1p64},
		{"beyond float32", float(1e39), nil, nil, nil},
		{"infinity", float(math.Inf(1)), nil, nil, math.Inf(1)},
		{"a literal with an exponent", number("25e1"), int64(250), uint64(250), 250.0},
		{"a literal below float32", number("1e-60"), nil, nil, 0.0},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.asInt, orNil(c.scalar.Int()))
			assert.Equal(t, c.asUint, orNil(c.scalar.Uint()))
			assert.Equal(t, c.asFloat32, orNil(c.scalar.Float(32)))
		})
	}
	assert.Nil(t, orNil(float(math.NaN()).Int()))
}

func TestRat(t *testing.T) {
	got, err := float(0.1).Rat(100)
	require.NoError(t, err)
	assert.Equal(t, new(big.Rat).SetFloat64(0.1).String(), got.String())
	_, err = number("1e100").Rat(100)
	assert.ErrorIs(t, err, errors.ErrLimit)
	_, err = float(math.NaN()).Rat(100)
	assert.ErrorIs(t, err, errors.ErrRange)
}

func TestScalarEqual(t *testing.T) {
	epoch := time.Unix(0, 0)
	// The scalars of a group equal each other, and no others.
	groups := [][]storage.Scalar{
		{storage.IntScalar(1), number("1.0"), number("10e-1"), float(1)},
		{number("0.1"), float(0.1), storage.FloatScalar(float64(float32(0.1)), 32)},
		{number("-0"), storage.IntScalar(0)},
		{float(math.NaN())},
		{storage.StringScalar("1")},
		{storage.BytesScalar([]byte("1"))},
		{storage.BoolScalar(true)},
		{storage.TimeScalar(epoch.UTC()), storage.TimeScalar(epoch.In(time.FixedZone("", 3600)))},
	}
	for i, group := range groups {
		for j, others := range groups {
			for _, other := range others {
				assert.Equal(t, i == j, group[0].Equal(other), "groups %d and %d", i, j)
			}
		}
	}
}

func TestUntypedIsLedByItsTarget(t *testing.T) {
	cases := []struct {
		text storage.Untyped
		want storage.Kind
		gets storage.Scalar
	}{
		{"1", storage.KindNumber, storage.IntScalar(1)},
		{"1", storage.KindBool, storage.BoolScalar(true)},
		{"1", storage.KindString, storage.StringScalar("1")},
		{"007", storage.KindNumber, storage.StringScalar("007")},
		{"maybe", storage.KindBool, storage.StringScalar("maybe")},
	}
	for _, c := range cases {
		got, err := c.text.Unbox(c.want)
		require.NoError(t, err)
		assert.True(t, c.gets.Equal(got), "%s as %v", c.text, c.want)
	}
}
