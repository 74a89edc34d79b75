package options

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/shape"
)

// An EmptyText is what a type makes of an empty value, under EmptyIsAbsent.
type EmptyText uint8

const (
	// EmptyIsNoValue is for a type that has no empty value, such as a number.
	EmptyIsNoValue EmptyText = iota
	// EmptyIsFallback is for a type that can be read from nothing, such as a list or
	// one with methods. It is, but only where the value cannot be absent or null.
	EmptyIsFallback
	// EmptyIsValue is for a type to which empty text is a value like any other.
	EmptyIsValue
)

// EmptyTextOf returns what a type makes of an empty value.
func (c *Config) EmptyTextOf(sh *shape.Shape) EmptyText {
	sh, nullable := c.Content(sh, Decoding)
	override := c.For(sh.Type, Decoding)
	isCustom := override != nil || sh.DecodesItself()
	switch {
	case sh.JSONText || sh.Quoted && sh.Kind == shape.String || override != nil && override.Union != nil && override.Union.Style != shape.Untagged:
		return EmptyIsNoValue
	case !isCustom && (sh.Kind == shape.String || sh.Kind == shape.Value || sh.Type == reflect.TypeFor[any]()):
		return EmptyIsValue
	case nullable:
		return EmptyIsNoValue
	case isCustom:
		return EmptyIsFallback
	}
	switch sh.Kind {
	case shape.Slice, shape.Map, shape.Object, shape.URL:
		return EmptyIsFallback
	}
	return EmptyIsNoValue
}

// Content returns sh without the pointers, Optionals and wrappers that only pass
// their data on. It also reports whether one of those takes null.
func (c *Config) Content(sh *shape.Shape, direction Direction) (content *shape.Shape, nullable bool) {
	const maxLayers = 100 // a wrapper may embed a pointer to itself
	methods := shape.Decoding
	if direction == Encoding {
		methods = shape.Encoding
	}
	for range maxLayers {
		passesOn := sh.Kind == shape.Pointer || sh.Kind == shape.Optional || sh.Kind == shape.Wrapper
		if !passesOn || sh.JSONText || sh.Methods.Has(methods) || c.For(sh.Type, direction) != nil {
			break
		}
		sh, nullable = sh.Elem, nullable || sh.Kind != shape.Wrapper
	}
	return sh, nullable
}
