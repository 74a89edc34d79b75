package json5codec_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

const everything = `// a comment
{a: [0x1F, -.5e-3, +5., -Infinity, NaN, true, null,], /* another */
 é\u0061: 'a\x41\ud83d\ude00\
b', "c": {},}`

func TestCutOff(t *testing.T) {
	for end := range len(everything) {
		require.ErrorIs(t, refusal(t, everything[:end]), codable.ErrSyntax, everything[:end])
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	f.Add([]byte(`{"a":[1,-0,2.50E+3,"\u00e9\n"],"b":{"a":false}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := json5codec.Decode[codable.Value](data)
		if asJSON, refused := jsoncodec.Decode[codable.Value](data); refused == nil {
			require.NoError(t, err)
			require.True(t, v.Equal(asJSON))
		}
		if err != nil {
			require.ErrorIs(t, err, codable.ErrDataCorrupted)
			require.NotZero(t, codable.Errors(err)[0].Position.Line)
			return
		}
		for _, text := range []string{encode(t, v), encode(t, v, codable.Indent(" "), codable.EscapeHTML())} {
			require.True(t, v.Equal(decode[codable.Value](t, text)), text)
		}
	})
}
