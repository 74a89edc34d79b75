package plistcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestSwiftNull(t *testing.T) {
	type scores struct {
		Rounds []*int
		ByName map[string]*string
	}
	v := scores{[]*int{new(1), nil}, map[string]*string{"$null": nil}}
	for _, form := range []codable.Option{{}, plistcodec.Binary()} {
		swift := codable.New(plistcodec.Backend(), plistcodec.SwiftNull(), form)
		data, err := swift.Marshal(v)
		require.NoError(t, err)
		got, err := codable.Decode[scores](swift, data)
		require.NoError(t, err)
		assert.Equal(t, v, got)

		plain, err := plistcodec.Decode[any](data)
		require.NoError(t, err)
		assert.Equal(t, map[string]any{"Rounds": []any{int64(1), "$null"}, "ByName": map[string]any{"$null": "$null"}}, plain)

		_, err = swift.Marshal([]string{"$null"})
		assert.ErrorIs(t, err, codable.ErrUnsupported)
	}
}
