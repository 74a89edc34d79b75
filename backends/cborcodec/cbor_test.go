package cborcodec_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

var hex = packedtest.Hex

func integer(decimal string) *big.Int {
	v, _ := new(big.Int).SetString(decimal, 10)
	return v
}

func TestBackend(t *testing.T) {
	backendtest.Run(t, cborcodec.Backend(), backendtest.Traits{NoLines: true})
}

var readings = []packedtest.Reading{
	{"largest unsigned", hex("1b ffffffffffffffff"), uint64(math.MaxUint64)},
	{"smallest int64", hex("3b 7fffffffffffffff"), int64(math.MinInt64)},
	{"smallest negative", hex("3b ffffffffffffffff"), integer("-18446744073709551616")},
	{"small bignum with leading zeros", hex("c2 43 000007"), int64(7)},
	{"empty negative bignum", hex("c3 40"), int64(-1)},
	{"bignum in chunks", hex("c2 5f 41 01 41 00 ff"), int64(256)},
	{"half float", hex("f9 3e00"), 1.5},
	{"negative zero", hex("f9 8000"), math.Copysign(0, -1)},
	{"NaN", hex("f9 7e00"), math.NaN()},
	{"decimal fraction", hex("c4 82 21 19 6ab3"), 273.15},
	{"decimal fraction of indefinite length", hex("c4 9f 20 c2 41 05 ff"), 0.5},
	{"text in chunks", hex("7f 62 c3a9 60 61 21 ff"), "é!"},
	{"bytes without chunks", hex("5f ff"), []byte{}},
	{"time as seconds", hex("c1 20"), time.Unix(-1, 0).UTC()},
	{"time as a float", hex("c1 fb 41d452d9ec066666"), time.Unix(1363896240, 1e8).UTC()},
	{"time as text", append(hex("c0 74"), "2013-03-21T20:04:00Z"...), time.Unix(1363896240, 0).UTC()},
	{"time with offset zero", append(hex("c0 78 19"), "1970-01-01T00:00:00+00:00"...), time.Unix(0, 0).UTC()},
	{"self-described", hex("d9 d9f7 81 01"), []any{int64(1)}},
	{"time inside a dropped tag", hex("d9 d9f7 c1 00"), time.Unix(0, 0).UTC()},
	{"undefined", hex("f7"), nil},
	{"simple value", hex("f8 ff"), cborcodec.Simple(255)},
	{"integer keys", hex("a3 01 f5 20 f4 c2 49 010000000000000000 f6"), map[string]any{"1": true, "-1": false, "18446744073709551616": nil}},
	{"self-described key", hex("a1 d9 d9f7 61 61 f6"), map[string]any{"a": nil}},
	{"other keys", hex("a3 42 00ff f6 82 01 02 f6 f5 f6"), map[string]any{"h'00ff'": nil, "[1, 2]": nil, "true": nil}},
}

func TestRead(t *testing.T) { packedtest.Reads(t, cborcodec.Backend(), readings) }

