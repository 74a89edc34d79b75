package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/schema"
)

func TestAStatedSchemaShowsNoValuesOfASecret(t *testing.T) {
	type key string
	type login struct {
		Key key `codable:"key,secret"`
	}
	stated := schema.Custom[key](`{"default": "hunter2", "examples": ["hunter2"], "oneOf": [
		{"type": "string", "enum": ["hunter2"]},
		{"type": "array", "items": {"type": "string", "const": "hunter2"}},
		{"type": "object", "properties": {"a": {"type": "string", "default": "hunter2"}}}]}`)
	s, err := schema.For[login](stated)
	require.NoError(t, err)
	assert.NotContains(t, s.String(), "hunter2")
	assert.Equal(t, 3, s.Get("$defs", "key", "anyOf").Len(), "without their values, the choices need not exclude each other")
}
