package backends_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

func checkComesBack[T any](t *testing.T, codec *codable.Codec, want T) {
	t.Helper()
	data, err := codec.Marshal(want)
	require.NoError(t, err)
	var got T
	require.NoError(t, codec.Unmarshal(data, &got))
	assert.True(t, reflect.DeepEqual(want, got), "another value came back") // a diff would be huge
}

// checkLimit checks that a value of the largest size comes back, and that a larger one is not written.
func checkLimit[T any](t *testing.T, backend codable.Backend, largest int, ofSize func(int) T) {
	t.Helper()
	codec := codable.New(backend)
	checkComesBack(t, codec, ofSize(largest))
	_, err := codec.Marshal(ofSize(largest + 1))
	assert.ErrorIs(t, err, codable.ErrLimit)
}

// No option raises these limits of the readers, so what is written past them would be lost.
func TestWritersKeepToTheFixedLimitsOfReaders(t *testing.T) {
	for name, start := range map[string]string{"plain": "q", "like a formula": "=", "like a deep path": strings.Repeat("a.", 2000)} {
		t.Run("CSV column, "+name, func(t *testing.T) {
			checkLimit(t, csvcodec.Backend(), 10_000, func(size int) []map[string]int {
				return []map[string]int{{start + strings.Repeat("q", size-len(start)): 1}}
			})
		})
	}
	t.Run("CSV column, nested", func(t *testing.T) {
		checkLimit(t, csvcodec.Backend(), 10_000, func(size int) []any {
			return []any{map[string]any{"a": map[string]any{strings.Repeat("q", size-len("a.")): "x"}}}
		})
	})
	for name, key := range map[string]string{"element": "{%}a", "attribute": "@{%}a"} {
		t.Run("XML namespace of an "+name, func(t *testing.T) {
			write := func(size int) ([]byte, error) {
				return xmlcodec.Marshal(spaced{Rest: map[string]string{strings.Replace(key, "%", strings.Repeat("q", size), 1): "x"}})
			}
			data, err := write(1000)
			require.NoError(t, err)
			assert.Contains(t, string(data), strings.Repeat("q", 1000))
			got, err := xmlcodec.Decode[spaced](data)
			require.NoError(t, err)
			assert.Len(t, got.Rest, 1)

			_, err = write(1001)
			assert.ErrorIs(t, err, codable.ErrLimit)
		})
	}
}

// Only MaxSize and MaxMemory bound the number of keys, and ordinary data stays far below them.
func TestVeryManyKeysComeBack(t *testing.T) {
	t.Run("form", func(t *testing.T) {
		checkComesBack(t, codable.New(formcodec.Backend()), struct{ A []int8 }{make([]int8, 1<<20+1)})
	})
	t.Run(".env file", func(t *testing.T) {
		variables := map[string]int{}
		for i := range 250_001 {
			variables["A"+strconv.Itoa(i)] = i
		}
		checkComesBack(t, codable.New(envcodec.Backend()), variables)
	})
}

type spaced struct {
	Rest map[string]string `codable:",rest"`
}
