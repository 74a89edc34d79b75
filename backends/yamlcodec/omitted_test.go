package yamlcodec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestAKeyWithOnlyCommentsIsAnEmptyStruct(t *testing.T) {
	type log struct {
		Level string `codable:"level,default=info"`
	}
	type settings struct {
		Log   log
		Debug *log
	}
	got, err := yamlcodec.Decode[settings]([]byte("log:\n  # level: debug\ndebug:\n"))
	require.NoError(t, err)
	assert.Equal(t, settings{Log: log{"info"}}, got)

	value, err := yamlcodec.Decode[codable.Value]([]byte("log:\n"))
	require.NoError(t, err)
	require.NoError(t, value.Decode(new(settings)))

	refuse := codable.ValidateFunc(func(v codable.Validator, _ *log) error { return v.Errorf(nil, "checked") })
	_, err = yamlcodec.Decode[settings]([]byte("log:\n"), refuse)
	require.ErrorContains(t, err, "log: checked")

	_, err = yamlcodec.Decode[settings]([]byte("log: null"))
	require.ErrorIs(t, err, codable.ErrValueNotFound)
	_, err = yamlcodec.Decode[struct{ DB struct{ Host string } }]([]byte("db:\n  # host: a\n"))
	require.ErrorContains(t, err, "db.Host: key not found")
}

func TestAnExponentWithoutDigitsBeforeItIsQuoted(t *testing.T) {
	data, err := yamlcodec.Marshal([]string{"e1", "E+10", "-e1", "e", "e1a"})
	require.NoError(t, err)
	assert.Equal(t, "- \"e1\"\n- \"E+10\"\n- \"-e1\"\n- e\n- e1a\n", string(data))
}
