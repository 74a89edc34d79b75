package schema

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// A builder makes the schema of one type from its shape.
type builder struct {
	output, portable bool
	direction        model.Direction
	call             *model.Call
	// top has the options in force at the top value.
	top *model.Set

	definitions map[definitionKey]*definition
	// isRecursive has the definitions that are being built, and tells whether they
	// have been reached again from inside.
	isRecursive map[*definition]bool
	// unionOf has the union of each definition that is a case with its tag.
	unionOf map[*definition]reflect.Type
	// merging lists the types whose members are being gathered into one object.
	merging []reflect.Type
	// values counts the values that a portable schema spells out, each time that it does.
	values int

	// err is the first mistake. Building goes on after it, but its result is not used.
	err error
}

// A scope is all that the schema of a value depends on, beside its shape.
type scope struct {
	*builder
	*model.Set
	// These options reach from a field to everything inside it.
	coercing, secret bool
	// patching is the Patch option, which ends at a value that is replaced as a whole.
	patching bool
}

type definitionKey struct {
	scope scope
	typ   *model.Type
	// tagged is the case whose internal tag is among the members, or nil.
	tagged *model.Case
}

func newBuilder(opts []codable.Option) (*builder, error) {
	config := (*model.Codec)(codable.New(jsoncodec.Backend(), opts...)).Config()
	if err := config.Err(); err != nil {
		return nil, err
	}
	b := &builder{
		call: &config.Call, top: config.Scope().Set,
		definitions: map[definitionKey]*definition{}, isRecursive: map[*definition]bool{}, unionOf: map[*definition]reflect.Type{},
	}
	_, b.portable = storage.Setting[portableSetting](&b.call.Settings)
	if _, b.output = storage.Setting[outputSetting](&b.call.Settings); b.output {
		b.direction = model.Encoding
	}
	if b.output && b.portable {
		return nil, errors.New("codable: Portable describes what is decoded, so it does not go with Output")
	}
	return b, nil
}

// isLenient reports whether the schema has every form that the decoder takes. The
// other schemas have only the form that the encoder writes.
func (b *builder) isLenient() bool { return !b.output && !b.portable }

func (b *builder) fail(err error) node {
	b.err = cmp.Or(b.err, err)
	return node{}
}

// document returns the schema of a whole document.
func (b *builder) document(goType reflect.Type) (node, error) {
	if goType == nil {
		return node{}, errors.New("codable: a schema needs a type, not nil")
	}
	c := b.call
	s := scope{builder: b, Set: b.top, coercing: b.top.Coerce && b.isLenient(), patching: c.Patch && !b.output}
	t := s.Of(goType, b.direction)
	s.checkDeclarations(t)
	if b.portable {
		t = t.Bare()
	}
	var root node
	// Package httpcodec asks for one field of the type in this way: a parameter, or a whole body.
	if f, ok := storage.Setting[*model.Field](&c.Settings); ok {
		s.patching = s.patching && !f.IsParameter
		root = s.field(t.Content().Struct(), f)
	} else if s.Rules.Request != nil && (t.Kind == model.Pointer || t.Union != nil) {
		root = s.content(t) // a request is never nil
	} else {
		root = s.value(t)
	}
	if len(c.Start) > 0 {
		root = s.render(object{members: []member{{path: c.Start, schema: root, required: true}}, hasUnknownKeys: b.isLenient()})
	}
	if b.portable && b.err == nil {
		root, b.err = b.portableRoot(goType, root)
	}
	if b.err != nil {
		return node{}, model.Mistake(b.err)
	}
	return root, nil
}

// checkDeclarations has the decoder find the mistakes that it would refuse the type for.
func (s scope) checkDeclarations(t *model.Type) {
	if s.output {
		return
	}
	// The error comes with the library's name in front, which document adds to every error.
	if err := decode.Check(s.call, t); err != nil {
		for errors.Unwrap(err) != nil && strings.HasPrefix(err.Error(), "codable: ") {
			err = errors.Unwrap(err)
		}
		s.fail(err)
	}
}

// inField runs build, and names the field in any error that arises.
func (s scope) inField(owner *model.Struct, f *model.Field, build func(scope)) {
	hadFailed := s.err != nil
	s.coercing, s.secret = s.coercing || f.Coerce && s.isLenient(), s.secret || f.Secret || f.Type.IsSecret()
	if build(s); s.err != nil && !hadFailed {
		s.err = model.InField(owner.GoType, f.GoName, s.err)
	}
}

// value returns the schema of a value, with null if that is allowed.
func (s scope) value(t *model.Type) node {
	if s.allowsNull(t) {
		return orNull(s.content(t))
	}
	return s.content(t)
}

// nonNull returns the schema of a value under the nonnull option.
func (s scope) nonNull(t *model.Type) node {
	if isPlainStruct := t.Kind == model.Object && !hasOwnCoding(t) && t.Struct() != nil && t.Struct().Shorthand == nil; s.portable || isPlainStruct {
		return s.content(t)
	}
	return without(s.content(t), typeNull)
}

func (s scope) allowsNull(t *model.Type) bool {
	switch {
	case t.Set.HasOnlyText && !s.output: // as in a request's form or parameters
		return false
	case t.Kind == model.Pointer || t.Kind == model.Optional:
		return true
	case s.portable: // an empty list says the same as null
		return false
	case t.Kind == model.Wrapper && !hasOwnCoding(t):
		return s.allowsNull(t.Elem())
	case s.output && s.NilAsEmpty && (t.Kind == model.Slice || t.Kind == model.Map):
		return false
	case s.output: // the method of a slice or map decides what a nil one is
		return t.TakesNull() && !t.Methods.Has(model.EncodingMethods)
	}
	return (t.TakesNull() || s.NullKeepsValue) && !t.NeedsElements()
}

