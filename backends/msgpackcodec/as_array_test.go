package msgpackcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
)

func TestAsArrayNeedsNoDialect(t *testing.T) {
	type point struct {
		_msgpack struct{} `msgpack:",as_array"` //nolint:unused // only its tag counts
		X, Y     int
	}
	want, err := msgpack.Marshal(point{X: 1, Y: 2})
	require.NoError(t, err)
	data, err := msgpackcodec.Marshal(point{X: 1, Y: 2})
	require.NoError(t, err)
	assert.Equal(t, want, data)

	got, err := msgpackcodec.Decode[point](data)
	require.NoError(t, err)
	assert.Equal(t, point{X: 1, Y: 2}, got)
}
