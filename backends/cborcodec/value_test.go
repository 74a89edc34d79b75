package cborcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestNegativeZeroKeepsItsSignThroughAValue(t *testing.T) {
	const positive, negative = "\x00", "\xf9\x80\x00"
	for literal, want := range map[string]string{"0": positive, "-0": negative, "-0.0": negative, "-0e1": negative} {
		v, err := jsoncodec.Decode[codable.Value]([]byte(literal))
		require.NoError(t, err)
		data, err := cborcodec.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, want, string(data), literal)

		n, err := cborcodec.Decode[uint](data)
		require.NoError(t, err, literal)
		assert.Zero(t, n)
	}
}

func TestKeysKeepTheirTypesThroughAValue(t *testing.T) {
	for name, key := range map[string]string{
		"h'61'": "\x41a", "h''": "\x40", "h'62'": "\x65h'62'", "7": "\x07",
		"false": "\xf4", "true": "\xf5", "null": "\xf6", "undefined": "\xf7", "simple(16)": "\xf0", "simple(255)": "\xf8\xff",
		"1.5": "\xf9\x3e\x00", "-0.0": "\xf9\x80\x00", "-Infinity": "\xf9\xfc\x00", "NaN": "\xf9\x7e\x00",
		"0.10000000149011612": "\xfa\x3d\xcc\xcc\xcd", "1.1": "\xfb\x3f\xf1\x99\x99\x99\x99\x99\x9a",
	} {
		input := "\xa1" + key + "\x01"
		v, err := cborcodec.Decode[codable.Value]([]byte(input))
		require.NoError(t, err)
		assert.Equal(t, `{"`+name+`":1}`, v.String())

		data, err := cborcodec.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, input, string(data), name)

		data, err = cborcodec.Marshal(v.Set(2, name), codable.SortKeys())
		require.NoError(t, err)
		assert.Equal(t, "\xa1"+key+"\x02", string(data), name)
	}
}
