package schema

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/access"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// A builder makes the schema of one type from its shape.
type builder struct {
	output, portable bool
	direction        options.Direction
	config           *options.Config // of the call
	typeOptions      options.TypeOptions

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
	*options.Config
	// These options reach from a field to everything inside it.
	coercing, secret bool
	// patching is the Patch option, which ends at a value that is replaced as a whole.
	patching bool
}

type definitionKey struct {
	scope scope
	shape *shape.Shape
	// tagged is the case whose internal tag is among the members, or nil.
	tagged *shape.Case
}

func newBuilder(opts []codable.Option) (*builder, error) {
	b := &builder{
		config:      access.Config(codable.New(jsoncodec.Backend(), opts...)),
		definitions: map[definitionKey]*definition{}, isRecursive: map[*definition]bool{}, unionOf: map[*definition]reflect.Type{},
	}
	_, b.portable = storage.Setting[portableSetting](&b.config.Settings)
	if _, b.output = storage.Setting[outputSetting](&b.config.Settings); b.output {
		b.direction = options.Encoding
	}
	if b.output && b.portable {
		return nil, errors.New("codable: Portable describes what is decoded, so it does not go with Output")
	}
	return b, b.config.Err()
}

// isLenient reports whether the schema has every form that the decoder takes. The
// other schemas have only the form that the encoder writes.
func (b *builder) isLenient() bool { return !b.output && !b.portable }

func (b *builder) fail(err error) node {
	b.err = cmp.Or(b.err, err)
	return node{}
}

// document returns the schema of a whole document.
func (b *builder) document(t reflect.Type) (node, error) {
	c := b.config
	s := scope{builder: b, Config: c, coercing: c.Coerce && b.isLenient(), patching: c.Patch && !b.output}
	sh := c.Shapes.Of(t)
	s.checkDeclarations(sh)
	if b.portable {
		sh = sh.Bare()
	}
	root := s.value(sh)
	if len(c.Start) > 0 {
		root = s.render(object{members: []member{{path: c.Start, schema: root, required: true}}, hasUnknownKeys: b.isLenient()})
	}
	if b.portable && b.err == nil {
		root, b.err = portableRoot(t, root)
	}
	if b.err != nil {
		return node{}, shape.Mistake(b.err)
	}
	return root, nil
}

// checkDeclarations has the decoder find the mistakes that it would refuse the type for.
func (s scope) checkDeclarations(sh *shape.Shape) {
	if s.output {
		return
	}
	// The error comes with the library's name in front, which document adds to every error.
	if err := decode.Check(s.Config, sh); err != nil {
		for errors.Unwrap(err) != nil && strings.HasPrefix(err.Error(), "codable: ") {
			err = errors.Unwrap(err)
		}
		s.fail(err)
	}
}

// inField runs build, and names the field in any error that arises.
func (s scope) inField(owner *shape.Struct, f *shape.Field, build func(scope)) {
	hadFailed := s.err != nil
	s.coercing, s.secret = s.coercing || f.Coerce && s.isLenient(), s.secret || f.Secret || f.Shape.IsSecret()
	if build(s); s.err != nil && !hadFailed {
		s.err = shape.InField(owner.Type, f.GoName, s.err)
	}
}

// value returns the schema of a value, with null if that is allowed.
func (s scope) value(sh *shape.Shape) node {
	if s.allowsNull(sh) {
		return orNull(s.content(sh))
	}
	return s.content(sh)
}

// nonNull returns the schema of a value under the nonnull option.
func (s scope) nonNull(sh *shape.Shape) node {
	if isPlainStruct := sh.Kind == shape.Object && !s.hasOwnCoding(sh) && sh.Struct != nil && sh.Struct.Shorthand == nil; s.portable || isPlainStruct {
		return s.content(sh)
	}
	return without(s.content(sh), typeNull)
}

