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
