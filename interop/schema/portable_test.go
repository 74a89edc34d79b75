package schema_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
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
		{"description":"Must be at least 0. Must meet multipleOf: 2.", "type":"integer"}, {"type":"null"}]}`, s.Get("properties", "Paint").String())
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

// structOf returns a struct with that many fields of one type, each with the codable tag.
func structOf(count int, field reflect.Type, tag string) reflect.Type {
	fields := make([]reflect.StructField, count)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: field, Tag: reflect.StructTag(fmt.Sprintf("codable:%q", tag))}
	}
	return reflect.StructOf(fields)
}

func TestLimitsOfProviders(t *testing.T) {
	text := reflect.TypeFor[string]()
	nested := func(levels int) reflect.Type {
		t := text
		for range levels {
			t = structOf(1, t, "")
		}
		return t
	}
	for _, c := range []struct {
		within, beyond  reflect.Type
		provider, other schema.Provider
		limit           string
	}{
		{structOf(16, text, ",optional"), structOf(17, text, ",optional"), schema.Anthropic, schema.OpenAI, "at most 16 properties"},
		{structOf(1, text, "a.b-c_1"), structOf(1, text, "@type"), schema.Anthropic, schema.OpenAI, "only keys that match"},
		{nested(10), nested(11), schema.OpenAI, schema.Anthropic, "at most 10 levels"},
		{structOf(50, structOf(99, text, ""), ""), structOf(50, structOf(100, text, ""), ""), schema.OpenAI, schema.Anthropic, "at most 5000 properties"},
		{structOf(500, text, ",enum=a|b"), structOf(501, text, ",enum=a|b"), schema.OpenAI, schema.Anthropic, "at most 1000 enum values"},
		{structOf(1, text, `,enum=a|b\`), structOf(1, text, `,enum=a|5"`), schema.OpenAI, schema.Anthropic, "no quotation mark"},
	} {
		_, err := schema.ForType(c.within, schema.Portable())
		assert.NoError(t, err, c.limit)
		_, err = schema.ForType(c.beyond, schema.Portable())
		assert.ErrorContains(t, err, string(c.provider)+" takes "+c.limit)
		_, err = schema.ForType(c.beyond, schema.Portable(c.other, schema.Gemini))
		assert.NoError(t, err, c.limit)
	}
	_, err := schema.For[Point](schema.Portable("openai"))
	assert.ErrorContains(t, err, `not "openai"`)
}

func TestPortableTakesAnEnumInAnotherCase(t *testing.T) {
	type call struct {
		Tagged    []string `codable:",enum=low|high|mB|MB"`
		Generated typegen.Level
		Lamp      lamp
	}
	union := codable.Union[lamp](codable.InternalTag("type"), codable.Case[StrictLamp]("strict"))
	answer := []byte(`{"Tagged":["High","MB"], "Generated":"LOW", "Lamp":{"type":"Strict","On":true}}`)
	got, err := jsoncodec.Decode[call](answer, union, schema.Portable())
	require.NoError(t, err)
	assert.Equal(t, call{[]string{"high", "MB"}, "low", StrictLamp{true}}, got)

	_, err = jsoncodec.Decode[call](answer, union)
	assert.Len(t, codable.Errors(err), 3, "without the option")
	_, err = jsoncodec.Decode[call]([]byte(`{"Tagged":["mb"], "Generated":"low", "Lamp":{"type":"strict","On":true}}`), union, schema.Portable())
	assert.ErrorIs(t, err, codable.ErrInvalidValue, "it could be either of two values")
}
