package main

import (
	"errors"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/schema"
)

type object = map[string]any

// fault has the members of a codable.DecodingError that the service promises to its clients.
const fault = `{
	"type": "object",
	"required": ["pointer", "detail", "kind"],
	"properties": {
		"pointer": {"type": "string", "description": "A JSON Pointer to the value"},
		"detail": {"type": "string"},
		"kind": {"type": "string"}
	}
}`

// openAPI returns the service's OpenAPI 3.1 document. Its schemas come from the types and
// options that the endpoints use, so they cannot fall out of step.
func openAPI() (codable.Value, error) {
	components := schema.NewDefinitions("#/components/schemas/", schema.Custom[codable.DecodingError](fault))
	draft, draftErr := schema.Add[Draft](components, strict)
	patch, patchErr := schema.Add[Draft](components, strict, codable.Patch())
	book, bookErr := schema.Add[Book](components, schema.Output())
	results, resultsErr := schema.Add[Results](components, schema.Output())
	problem, problemErr := schema.Add[Problem](components, schema.Output())
	query, queryErr := queryParameters(components)
	if err := errors.Join(draftErr, patchErr, bookErr, resultsErr, problemErr, queryErr); err != nil {
		return codable.Value{}, err
	}

	responses := func(status, description string, answer codable.Value) object {
		return object{
			status:    object{"description": description, "content": content(answer, jsonType)},
			"400":     object{"description": "The data has faults", "content": content(problem, problemType)},
			"default": object{"description": "The request is refused", "content": content(problem, problemType)},
		}
	}
	document := codable.ValueOf(object{
		"openapi": "3.1.0",
		"info":    object{"title": "Books", "version": "1"},
		"paths": object{
			"/books": object{
				"get": object{
					"operationId": "searchBooks",
					"parameters":  query,
					"responses":   responses("200", "The books that match", results),
				},
				"post": object{
					"operationId": "createBook",
					"requestBody": object{"required": true, "content": content(draft, jsonType, formType)},
					"responses":   responses("201", "The new book", book),
				},
			},
			"/books/{id}": object{
				"patch": object{
					"operationId": "patchBook",
					"parameters":  []object{{"name": "id", "in": "path", "required": true, "schema": object{"type": "integer"}}},
					"requestBody": object{"required": true, "content": content(patch, mergePatchType, jsonType, formType)},
					"responses":   responses("200", "The changed book", book),
				},
			},
		},
		"components": object{"schemas": components.Value()},
	})
	return document, document.Err()
}

func content(of codable.Value, mediaTypes ...string) object {
	byType := object{}
	for _, mediaType := range mediaTypes {
		byType[mediaType] = object{"schema": of}
	}
	return byType
}

// queryParameters returns a parameter for each field of a Search.
func queryParameters(components *schema.Definitions) (parameters []object, err error) {
	if _, err := schema.Add[Search](components, strict); err != nil {
		return nil, err
	}
	properties := components.Value().Get("Search", "properties")
	for name, property := range properties.Members() {
		parameter := object{"name": name, "in": "query", "schema": property}
		if name == "price" { // which is sent as price[min] and price[max]
			parameter["style"], parameter["explode"] = "deepObject", true
		}
		parameters = append(parameters, parameter)
	}
	return parameters, properties.Err()
}
