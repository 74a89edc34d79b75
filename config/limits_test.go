package config_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

// A fork has 2^n paths through it, if it is nested n times.
type fork[T any] struct{ L, R *T }

type forks4[T any] = fork[fork[fork[fork[T]]]]

func TestATypeWithBillionsOfPaths(t *testing.T) {
	type settings struct {
		Tree *forks4[forks4[forks4[forks4[forks4[forks4[forks4[forks4[int]]]]]]]]
		Port int
	}
	flags := flag.NewFlagSet("app", flag.ContinueOnError)
	require.NoError(t, config.DefineFlags[settings](flags))
	require.NoError(t, flags.Parse([]string{"-port=80"}))
	loads(t, settings{Port: 80}, env, config.WithEnviron("APP_PORT=1"), config.Flags(flags))
	_, err := config.Sample[settings](config.File("app.yaml"))
	assert.NoError(t, err)
}

// A keyReader reads one key by hand, and counts how often it is decoded.
type keyReader struct{ key string }

var keyReaderCalls int

func (r *keyReader) DecodeFrom(d codable.Decoder) error {
	keyReaderCalls++
	keyed, err := d.Keyed()
	if err != nil {
		return err
	}
	return keyed.Decode("key", &r.key)
}

func TestManyUnknownVariablesTakeFewRounds(t *testing.T) {
	const unknown = 2000
	environ := []string{"APP_KEY=a"}
	for i := range unknown {
		environ = append(environ, fmt.Sprintf("APP_V%d=1", i))
	}
	var warnings []*codable.DecodingError
	keyReaderCalls = 0
	got, err := config.Load[keyReader](env, config.WithEnviron(environ...), config.Options(codable.OnWarning(func(w *codable.DecodingError) { warnings = append(warnings, w) })))
	require.NoError(t, err)
	assert.Equal(t, keyReader{"a"}, got)
	require.Len(t, warnings, 1001)
	assert.EqualError(t, warnings[1000], "and 1000 more warnings")
	assert.LessOrEqual(t, keyReaderCalls, 3)
}
