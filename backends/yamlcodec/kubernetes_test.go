package yamlcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestAPortIsANumberOrAName(t *testing.T) {
	type port any
	number, name := codable.Case[uint16](""), codable.Case[string]("")
	for _, ports := range []codable.Option{
		codable.Union[port](codable.Untagged(), number, name),
		codable.Union[port](codable.Untagged(), name, number),
	} {
		got, err := yamlcodec.Decode[[]port]([]byte(`[80, "80", http, true]`), ports)
		require.NoError(t, err)
		assert.Equal(t, []port{uint16(80), "80", "http", "true"}, got)

		_, err = yamlcodec.Decode[port]([]byte(`80800`), ports)
		assert.ErrorIs(t, err, codable.ErrRange)
	}
}

func TestOctalLeadingZero(t *testing.T) {
	data := []byte(`[0644, -010, !!int 0755, 019, 007, 10, 01.5, "0644"]`)
	got, err := yamlcodec.Decode[[]any](data, yamlcodec.OctalLeadingZero())
	require.NoError(t, err)
	assert.Equal(t, []any{int64(0o644), int64(-8), int64(0o755), int64(19), int64(7), int64(10), 1.5, "0644"}, got)

	text, err := yamlcodec.Decode[string]([]byte(`0644`), yamlcodec.OctalLeadingZero())
	require.NoError(t, err)
	assert.Equal(t, "0644", text)
}