var refusals = []packedtest.Refusal{
	{"empty", nil, codable.ErrSyntax, "unexpected end of input"},
	{"two values", hex("01 02"), codable.ErrSyntax, "after the top value (offset 1)"},
	{"reserved byte", hex("a1 61 61 82 00 1c"), codable.ErrSyntax, "no value starts with this byte (offset 5)"},
	{"integer of indefinite length", hex("1f"), codable.ErrSyntax, "no value starts with this byte"},
	{"stray break", hex("81 ff"), codable.ErrSyntax, "a break stands where a value belongs (offset 1)"},
	{"long form of a short simple value", hex("f8 18"), codable.ErrSyntax, "takes one byte, not two"},
	{"invalid UTF-8", hex("81 61 ff"), codable.ErrSyntax, "invalid UTF-8 (offset 1)"},
	{"invalid UTF-8 in a key", hex("a1 61 ff 00"), codable.ErrSyntax, "invalid UTF-8 (offset 1)"},
	{"invalid UTF-8 inside a key", hex("a1 81 61 ff 00"), codable.ErrSyntax, "with the wrong content (offset 1)"},
	{"character split over chunks", hex("7f 61 c3 61 a9 ff"), codable.ErrSyntax, "invalid UTF-8 (offset 1)"},
	{"chunk of chunks", hex("5f 5f ff ff"), codable.ErrSyntax, "with a definite length (offset 1)"},
	{"time of NaN", hex("c1 f9 7e00"), codable.ErrRange, "a year from 0 to 9999"},
	{"time of infinity", hex("c1 f9 7c00"), codable.ErrRange, "a year from 0 to 9999"},
	{"time in milliseconds", hex("c1 1b 0000018bcfe56800"), codable.ErrRange, "a year from 0 to 9999"},
	{"time of null", hex("c1 f6"), codable.ErrSyntax, "tag 1 needs an integer or a float"},
	{"time of other text", hex("c0 61 78"), codable.ErrInvalidValue, "such as 2006-01-02T15:04:05Z"},
	{"offset of a day", append(hex("c0 78 19"), "1970-01-01T00:00:00+24:00"...), codable.ErrInvalidValue, "such as 2006-01-02T15:04:05Z"},
	{"bignum of text", hex("c2 61 31"), codable.ErrSyntax, "a bignum needs a byte string"},
	{"decimal fraction of three", hex("c4 83 00 00 00"), codable.ErrSyntax, "both integers"},
	{"decimal fraction of a number", hex("c4 00"), codable.ErrSyntax, "both integers"},
	{"decimal fraction beyond a float", hex("c4 82 1b ffffffffffffffff 01"), codable.ErrRange, "too large for float64"},
	{"string reference", hex("d9 0100 82 63 616263 d8 19 00"), codable.ErrInvalidValue, "are not supported (offset 8)"},
	{"shared reference", hex("d8 1c 81 d8 1d 00"), codable.ErrInvalidValue, "are not supported (offset 3)"},
	{"integer and text key alike", hex("a2 01 00 61 31 00"), codable.ErrDuplicateKey, "(offset 3)"},
	{"array length that lies", hex("9b ffffffffffffffff 00"), codable.ErrSyntax, "end of input (offset 10)"},
	{"map length that lies", hex("ba 7fffffff"), codable.ErrSyntax, "end of input (offset 5)"},
	{"length that is 1 in 32 bits", hex("5b 0000000100000001 00"), codable.ErrSyntax, "end of input"},
	{"such a length in a key", hex("a1 9b 0000000100000001 00 00"), codable.ErrSyntax, "end of input (offset 12)"},
}

func TestRefuse(t *testing.T) { packedtest.Refuses(t, cborcodec.Backend(), refusals) }

func TestLimits(t *testing.T) {
	million := func(item string) []byte { return bytes.Repeat(hex(item), 1e6) }
	bignum := slices.Concat(hex("c2 5a 003d0900"), million("ffffffff"))
	packedtest.Refuses(t, cborcodec.Backend(), []packedtest.Refusal{
		{"arrays", million("81"), codable.ErrLimit, "1000 levels (offset 1000)"},
		{"maps", million("bf 00"), codable.ErrLimit, "1000 levels (offset 2000)"},
		{"tags", million("c6"), codable.ErrLimit, "1000 levels (offset 1000)"},
		{"keys", million("a1"), codable.ErrLimit, "longer than 4 KiB (offset 1)"},
		{"tags in a key", slices.Concat(hex("a1"), million("c1")), codable.ErrLimit, "longer than 4 KiB (offset 1)"},
		{"bignum", bignum, codable.ErrLimit, "10000 characters"},
		{"bignum as a key", slices.Concat(hex("a1"), bignum), codable.ErrLimit, "10000 characters (offset 1)"},
		{"bignum in a key", slices.Concat(hex("a1 81"), bignum), codable.ErrLimit, "longer than 4 KiB (offset 1)"},
		{"mantissa", slices.Concat(hex("c4 82 00"), bignum), codable.ErrLimit, "10000 characters (offset 3)"},
	})
}

