package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

func TestInvalidUTF8FailsAsItDoesInMarshal(t *testing.T) {
	type labelled struct {
		Name   string            `codable:"name,optional"`
		Labels map[string]string `codable:"labels,optional"`
	}
	for _, b := range []codable.Backend{json, json5, yaml, toml} {
		for _, bad := range []labelled{{Name: "\xff"}, {Labels: map[string]string{"a": "\xff"}}, {Labels: map[string]string{"\xff": "a"}}} {
			_, want := codable.New(b).Marshal(bad)
			require.Error(t, want)
			_, err := update("", b, func(v *labelled) { *v = bad })
			assert.Equal(t, want, err, b.Name())
		}
	}
}
