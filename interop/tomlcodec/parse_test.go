package tomlcodec_test

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
)

const everything = `# a comment
title = "a\té\u00e9" # another
a.'b c'."d" = [0x1F, -1_0, 1.5e-3, inf, nan, true, [], {x.y = 1, z = [{}]}]
times = [1979-05-27T07:32:00.5-07:00, 1979-05-27 07:32, 1979-05-27, 07:32:00]
text = """
one "two" \
  three"""
raw = '''a\b'''

[t.u]
[t]
v.w = 1

[[list]]
[list.sub]
[[list]]
`

func TestCutOff(t *testing.T) {
	for end := range len(everything) {
		checkInput(t, []byte(everything[:end]))
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything))
	f.Add([]byte("[a.b.c]\n[a]\nx.d = 1\n[[e]]\n[e.f]\n[a.b.g]"))
	f.Add([]byte("a = '''\r\n1\r\n'''\r\n[a.b]"))
	f.Fuzz(checkInput)
}

// checkInput compares the verdict on data with go-toml's, and writes back what is valid.
func checkInput(t *testing.T, data []byte) {
	v, err := tomlcodec.Decode[codable.Value](data)
	// The library's own decoder takes no byte-order mark, and has other limits.
	if (len(data) == 0 || data[0] < utf8.RuneSelf) && !errors.Is(err, codable.ErrLimit) {
		oracle := toml.Unmarshal(data, new(any))
		require.True(t, oracle != nil || err == nil, "go-toml takes what is refused: %v", err)
		require.True(t, oracle == nil || err != nil, "go-toml refuses what is taken: %v", oracle)
	}
	if err != nil {
		require.ErrorIs(t, err, codable.ErrDataCorrupted)
		require.NotZero(t, codable.Errors(err)[0].Position.Line)
		return
	}
	text := encode(t, v)
	require.True(t, v.Equal(decode[codable.Value](t, text)), text)
}

func decode[T any](t *testing.T, text string, opts ...codable.Option) T {
	t.Helper()
	v, err := tomlcodec.Decode[T]([]byte(text), opts...)
	require.NoError(t, err)
	return v
}

func encode(t *testing.T, v any, opts ...codable.Option) string {
	t.Helper()
	data, err := tomlcodec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}