func (s scope) allowsNull(sh *shape.Shape) bool {
	switch {
	case sh.Kind == shape.Pointer || sh.Kind == shape.Optional:
		return true
	case s.portable: // an empty list says the same as null
		return false
	case sh.Kind == shape.Wrapper && !s.hasOwnCoding(sh):
		return s.allowsNull(sh.Elem)
	case s.output && s.NilAsEmpty && (sh.Kind == shape.Slice || sh.Kind == shape.Map):
		return false
	case s.output: // the method of a slice or map decides what a nil one is
		return sh.TakesNull() && !sh.Methods.Has(shape.Encoding)
	}
	return (sh.TakesNull() || s.NullKeepsValue) && !check.NeedsElements(sh)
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
func (s scope) content(sh *shape.Shape) node {
	switch s.countValues(1); {
	case s.values > maxPortableValues:
		return s.fail(fmt.Errorf("a portable schema spells out a type wherever it is used, and cannot have more than %d values", maxPortableValues))
	case sh.OptionErr != nil:
		return s.fail(sh.OptionErr)
	case sh.JSONText:
		return node{Types: types{typeString}, ContentMediaType: "application/json", ContentSchema: s.withTagOptions(sh).orNil()}
	}
	return s.withTagOptions(sh)
}

// withTagOptions adds the options that go around the type's own coding.
func (s scope) withTagOptions(sh *shape.Shape) node {
	s, sh = s.within(sh)
	c := s.codingOf(sh)
	var n node
	if c.isByStructure() && !hasParts(sh) {
		n = s.structure(sh, c)
		n.Description = joinSentences(sh.Doc(), n.Description)
	} else {
		n = s.define(definitionKey{scope: s, shape: sh}, c.isWorthNaming(sh), func() node { return s.coded(sh, c) })
	}
	if sh.Enum != nil {
		n = s.withEnum(n, sh)
	}
	return s.withConstraints(n, sh, c.isByStructure())
}

// hasParts reports whether the type holds values of other types, and so may hold itself.
func hasParts(sh *shape.Shape) bool { return sh.Struct != nil || sh.Elem != nil && !sh.IsBytes }

// within returns the scope inside a type, and the type's shape there. They are others
// only if it has a CodingOptions method.
func (s scope) within(sh *shape.Shape) (scope, *shape.Shape) {
	if !sh.Methods.Has(shape.CodingOptions) {
		return s, sh
	}
	own := s.typeOptions.Within(s.Config, sh.Type)
	if err := own.Err(); err != nil {
		s.fail(err)
		return s, sh
	}
	s.Config, s.coercing = own, s.coercing || own.Coerce && s.isLenient()
	return s, own.Shapes.With(sh.Type, sh.Options)
}

// define builds a schema once. It returns a reference to it if the type is worth naming
// or holds itself, and otherwise the schema itself.
func (s scope) define(key definitionKey, isWorthNaming bool, build func() node) node {
	t := key.shape.Type
	if t.Name() == "" {
		n := build()
		n.Description = joinSentences(key.shape.Doc(), n.Description)
		return n
	}
	def := s.definitions[key]
	if _, isBeingBuilt := s.isRecursive[def]; isBeingBuilt {
		if s.isRecursive[def] = true; s.portable {
			return s.fail(fmt.Errorf("a portable schema cannot describe %v, which holds itself", t))
		}
	} else if def == nil {
		def = &definition{goType: t}
		s.definitions[key], s.isRecursive[def] = def, false
		merging, values := s.merging, s.values
		s.merging = nil
		schema := build()
		def.values = s.values - values
		schema.Description = joinSentences(key.shape.Doc(), schema.Description)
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
func (s scope) structure(sh *shape.Shape, c coding) node {
	switch {
	case sh.StructureErr != nil:
		return s.fail(sh.StructureErr)
	case sh.Kind == shape.Pointer || sh.Kind == shape.Optional:
		return s.content(sh.Elem)
	case sh.TextForm != nil:
		return s.withTextForm(sh, c)
	case sh.Kind == shape.Wrapper:
		return s.wrapper(sh)
	case sh.IsBytes:
		return s.bytes(sh)
	case sh.Kind == shape.Slice:
		return s.slice(sh)
	case sh.Kind == shape.Array:
		return s.array(sh)
	case sh.Kind == shape.Map:
		return s.render(object{rests: []rest{s.entries(sh)}})
	case sh.Struct != nil:
		return s.structValue(sh, c)
	case sh.Kind == shape.Interface && sh.Type.NumMethod() > 0 && !s.output:
		return s.fail(fmt.Errorf("%v is an interface: describe it with the Union option", sh.Type))
	case sh.Kind == shape.Interface || sh.Kind == shape.Value:
		return s.unknown(sh)
	}
	return s.scalar(sh)
}

// unknown returns the schema of a type whose data may be anything.
func (s scope) unknown(sh *shape.Shape) node {
	if s.portable {
		return s.fail(fmt.Errorf("a portable schema cannot describe %v, whose shape is unknown; state it with schema.Custom or schema.Like", sh.Type))
	}
	return node{}
}
