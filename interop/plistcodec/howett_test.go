package plistcodec_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"howett.net/plist"
	"pgregory.net/rapid"

	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is parsed later, and wins
	os.Exit(m.Run())
}

// inBothForms runs a test with our codec and howett.net/plist's format for each form.
func inBothForms(t *testing.T, test func(t *testing.T, codec *codable.Codec, format int)) {
	t.Run("XML", func(t *testing.T) { test(t, codable.New(plistcodec.Backend()), plist.XMLFormat) })
	t.Run("binary", func(t *testing.T) {
		test(t, codable.New(plistcodec.Backend(), plistcodec.Binary()), plist.BinaryFormat)
	})
}

func values(depth int) *rapid.Generator[any] {
	text := rapid.StringOf(rapid.RuneFrom([]rune("ab <>&\"']\t\r\né世😀")))
	kinds := []*rapid.Generator[any]{
		text.AsAny(), rapid.Bool().AsAny(), rapid.Int64().AsAny(), rapid.Float64().AsAny(),
		rapid.Uint64Min(math.MaxInt64 + 1).AsAny(), rapid.SliceOfN(rapid.Byte(), 1, 300).AsAny(),
		rapid.Map(rapid.Int64Range(-1e9, 4e9), func(seconds int64) any { return time.Unix(seconds, 0).UTC() }),
	}
	if depth > 0 {
		inner := values(depth - 1)
		kinds = append(kinds, rapid.SliceOf(inner).AsAny(), rapid.MapOf(text, inner).AsAny())
	}
	return rapid.OneOf(kinds...)
}

// signed returns what howett.net/plist has read, with our types for integers.
func signed(v any) any {
	return withLeaves(v, func(leaf any) any {
		if n, ok := leaf.(uint64); ok && n <= math.MaxInt64 {
			return int64(n)
		}
		return leaf
	})
}

func agree(t require.TestingT, codec *codable.Codec, format int, want any) {
	theirs, err := plist.MarshalIndent(want, format, "\t")
	require.NoError(t, err)
	got, err := codable.Decode[any](codec, theirs)
	require.NoError(t, err)
	require.Equal(t, want, got)

	ours, err := codec.Marshal(want)
	require.NoError(t, err)
	var read any
	found, err := plist.Unmarshal(ours, &read)
	require.NoError(t, err)
	require.Equal(t, format, found)
	require.Equal(t, want, signed(read))
}

func TestAgreesWithHowett(t *testing.T) {
	inBothForms(t, func(t *testing.T, codec *codable.Codec, format int) {
		rapid.Check(t, func(t *rapid.T) { agree(t, codec, format, rapid.SliceOf(values(2)).Draw(t, "values")) })
	})
}

func TestWideReferencesAgreeWithHowett(t *testing.T) {
	for _, size := range []int{14, 15, 254, 255, 256, 66_000} {
		want := make([]any, size)
		for i := range want {
			want[i] = int64(i)
		}
		agree(t, codable.New(plistcodec.Backend(), plistcodec.Binary()), plist.BinaryFormat, want)
	}
}

func TestUIDsAgreeWithHowett(t *testing.T) {
	inBothForms(t, func(t *testing.T, codec *codable.Codec, format int) {
		uids := []any{plist.UID(1), plist.UID(70_000)}
		data, err := plist.Marshal(uids, format)
		require.NoError(t, err)
		got, err := codable.Decode[[]map[string]int](codec, data)
		require.NoError(t, err)
		assert.Equal(t, []map[string]int{{"CF$UID": 1}, {"CF$UID": 70_000}}, got)

		data, err = codec.Marshal(got)
		require.NoError(t, err)
		var read any
		_, err = plist.Unmarshal(data, &read)
		require.NoError(t, err)
		assert.Equal(t, uids, read)
	})
}

func TestWrite(t *testing.T) {
	type sparse struct {
		First *int
		List  []int
		Inner struct{ Only *int }
		Last  any
	}
	inBothForms(t, func(t *testing.T, codec *codable.Codec, _ int) {
		for _, c := range []struct {
			name        string
			value, want any
			err         error
		}{
			{name: "null members", value: sparse{}, want: map[string]any{"List": []any{}, "Inner": map[string]any{}}},
			{name: "integer keys", value: map[int]bool{7: true}, want: map[string]any{"7": true}},
			{name: "whole real", value: 2.0, want: 2.0},
			{name: "infinities", value: []float64{math.Inf(1), math.Inf(-1)}, want: []any{math.Inf(1), math.Inf(-1)}},
			{name: "zero time", value: time.Time{}, want: time.Time{}},
			{name: "time in a zone", value: time.Unix(60, 0).In(time.FixedZone("", 3600)), want: time.Unix(60, 0).UTC()},
			{name: "no UID", value: map[string]int{"CF$UID": -1}, want: map[string]any{"CF$UID": int64(-1)}},
			{name: "null on top", value: nil, err: codable.ErrUnsupported},
			{name: "null element", value: map[string][]any{"a": {nil}}, err: codable.ErrUnsupported},
			{name: "integer beyond 64 bits", value: json.Number("18446744073709551616"), err: codable.ErrUnsupported},
			{name: "real beyond 64 bits", value: json.Number("1e999"), err: codable.ErrUnsupported},
			{name: "year 10000", value: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), err: codable.ErrRange},
		} {
			t.Run(c.name, func(t *testing.T) {
				data, err := codec.Append([]byte("kept"), c.value)
				require.ErrorIs(t, err, c.err)
				got, err := codable.Decode[any](codec, data[len("kept"):])
				require.NoError(t, err)
				assert.Equal(t, c.want, got)
			})
		}
	})
}

func TestFractionOfASecond(t *testing.T) {
	moment := time.Date(2024, 5, 6, 7, 8, 9, 123456000, time.UTC)
	inBothForms(t, func(t *testing.T, codec *codable.Codec, format int) {
		_, err := codec.Marshal(time.Date(9999, 12, 31, 23, 59, 59, 999999999, time.UTC))
		require.ErrorIs(t, err, codable.ErrUnsupported)

		data, err := codec.Marshal(moment)
		if format == plist.XMLFormat {
			require.ErrorIs(t, err, codable.ErrUnsupported)
			return
		}
		require.NoError(t, err)
		got, err := codable.Decode[time.Time](codec, data)
		require.NoError(t, err)
		assert.Equal(t, moment, got)
	})
}

// withLeaves returns v with each of its scalars changed.
func withLeaves(v any, change func(any) any) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = withLeaves(v[i], change)
		}
		return v
	case map[string]any:
		for key := range v {
			v[key] = withLeaves(v[key], change)
		}
		return v
	}
	return change(v)
}
