package envcodec_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
)

// An any is left out, as a variable has no type to give it.
func TestRandomValuesReadBackOrAreRefused(t *testing.T) {
	const seeds = 1500
	written := 0
	for seed := range uint64(seeds) {
		s := typegen.New(seed, typegen.All&^typegen.Dynamic)
		codec, value := s.Codec(envcodec.Backend()), s.Value()
		data, err := codec.Marshal(value)
		if errors.Is(err, codable.ErrUnsupported) {
			continue
		}
		require.NoError(t, err, "%v", s)
		written++
		got := typegen.Decode(codec, data, s.Target())
		if assert.NoError(t, got.Err, "%v\n%s", s, data) {
			assert.Equal(t, strings.ReplaceAll(typegen.Dump(value), typegen.Nil, ""), strings.ReplaceAll(got.Value, typegen.Nil, ""), "%v\n%s", s, data)
		}
	}
	assert.Greater(t, written, seeds/2)
}

var quotedValues = map[string]string{
	`C:\dir\`:  `"C:\\dir\\"`,
	`C:\dir`:   `'C:\dir'`,
	`it's "q"`: `"it's \"q\""`,
	"it's\nx":  "\"it's\nx\"",
	`it's $A`:  `"it's \$A"`,
	"`a` $B":   "'`a` $B'",
}

func TestValuesAreQuotedForAShellAndCompose(t *testing.T) {
	for value, want := range quotedValues {
		data, err := envcodec.Marshal(one[string]{value})
		require.NoError(t, err)
		assert.Equal(t, "V="+want+"\n", string(data))
		got, err := envcodec.Decode[one[string]](data)
		require.NoError(t, err)
		assert.Equal(t, value, got.V)
	}
	for _, value := range []string{"a\rb", "it's `a`"} {
		_, err := envcodec.Marshal(one[string]{value})
		assert.ErrorIs(t, err, codable.ErrUnsupported)
		environ, err := envcodec.MarshalEnviron(one[string]{value})
		require.NoError(t, err)
		assert.Equal(t, []string{"V=" + value}, environ)
	}
}

func TestAShellReadsWhatIsWritten(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	for value := range quotedValues {
		data, err := envcodec.Marshal(one[string]{value})
		require.NoError(t, err)
		got, err := exec.Command("sh", "-c", string(data)+`printf %s "$V"`).Output()
		require.NoError(t, err)
		assert.Equal(t, value, string(got))
	}
}
