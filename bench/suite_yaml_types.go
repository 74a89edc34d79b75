package main

import (
	"fmt"
	"reflect"
	"regexp"

	"github.com/gocodable/gocodable/codable"
)

// The real YAML files have no Go types, and those of the corpus have only json
// tags, which yaml/v4 does not read. So both libraries get the type that a person
// would declare for the data.

const maxInferredFields = 100

var (
	anyType  = reflect.TypeFor[any]()
	fieldKey = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
)

// inferType returns a type that holds all the values: a struct for objects whose keys
// are names, a map for other objects, and any where their kinds differ.
func inferType(values []codable.Value) reflect.Type {
	var present []codable.Value
	for _, v := range values {
		if v.Kind() == codable.KindNull {
			continue
		}
		if present = append(present, v); v.Kind() != present[0].Kind() {
			return anyType
		}
	}
	switch {
	case len(present) == 0:
		return anyType
	case len(present) < len(values):
		return reflect.PointerTo(inferType(present))
	}
	switch present[0].Kind() {
	case codable.KindString:
		return reflect.TypeFor[string]()
	case codable.KindBool:
		return reflect.TypeFor[bool]()
	case codable.KindNumber:
		return inferNumber(present)
	case codable.KindArray:
		return inferSlice(present)
	case codable.KindObject:
		return inferObject(present)
	}
	return anyType
}

func inferNumber(numbers []codable.Value) reflect.Type {
	for _, number := range numbers {
		if _, err := number.AsInt(); err != nil {
			return reflect.TypeFor[float64]()
		}
	}
	return reflect.TypeFor[int64]()
}

func inferSlice(arrays []codable.Value) reflect.Type {
	var elements []codable.Value
	for _, array := range arrays {
		for _, element := range array.Elements() {
			elements = append(elements, element)
		}
	}
	return reflect.SliceOf(inferType(elements))
}

func inferObject(objects []codable.Value) reflect.Type {
	var (
		keys     []string
		all      []codable.Value
		byKey    = map[string][]codable.Value{}
		areNames = true
	)
	for _, object := range objects {
		for key, member := range object.Members() {
			if byKey[key] == nil {
				keys, areNames = append(keys, key), areNames && fieldKey.MatchString(key)
			}
			all, byKey[key] = append(all, member), append(byKey[key], member)
		}
	}
	if !areNames || len(keys) == 0 || len(keys) > maxInferredFields {
		return reflect.MapOf(reflect.TypeFor[string](), inferType(all))
	}
	fields := make([]reflect.StructField, len(keys))
	for i, key := range keys {
		if len(byKey[keys[i]]) < len(objects) {
			key += ",omitempty" // which makes it optional
		}
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("Field", i), Type: inferType(byKey[keys[i]]), Tag: reflect.StructTag(fmt.Sprintf("yaml:%q", key)),
		}
	}
	return reflect.StructOf(fields)
}
