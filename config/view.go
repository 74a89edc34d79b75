package config

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A view is the type of the settings as one format sees it. Two views of one type may have
// different keys for a field, when the field has tags for both formats.
type view struct {
	codec  *codable.Codec
	config *model.Config
	target storage.Target
	shape  target.Shape
}

func placeOf(s target.Shape) model.Place { return model.PlaceOf(s.Target()) }

func memberOf(f target.Field) model.Member { return model.MemberOf(f.Target()) }

func configOf(codec *codable.Codec) *model.Config { return (*model.Codec)(codec).Config() }

func option(change func(*model.Config)) codable.Option {
	return codable.Option(model.NewOption(change))
}

// fallbackTags name a field that has no tag for the format at hand.
const fallbackTags = "json yaml toml mapstructure"

func newView(t reflect.Type, backend codable.Backend, opts []codable.Option, change func(*model.Config)) view {
	defaults := []codable.Option{
		codable.RejectUnknownKeys(),
		option(func(c *model.Config) {
			c.Rules.FallbackTags, c.Rules.ReadsEnvTags = fallbackTags, true
			c.Rules.FormatMethods = withYAML(c.Rules.FormatMethods)
		}),
	}
	codec := codable.New(backend, slices.Concat(defaults, opts, []codable.Option{option(change)})...)
	config := configOf(codec)
	v := view{codec: codec, config: config, target: config.Target(config.Scope().Of(t, model.Decoding))}
	v.shape = target.Of(v.target)
	return v
}

// mergedView is the view by which the merged layers are decoded. It has each field that
// any format has, under its key in the preferred tag.
func mergedView(t reflect.Type, preferredTag string, methods model.FormatMethods, opts []codable.Option) view {
	return newView(t, jsoncodec.Backend(), opts, func(c *model.Config) {
		c.Rules.Tag, c.Rules.FallbackTags, c.Rules.KeepingTag = "", preferredTag+" "+fallbackTags, "env"
		c.RawJSON, c.IsJSON, c.Rules.FormatMethods = nil, false, methods
		c.TakesGoValues = true // for Defaults
		// These two are for the values and keys of variables.
		c.EmptyIsAbsent, c.LooseKeys = true, true
	})
}

// fieldFor returns the field that reads a key. A field whose only name is in the tag of
// another format is also found by its Go name, as it is without this package.
func fieldFor(s target.Shape, key string) (target.Field, bool) {
	if f, ok := s.Member(key); ok {
		return f, true
	}
	for _, f := range s.Fields() {
		if declared := memberOf(f).Field; declared != nil && declared.HasBorrowedName && isSameWord(key, f.GoName()) {
			return f, true
		}
	}
	return target.Field{}, false
}

func isSameWord(a, b string) bool { return keys.Same([]byte(a), []byte(b), keys.AnySpelling) }

// counterpart returns the field of s that is f in another view.
func counterpart(f target.Field, s target.Shape) (target.Field, bool) {
	if other, ok := s.Member(f.Key); ok && isSameField(f, other) {
		return other, true
	}
	fields := s.Fields()
	if i := slices.IndexFunc(fields, func(other target.Field) bool { return isSameField(f, other) }); i >= 0 {
		return fields[i], true
	}
	return target.Field{}, false
}

func isSameField(a, b target.Field) bool {
	if a.GoName() == "" { // such as the tag of a union, or a step of a path
		return a.Key == b.Key && a.Declared == b.Declared && b.GoName() == ""
	}
	return a.GoName() == b.GoName() && a.StructTag() == b.StructTag() && a.Shape.Type() == b.Shape.Type()
}

// fieldsAlong returns the fields that a path of keys leads through, as another view has them.
func fieldsAlong(path errors.Path, from, to target.Shape) (fields []target.Field, ok bool) {
	for _, step := range path {
		f, isMember := from.Member(step.Name)
		other, exists := counterpart(f, to)
		if !isMember && from.Kind() == target.Unknown { // only hand-written code knows the key
			other, isMember, exists = target.Field{Key: step.Name, Declared: true}, true, true
		}
		if step.IsIndex || !isMember || !exists {
			return nil, false
		}
		fields, from, to = append(fields, other), f.Shape, other.Shape
	}
	return fields, true
}

// elementOf returns element i of a list or tuple as a field.
func elementOf(s target.Shape, i int) target.Field {
	if s.UnderlyingKind() == target.Tuple {
		if fields := s.Fields(); i < len(fields) {
			return fields[i]
		}
	}
	if shorthand, ok := shorthandOf(s); ok && s.UnderlyingKind() == target.Struct {
		return target.Field{Shape: shorthand.Shape.Elem(), Secret: shorthand.Secret}
	}
	return target.Field{Shape: s.Elem()}
}

// shorthandOf returns the field that a scalar in place of the whole struct is for.
func shorthandOf(s target.Shape) (target.Field, bool) {
	if own := placeOf(s).Struct(); own != nil && own.Shorthand != nil {
		fields := s.Fields()
		if i := slices.IndexFunc(fields, func(f target.Field) bool { return f.Shorthand }); i >= 0 {
			return fields[i], true
		}
	}
	return target.Field{}, false
}

// isSection reports whether a type is read from an object by its fields, and from nothing else.
func isSection(s target.Shape) bool {
	content := placeOf(s).Content()
	return s.Kind() == target.Struct && (content == nil || content.TextForm == nil)
}
