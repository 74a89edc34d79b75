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

// checkLimit checks that a value of the largest size comes back, and that a larger one is not written.
func checkLimit[T any](t *testing.T, backend codable.Backend, largest int, ofSize func(int) T, opts ...codable.Option) {
	t.Helper()
	codec := codable.New(backend, opts...)
	want := ofSize(largest)
	data, err := codec.Marshal(want)
	require.NoError(t, err)
	var got T
	require.NoError(t, codec.Unmarshal(data, &got))
	assert.True(t, reflect.DeepEqual(want, got), "another value came back") // a diff would be huge

	_, err = codec.Marshal(ofSize(largest + 1))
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
	t.Run("form", func(t *testing.T) {
		type point struct{ X int8 }
		type form struct {
			Points []point
			Note   *string
			A      []int8
		}
		// Besides the values of A, it has the top object, two keys, and three parts for each point.
		checkLimit(t, formcodec.Backend(), 1<<20-9, func(size int) form { return form{Points: make([]point, 2), A: make([]int8, size)} })
	})
	t.Run(".env file", func(t *testing.T) {
		checkLimit(t, envcodec.Backend(), 250_000, func(size int) map[string]int {
			variables := make(map[string]int, size)
			for i := range size {
				variables["A"+strconv.Itoa(i)] = i
			}
			return variables
		})
	})
}

type spaced struct {
	Rest map[string]string `codable:",rest"`
}
