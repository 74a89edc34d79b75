package yamlcodec_test

import (
	"bytes"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func addSeeds(f *testing.F) {
	for _, seed := range []string{
		"a: &a {x: 1, y: [no, 0x1F, .5e3, 010]}\nb:\n  <<: *a\n  x: |+\n    text\n\n",
		"%YAML 1.2\n%X\n--- # c\n- !!binary aGk=\n- ? [k]\n  : 2001-12-14 1:02:03 -5\n...\r\n---\r\n'b'",
		"\uFEFF{\"a\": \"\\ud83d\\ude00\u2028\", \"b\": !!float 1}\n---\n# off\n---\n",
		"a: !Fn::GetAZs\nb:\n- !x%20y\n",
		"%TAG !e! tag:e,1:\n---\n!k 0x1: !e!m\n  - !<u> >-\n   a\n  - [&b c: d, *b : {{ e }}, \"f\\\n g\"]\n",
		"%TAG !e! tag:e,1:\n---\n!k 0x1: !e!m\n  - !<0> 0",
		"a: 1\n---\n# \x80",
		"a: 1\n...\n%YAML 9\n---\n",
	} {
		f.Add([]byte(seed))
	}
}

func FuzzDecode(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := yamlcodec.Decode[codable.Value](data)
		if err != nil {
			require.NotEmpty(t, codable.Errors(err), "%v", err)
			return
		}
		text := marshal(t, v)
		back := decode[codable.Value](t, text)
		require.True(t, v.Equal(back), "%q", text)
		require.Equal(t, text, marshal(t, back))

		if plain, err := yamlcodec.Decode[any](data); err != nil {
			require.NotEmpty(t, codable.Errors(err), "%v", err)
		} else {
			text := marshal(t, plain)
			require.Equal(t, text, marshal(t, decode[any](t, text)))
		}
	})
}

func FuzzStream(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, err := collect(yamlcodec.Stream[codable.Value](bytes.NewReader(data), yamlcodec.SkipEmpty()))
		require.Equal(t, err != nil, codable.Errors(err) != nil, "%v", err)
		pieces, piecesErr := collect(yamlcodec.Stream[codable.Value](iotest.OneByteReader(bytes.NewReader(data)), yamlcodec.SkipEmpty()))
		require.Equal(t, codable.Errors(err), codable.Errors(piecesErr))
		require.Equal(t, marshal(t, whole), marshal(t, pieces))
		if err == nil && len(whole) == 1 {
			require.True(t, whole[0].Equal(decode[codable.Value](t, string(data))))
		}
	})
}