func TestMapOfIndefiniteLength(t *testing.T) {
	type status struct {
		N  int
		Ok bool
	}
	got, err := cborcodec.Decode[status](hex("bf 61 6e 07 62 6f 6b f5 ff"))
	require.NoError(t, err)
	assert.Equal(t, status{7, true}, got)
}

func TestUndefinedAndSimpleValuesAreNoNumbers(t *testing.T) {
	_, err := cborcodec.Decode[int](hex("f7"))
	assert.ErrorIs(t, err, codable.ErrValueNotFound)
	_, err = cborcodec.Decode[int](hex("f0"))
	assert.ErrorIs(t, err, codable.ErrInvalidValue)

	got, err := cborcodec.Decode[cborcodec.Simple](hex("f0"))
	require.NoError(t, err)
	assert.EqualValues(t, 16, got)
	_, err = jsoncodec.Marshal(got)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
	_, err = cborcodec.Marshal(cborcodec.Simple(21))
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestWrite(t *testing.T) {
	type point struct {
		_    struct{} `cbor:",toarray"`
		X, Y int
	}
	for _, c := range []struct {
		name  string
		value any
		want  []byte
	}{
		{"floats", []float64{1.5, 100000, 1.1, math.NaN()}, hex("84 f9 3e00 fa 47c35000 fb 3ff199999999999a f9 7e00")},
		{"smallest negative", integer("-18446744073709551616"), hex("3b ffffffffffffffff")},
		{"bignum", integer("18446744073709551616"), hex("c2 49 010000000000000000")},
		{"number that a float holds", json.Number("1.50"), hex("f9 3e00")},
		{"number with more digits", json.Number("-1.8446744073709551617E3"), hex("c4 82 2f c3 49 010000000000000000")},
		{"number beyond a float", json.Number("1e999"), hex("c4 82 19 03e7 01")},
		{"zero time", time.Time{}, append(hex("c0 74"), "0001-01-01T00:00:00Z"...)},
		{"time", time.Unix(0, 1).In(time.FixedZone("", 3600)), append(hex("c0 78 23"), "1970-01-01T01:00:00.000000001+01:00"...)},
		{"integer keys", map[int]bool{-1: true}, hex("a1 20 f5")},
		{"text key of digits", map[string]bool{"1": true}, hex("a1 61 31 f5")},
		{"toarray", point{X: 1, Y: 2}, hex("82 01 02")},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := cborcodec.Marshal(c.value)
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
		})
	}
}

func TestDecimalFractionIsExact(t *testing.T) {
	want, _ := new(big.Rat).SetString("-12345678901234567890.123456789")
	data, err := cborcodec.Marshal(want)
	require.NoError(t, err)
	got, err := cborcodec.Decode[*big.Rat](data)
	require.NoError(t, err)
	assert.Equal(t, want.String(), got.String())
}

func TestShortFloatKeepsItsDigitsInText(t *testing.T) {
	v, err := cborcodec.Decode[codable.Value](hex("fa 4f000000"))
	require.NoError(t, err)
	assert.Equal(t, "2147483648", v.String())
}

func FuzzDecode(f *testing.F) {
	for _, c := range readings {
		f.Add(c.Input)
	}
	for _, c := range refusals {
		f.Add(c.Input)
	}
	codec := codable.New(cborcodec.Backend())
	library, err := cbor.DecOptions{MaxNestedLevels: math.MaxUint16}.DecMode()
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		packedtest.Survives(t, codec, data)
		if _, err := cborcodec.Decode[codable.Value](data); err == nil {
			require.NoError(t, library.Wellformed(data))
		}
	})
}
