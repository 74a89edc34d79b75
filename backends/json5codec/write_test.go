package json5codec_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func encode(t *testing.T, v any, opts ...codable.Option) string {
	t.Helper()
	data, err := json5codec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}

func TestOutputIsThatOfJSON(t *testing.T) {
	v := object{"a": []any{1.5, object{}, []int{}, [][]byte{{1}}}, `"[:,\`: "<&>\u2028", "n": nil}
	for name, opts := range map[string][]codable.Option{
		"compact":  nil,
		"indented": {codable.Indent("\t")},
		"escaped":  {codable.EscapeHTML()},
		"both":     {codable.Indent("  "), codable.EscapeHTML()},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := jsoncodec.Append([]byte("<[ "), v, opts...)
			require.NoError(t, err)
			got, err := codable.New(json5codec.Backend(), opts...).Append([]byte("<[ "), v)
			require.NoError(t, err)
			assert.Equal(t, string(want), string(got))
		})
	}
}

func TestNonFinite(t *testing.T) {
	got := encode(t, []float64{math.NaN(), math.Inf(-1)}, codable.Indent(" "), codable.EscapeHTML())
	assert.Equal(t, "[\n NaN,\n -Infinity\n]", got)
}
