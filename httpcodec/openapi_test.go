package httpcodec_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/schema"
)

type (
	toy  interface{ isToy() }
	ball struct{ Size int }
	bone struct{ Real bool }
)

func (ball) isToy() {}
func (bone) isToy() {}

func TestOpenAPI(t *testing.T) {
	toys := codable.Union[toy](codable.InternalTag("kind"), codable.Case[ball]("ball"), codable.Case[bone]("bone"))
	type search struct {
		Text string         `codable:"q,minlen=1" doc:"A name"`
		Old  bool           `codable:"old,deprecated"`
		Tags map[string]int `codable:"tags,optional"`
	}
	doc, err := httpcodec.OpenAPI("Pets", "1", map[string]*httpcodec.Endpoint{
		"POST /pets":               returning[pet](pet{}, httpcodec.Status(201), httpcodec.Summary("Add"), httpcodec.Tags("pets")),
		"GET example.com/pets/{$}": returning[search]([]pet{}),
		"PATCH /pets/{id}":         returning[patchPet](pet{}),
		"PUT /books/{id...}":       returning[updateBook](struct{}{}),
		"POST /albums":             returning[album](struct{}{}),
		"POST /signups":            returning[signup](struct{}{}),
		"POST /toys":               returning[toy](toy(ball{}), toys),
	})
	require.NoError(t, err)
	const ref, integer = `"$ref": "#/components/schemas/`, `"type": "integer"`
	at := func(path string) string {
		var steps []any
		for step := range strings.SplitSeq(path, " ") {
			if index, err := strconv.Atoi(step); err == nil && index < 100 {
				steps = append(steps, index)
			} else {
				steps = append(steps, step)
			}
		}
		return doc.Get(steps...).Delete("schema", "minimum").Delete("schema", "maximum").String()
	}
	for path, want := range map[string]string{
		"paths /pets post requestBody":                                    `{"required": true, "content": {"application/json": {"schema": {` + ref + `pet"}}}}`,
		"paths /pets post responses 201":                                  `{"description": "Created", "content": {"application/json": {"schema": {` + ref + `petOutput"}}}}`,
		"paths /pets post responses 400 content application/problem+json": `{"schema": {` + ref + `Problem"}}`,
		"paths /pets/ get parameters 0": `{"name": "q", "in": "query", "description": "A name", "required": true,
			"schema": {"description": "A name", "type": "string", "minLength": 1}}`,
		"paths /pets/ get parameters 1":                                           `{"name": "old", "in": "query", "deprecated": true, "schema": {"type": "boolean", "deprecated": true}}`,
		"paths /pets/{id} patch requestBody content application/merge-patch+json": `{"schema": {` + ref + `petPatch"}}`,
		"paths /books/{id} put parameters 0":                                      `{"name": "id", "in": "path", "required": true, "schema": {` + integer + `}}`,
		"paths /books/{id} put parameters 2":                                      `{"name": "limit", "in": "query", "schema": {` + integer + `, "default": 20}}`,
		"paths /books/{id} put responses 204":                                     `{"description": "No Content"}`,
		"components schemas updateBook properties":                                `{"title": {"type": "string", "minLength": 1}}`,
		"paths /albums post requestBody content":                                  `{"multipart/form-data": {"schema": {` + ref + `album"}}}`,
		"components schemas toy discriminator": `{"propertyName": "kind",
			"mapping": {"ball": "#/components/schemas/ball", "bone": "#/components/schemas/bone"}}`,
		"components schemas personOutput properties": `{"name": {"type": "string"}, "is_admin": {"type": "boolean", "readOnly": true}}`,
	} {
		assert.JSONEq(t, want, at(path), path)
	}
	schemas := doc.Get("components", "schemas")
	assert.JSONEq(t, `["name"]`, schemas.Get("pet", "required").String())
	require.Error(t, schemas.Get("pet", "properties", "id").Err())
	require.Error(t, schemas.Get("petPatch", "required").Err())
	assert.Equal(t, "deepObject", doc.Get("paths", "/pets/", "get", "parameters", 2, "style").StringOr(""))
	assert.Equal(t, 3, doc.Get("paths", "/signups", "post", "requestBody", "content").Len())
	assert.JSONEq(t, `["name"]`, schemas.Get("SignupForm", "required").String())
	assert.Equal(t, "binary", schemas.Get("album", "properties", "photos", "items", "format").StringOr(""))
}

func TestAClosedRequestNamesItsReadOnlyKeys(t *testing.T) {
	type shelf struct {
		ID      int    `codable:"id,readonly,alias=uid"`
		Version int    `codable:",readonly,path=meta.version"`
		Toy     toy    `codable:",inline,readonly"`
		Name    string `codable:"name"`
	}
	toys := codable.Union[toy](codable.InternalTag("kind"), codable.Case[ball]("ball"))
	doc, err := httpcodec.OpenAPI("", "", map[string]*httpcodec.Endpoint{"PUT /": returning[shelf](0, toys, codable.RejectUnknownKeys())})
	require.NoError(t, err)
	const passedOver = `{"readOnly": true}`
	assert.JSONEq(t, `{"type": "object", "required": ["name"], "additionalProperties": false, "properties": {
		"name": {"type": "string"}, "id": `+passedOver+`, "uid": `+passedOver+`, "kind": `+passedOver+`, "Size": `+passedOver+`,
		"meta": {"properties": {"version": `+passedOver+`}, "additionalProperties": false}}}`, doc.Get("components", "schemas", "shelf").String())
}

func TestOpenAPIChecksPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		"/books/{id}":       "needs a method",
		"PUT /books/{book}": "which has no {id}",
		"PUT /{shelf}/{id}": "reads {shelf}",
	} {
		_, err := httpcodec.OpenAPI("", "", map[string]*httpcodec.Endpoint{pattern: returning[updateBook](0)})
		assert.ErrorContains(t, err, want)
	}
	_, err := httpcodec.OpenAPI("", "", map[string]*httpcodec.Endpoint{"GET /": nil})
	assert.ErrorContains(t, err, "made by Handler")
}

func TestPlainSchemaShowsTheMarks(t *testing.T) {
	s, err := schema.For[pet]()
	require.NoError(t, err)
	assert.True(t, s.Get("properties", "id", "readOnly").BoolOr(false))
	assert.True(t, s.Get("properties", "age", "deprecated").BoolOr(false))
}