// maxPortableValues is far more than a model takes. A few dozen types that each use the next
// one twice would need billions.
const maxPortableValues = 100_000

func (b *builder) countValues(count int) {
	if b.portable {
		b.values += count
	}
}

// content returns the schema of a value that is not a nil or an Optional's null.
func (s scope) content(t *model.Type) node {
	switch s.countValues(1); {
	case s.values > maxPortableValues:
		return s.fail(fmt.Errorf("a portable schema spells out a type wherever it is used, and cannot have more than %d values", maxPortableValues))
	case t.OptionErr != nil:
		return s.fail(t.OptionErr)
	case t.JSONText:
		inside := s.withTagOptions(t)
		text := node{Types: types{typeString}, ContentMediaType: "application/json", ContentSchema: inside.orNil()}
		if s.coercing { // a number or a bool becomes the text that spells it
			return anyOf(text, without(inside, typeString, typeArray, typeObject, typeNull))
		}
		return text
	}
	return s.withTagOptions(t)
}

// withTagOptions adds the options that go around the type's own coding.
func (s scope) withTagOptions(t *model.Type) node {
	s = s.in(t)
	var n node
	if s.isByStructure(t) && !hasParts(t) {
		n = s.structure(t)
		n.Description = joinSentences(t.Doc(), n.Description)
	} else {
		n = s.define(definitionKey{scope: s, typ: t}, s.isWorthNaming(t), func() node { return s.coded(t) })
	}
	if t.Enum != nil {
		n = s.withEnum(n, t)
	}
	return s.withConstraints(n, t, s.isByStructure(t))
}

// hasParts reports whether the type holds values of other types, and so may hold itself.
func hasParts(t *model.Type) bool { return t.Struct() != nil || t.Elem() != nil && !t.IsBytes }

// isForOpenAPI reports whether the schema describes a part of an HTTP request or response.
func (s scope) isForOpenAPI() bool { return s.Rules.Request != nil || s.Rules.IsResponse }

// in returns the scope inside a type, which has other options if it has a CodingOptions method.
func (s scope) in(t *model.Type) scope {
	s.Set, s.coercing = t.Set, s.coercing || t.Set.Coerce && s.isLenient()
	return s
}

// define builds a schema once. It returns a reference to it if the type is worth naming
// or holds itself, and otherwise the schema itself.
func (s scope) define(key definitionKey, isWorthNaming bool, build func() node) node {
	t := key.typ.GoType
	if t.Name() == "" {
		n := build()
		n.Description = joinSentences(key.typ.Doc(), n.Description)
		return n
	}
	def := s.definitions[key]
	if _, isBeingBuilt := s.isRecursive[def]; isBeingBuilt {
		if s.isRecursive[def] = true; s.portable {
			return s.fail(fmt.Errorf("a portable schema cannot describe %v, which holds itself", t))
		}
	} else if def == nil {
		def = &definition{goType: t, isPatch: s.patching && s.isForOpenAPI()}
		s.definitions[key], s.isRecursive[def] = def, false
		merging, values := s.merging, s.values
		s.merging = nil
		schema := build()
		def.values = s.values - values
		schema.Description = joinSentences(key.typ.Doc(), schema.Description)
		def.schema, s.merging = schema, merging
		isWorthNaming = isWorthNaming || s.isRecursive[def]
		if delete(s.isRecursive, def); !isWorthNaming {
			delete(s.definitions, key)
			return def.schema
		}
	} else {
		s.countValues(def.values)
	}
	if s.portable { // some consumers allow nothing beside a $ref, not even a description
		return def.schema
	}
	return node{Ref: &reference{target: def}}
}

// structure returns the schema of a type that no method codes.
func (s scope) structure(t *model.Type) node {
	if t.TextForm != nil {
		return s.withTextForm(t)
	}
	return s.ofKind(t)
}

func (s scope) ofKind(t *model.Type) node {
	switch {
	case t.StructureErr != nil:
		return s.fail(t.StructureErr)
	case t.Kind == model.Pointer || t.Kind == model.Optional:
		return s.content(t.Elem())
	case t.Kind == model.Wrapper:
		return s.wrapper(t)
	case t.IsBytes:
		return s.bytes(t)
	case t.Kind == model.Slice:
		return s.slice(t)
	case t.Kind == model.Array:
		return s.array(t)
	case t.Kind == model.Map:
		return s.render(object{rests: []rest{s.entries(t)}})
	case t.Struct() != nil:
		return s.structValue(t)
	case t.Kind == model.Interface && t.GoType.NumMethod() > 0 && !s.output:
		return s.fail(fmt.Errorf("%v is an interface: describe it with the Union option", t.GoType))
	case t.Kind == model.Interface || t.Kind == model.Value:
		return s.unknown(t)
	}
	return s.scalar(t)
}

// unknown returns the schema of a type whose data may be anything.
func (s scope) unknown(t *model.Type) node {
	if !s.portable {
		return node{}
	}
	step := "state it with schema.Custom or schema.Like"
	if t.Coder == model.ByOwnMethod {
		step += ", or run codablegen again if that wrote its methods"
	}
	return s.fail(fmt.Errorf("a portable schema cannot describe %v, whose shape is unknown; %s", t, step))
}
