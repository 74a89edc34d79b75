package config_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

// A byTOML has only the method of TOML, and a byEither that of YAML too. Each notes which was called.
type (
	byTOML   string
	byEither string
)

func (v *byTOML) UnmarshalTOML(value any) error {
	*v = byTOML(fmt.Sprint("toml ", value))
	return nil
}

func (v *byEither) UnmarshalTOML(value any) error { return (*byTOML)(v).UnmarshalTOML(value) }

func (v *byEither) UnmarshalYAML(unmarshal func(any) error) error {
	var text string
	err := unmarshal(&text)
	*v = byEither("yaml " + text)
	return err
}

func TestAValueGoesToTheMethodOfItsFile(t *testing.T) {
	type T struct {
		A, B, C byEither
		D, E    byTOML
		List    []byTOML
	}
	loads(t, T{"yaml a", "toml b", "yaml c", "toml d", "e", []byTOML{"toml f"}},
		yaml("a: a\nb: old\ne: e"), toml("b = 'b'\nd = 'd'\nlist = ['f']"), env, config.WithEnviron("APP_C=c"))
	loads(t, struct{ D byTOML }{"d"}, toml("d = 'd'"), config.Options(codable.ByStructure[byTOML]()))
}

func TestTagsInAFile(t *testing.T) {
	type T struct {
		Password string `codable:",optional"`
		DB       struct {
			Host string `codable:",optional"`
		}
	}
	for text, later := range map[string]string{
		"password: !x db": "", "password: !x null": "", "password: !x ${HOME}": "", "db: !x {host: a}": "db: {host: b}",
	} {
		sources := []config.Source{yaml(text), yaml(later), config.Expand(), config.WithEnviron("HOME=/")}
		_, err := config.Load[T](append(sources, config.Options(codable.WarnUnknownKeys()))...)
		assert.ErrorContains(t, err, `the tag "!x" is unknown`, text)
		_, err = config.Load[T](append(sources, config.Options(codable.IgnoreTags()))...)
		assert.NoError(t, err, text)
	}

	got, err := config.Load[struct{ Bucket codable.Value }](yaml("bucket: !Ref Logs"))
	require.NoError(t, err)
	assert.Equal(t, "!Ref", got.Bucket.Tag())
}
