package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

func TestPortableNamesWhatItCannotSay(t *testing.T) {
	type inner struct{ Labels map[string]string }
	type withRest struct {
		Others map[string]int `codable:",rest"`
	}
	for want, result := range map[string]func(...codable.Option) (codable.Value, error){
		"inner, field Labels: a portable schema cannot describe map[string]string":               schema.For[struct{ List []inner }],
		"field Others: a portable schema cannot describe map[string]int":                         schema.For[withRest],
		"field Children: a portable schema cannot describe schema_test.tree, which holds itself": schema.For[tree],
		"field Raw: a portable schema cannot describe json.RawMessage, whose shape is unknown":   schema.For[struct{ Raw json.RawMessage }],
		"field Any: a portable schema cannot describe interface {}":                              schema.For[struct{ Any any }],
		"has one object at its root, which []int is not":                                         schema.For[[]int],
	} {
		_, err := result(schema.Portable())
		assert.ErrorContains(t, err, want)
	}
	for _, stated := range []string{"true", `{"type":"string","not":{"const":""}}`, `{"type":"object","additionalProperties":{}}`, `{"type":"object"}`, `{"type":"array"}`} {
		_, err := schema.For[struct{ Paint color }](schema.Portable(), schema.Custom[color](stated))
		assert.ErrorContains(t, err, "field Paint: the schema stated for", stated)
	}
}

func TestPortableRewritesStatedSchemas(t *testing.T) {
	s := mustFor[*struct{ Paint color }](t, schema.Portable(),
		schema.Custom[color](`{"title":"Color", "oneOf":[{"const":"red"}, {"type":["integer","null"],"minimum":0,"multipleOf":2}]}`))
	requirePortable(t, s)
	assert.JSONEq(t, `{"anyOf":[{"type":"string","enum":["red"]},
		{"description":"Must be at least 0. Must meet multipleOf: 2.", "anyOf":[{"type":"integer"},{"type":"null"}]}]}`, s.Get("properties", "Paint").String())
}

func TestPortableNullIsAnAbsentKey(t *testing.T) {
	type call struct {
		Count   int                   `codable:"count,default=1"`
		Limit   *int                  `codable:"limit,default=2"`
		Tags    []string              `codable:"tags,default=a"`
		Level   codable.Optional[int] `codable:"level,default=3"`
		Comment codable.Optional[string]
		Parent  *int `codable:"parent,required"`
	}
	answer := `{"count":null, "limit":null, "tags":null, "level":null, "Comment":null, "parent":null}`
	require.NoError(t, newJudge(t, mustFor[call](t, schema.Portable())).check(answer))

	got, err := jsoncodec.Decode[call]([]byte(answer), schema.Portable())
	require.NoError(t, err)
	assert.Equal(t, call{Count: 1, Limit: new(2), Tags: []string{"a"}, Level: codable.Some(3)}, got)

	got, err = jsoncodec.Decode[call]([]byte(answer))
	require.NoError(t, err)
	assert.Equal(t, call{Count: 1, Level: codable.Null[int](), Comment: codable.Null[string]()}, got, "without the option, a null is a value")
}

func TestPortableNullChangesNothingInAPatch(t *testing.T) {
	type user struct {
		Name  string
		Email *string
		Age   int
	}
	opts := []codable.Option{schema.Portable(), codable.Patch()}
	answer := `{"Name":null, "Email":null, "Age":31}`
	require.NoError(t, newJudge(t, mustFor[user](t, opts...)).check(answer))

	got := user{"Ada", new("ada@example.com"), 30}
	require.NoError(t, jsoncodec.Unmarshal([]byte(answer), &got, opts...))
	assert.Equal(t, user{"Ada", new("ada@example.com"), 31}, got)
}
