package jsoncodec_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestHostileInputIsRefused(t *testing.T) {
	const million = 1_000_000
	cases := []struct {
		name, input string
		dst         any
		want        error
	}{
		{"a million arrays", strings.Repeat("[", million) + strings.Repeat("]", million), new(any), codable.ErrLimit},
		{"a million objects", strings.Repeat(`{"a":`, million), new(struct{}), codable.ErrLimit},
		{"millions of digits", strings.Repeat("9", 3*million), new(big.Int), codable.ErrLimit},
		{"millions of decimals", "0." + strings.Repeat("1", 3*million), new(float64), codable.ErrLimit},
		{"millions of digits in an exponent", "1e" + strings.Repeat("1", 3*million), new(any), codable.ErrLimit},
		{"millions of digits in a string", `"` + strings.Repeat("9", 3*million) + `"`, new(big.Rat), codable.ErrLimit},
		{"an exponent of a billion", "1e1000000000", new(big.Float), codable.ErrLimit},
		{"an exponent beyond 64 bits", "1e18446744073709551616", new(int), codable.ErrRange},
		{"a string without end", `"` + strings.Repeat(`\\`, million/4), new(any), codable.ErrSyntax},
		{"a word without end", "[" + strings.Repeat("x", million/4), new(any), codable.ErrSyntax},
		{"a long key", `{"` + strings.Repeat("k", million) + `": true}`, new(map[string]int), codable.ErrTypeMismatch},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			fault := soleFault(t, jsoncodec.Unmarshal([]byte(c.input), c.dst))
			assert.ErrorIs(t, fault, c.want)
			assert.Less(t, len(fault.Error()), 400, "the message stays short")
		})
	}
}

const everyToken = `{"a": [true, false, null, -1.5e+10, 0, "é😀\n\u00e9\ud83d\ude00"], "b\"": {"c": {}, "d": []}}`

func TestInputCutOffAtEveryByte(t *testing.T) {
	for size := 1; size < len(everyToken); size++ {
		cut := everyToken[:size]
		fault := soleFault(t, jsoncodec.Unmarshal([]byte(cut), new(any)))
		assert.ErrorIs(t, fault, codable.ErrSyntax, cut)
		if utf8.ValidString(cut) {
			assert.Contains(t, fault.Detail, "cut off", cut)
			assert.Equal(t, positionAfter(cut), fault.Position, cut)
		}
	}
}

// FuzzDecode checks that every refusal is one located fault, and that what
// decodes survives a round trip.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{everyToken, `{a: 01}`, `[1,]`, "\ufeff[1e999]", "\xff\xfe1\x00", "[\"\xff\"]", `{"a": {"b": 1]`, `{"a" "b"}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := jsoncodec.Decode[any](data)
		require.Equal(t, err != nil, len(codable.Errors(err)) > 0)
		for _, fault := range codable.Errors(err) {
			require.Positive(t, fault.Position.Line)
			require.NotContains(t, fault.Error(), "\n")
			if errors.Is(fault, codable.ErrSyntax) {
				require.NotEmpty(t, soleFault(t, err).Detail)
			}
		}
		if err != nil {
			return
		}
		value, err := jsoncodec.Decode[codable.Value](data)
		require.NoError(t, err)
		encoded, err := jsoncodec.Marshal(value)
		require.NoError(t, err)
		again, err := jsoncodec.Decode[codable.Value](encoded)
		require.NoError(t, err)
		require.True(t, value.Equal(again), "%s", encoded)
	})
}
