package msgpackcodec_test

import (
	"cmp"
	"encoding/json"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

// A vector of kawanet/msgpack-test-suite is one value and all its encodings.
// If no other field is set, the value is nil.
type vector struct {
	Msgpack []string

	Bool, String, Array, Map any
	Number                   json.Number
	Bignum                   string
	Binary                   *string
	Timestamp                []int64
	Ext                      []any
}

func TestSuite(t *testing.T) {
	file, err := os.ReadFile(suites.Path(t, "suites/msgpack/msgpack-test-suite.json"))
	require.NoError(t, err)
	var groups map[string][]vector
	require.NoError(t, json.Unmarshal(file, &groups))
	count := 0
	for group, vectors := range groups {
		for _, v := range vectors {
			for _, encoding := range v.Msgpack {
				count++
				t.Run(group+"/"+encoding, func(t *testing.T) { checkEncoding(t, v, hex(encoding)) })
			}
		}
	}
	assert.Equal(t, 233, count)
}

func checkEncoding(t *testing.T, v vector, data []byte) {
	got, err := msgpackcodec.Decode[any](data)
	require.NoError(t, err)
	v.check(t, got)

	written, err := msgpackcodec.Marshal(got)
	require.NoError(t, err)
	got, err = msgpackcodec.Decode[any](written)
	require.NoError(t, err)
	v.check(t, got)

	for size := range data {
		_, err := msgpackcodec.Decode[any](data[:size])
		require.ErrorIs(t, err, codable.ErrSyntax, "cut to %d bytes", size)
	}
}

func (v vector) check(t *testing.T, got any) {
	switch {
	case v.Number != "" || v.Bignum != "":
		want, _ := new(big.Rat).SetString(cmp.Or(v.Bignum, string(v.Number)))
		assert.Equal(t, want.String(), exactly(got).String())
	case v.Binary != nil:
		assert.Equal(t, hex(*v.Binary), got)
	case v.Timestamp != nil:
		assert.Equal(t, time.Unix(v.Timestamp[0], v.Timestamp[1]).UTC(), got)
	case v.Ext != nil:
		assert.Equal(t, extension(int8(v.Ext[0].(float64)), v.Ext[1].(string)), got)
	default:
		want, err := json.Marshal(cmp.Or(v.Bool, v.String, v.Array, v.Map))
		require.NoError(t, err)
		text, err := json.Marshal(got)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(text))
	}
}

func exactly(number any) *big.Rat {
	switch number := number.(type) {
	case int64:
		return new(big.Rat).SetInt64(number)
	case uint64:
		return new(big.Rat).SetUint64(number)
	}
	return new(big.Rat).SetFloat64(number.(float64))
}
