package schema

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
)

const draft = "https://json-schema.org/draft/2020-12/schema"

// For returns the schema of the JSON that decodes into a T under the options. Named types
// are in its $defs. The error is a mistake in the options or in the type's declaration.
func For[T any](opts ...codable.Option) (codable.Value, error) {
	return ForType(reflect.TypeFor[T](), opts...)
}

// ForType is [For] for a type that is known only at run time.
func ForType(t reflect.Type, opts ...codable.Option) (codable.Value, error) {
	b, err := newBuilder(opts)
	if err != nil {
		return codable.Value{}, err
	}
	root, err := b.document(t)
	if err != nil {
		return codable.Value{}, err
	}
	definitions := NewDefinitions("#/$defs/")
	definitions.source = b
	if b.portable {
		return definitions.write(root)
	}
	if own := root.onlyReference(); own != nil {
		definitions.uris[own], root = "#", own.schema
	}
	root.Draft = draft
	// Writing the root collects the definitions that it needs.
	if _, err := definitions.write(root); err != nil {
		return codable.Value{}, err
	}
	root.Defs = append(slices.Clip(root.Defs), definitions.properties()...)
	return definitions.write(root)
}

type (
	outputSetting   struct{}
	portableSetting struct{ providers []Provider }
)

// Output makes the schema describe what the encoder writes. That has no aliases, defaults
// or other leniency, and requires each key that is always written. It has no constraints
// either, as the encoder does not check them.
func Output() codable.Option { return codable.BackendOption(outputSetting{}) }

// Portable makes the schema one that OpenAI's strict mode, Anthropic, Gemini and MCP all take
// for the input of a tool. Its objects are closed, and require all their keys. An optional
// field takes null instead. Constraints and defaults move into the descriptions.
//
// A map, a recursive type, a type of unknown shape or a root that is not an object
// cannot be described so, and is an error. So is a schema that is beyond a limit of one
// of the providers. Name those that matter, or none for all of them.
//
// Give Portable to the call that decodes the model's answer, too. A null in an optional field
// is then an absent key and takes the default, even if the field is a pointer, a slice or
// an Optional, which could hold the null. Any other null that the schema forbids is a fault,
// and so is an unknown key, unless the call has [codable.WarnUnknownKeys].
// An enum's value or a union's tag may come in another letter case.
func Portable(providers ...Provider) codable.Option {
	setting := portableSetting{slices.Clone(providers)}
	if len(providers) == 0 {
		setting.providers = allProviders
	}
	return codable.Option(model.NewOption(func(c *model.Config) {
		for _, p := range setting.providers {
			if !slices.Contains(allProviders, p) {
				c.Refuse(fmt.Errorf("the providers of schema.Portable are %v, not %q", allProviders, p))
			}
		}
		c.Own = append(slices.Clip(c.Own), setting)
		c.NullIsAbsent, c.NullIsNoCollection, c.EnumsInAnyCase = true, true, true
		if c.UnknownKeys == model.IgnoreUnknown {
			c.UnknownKeys = model.RejectUnknown
		}
	}))
}

// Custom gives T the schema in the JSON text, as a method CodingSchema would. The text is
// put into other documents, so it must have no $ref that starts with #.
func Custom[T any](text string) codable.Option {
	return stating(model.StatedSchema{Type: reflect.TypeFor[T](), Text: text})
}

// Like gives T the schema of Other, as a method CodingSchemaLike would.
func Like[T, Other any]() codable.Option {
	return stating(model.StatedSchema{Type: reflect.TypeFor[T](), Like: reflect.TypeFor[Other]()})
}

func stating(stated model.StatedSchema) codable.Option {
	override := &model.Func{GoType: stated.Type, Purpose: model.ForDescribing, Func: stated}
	return codable.Option(model.NewOption(func(c *model.Config) { c.AddFunc(override) }))
}
