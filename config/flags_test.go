package config_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/config"
)

type listener struct {
	Port int    `codable:"port,default=80"`
	Host string `codable:"host,alias=addr,default=localhost"`
}

func TestFlagsThatPflagHasParsed(t *testing.T) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.String("addr", "unused", "")
	require.NoError(t, config.DefineFlags[listener](flags))
	base := yaml("{port: 1, host: a}")
	loads(t, listener{1, "a"}, base, config.Flags(flags))

	// After AddGoFlagSet, pflag sets each Value directly.
	require.NoError(t, flags.Lookup("port").Value.Set("80"))
	require.NoError(t, flags.Lookup("addr").Value.Set("b"))
	loads(t, listener{80, "b"}, base, config.Flags(flags))
}

func TestAFuncFlagThatNamesAFieldIsAMistake(t *testing.T) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.Func("verbose", "", func(string) error { return nil })
	loads(t, listener{80, "localhost"}, config.Flags(flags))

	flags.Func("port", "", func(string) error { return nil })
	_, err := config.Load[listener](config.Flags(flags))
	assert.ErrorContains(t, err, "the flag -port names the setting port, but flag.Func keeps no value")
}
