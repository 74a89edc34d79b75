package schema

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// A node is one schema. Its keywords are written in the order of its fields. The zero
// node takes anything. Nodes are passed by value, and what they point to never changes.
type node struct {
	Draft       string     `codable:"$schema,omitempty"`
	Ref         *reference `codable:"$ref,omitempty"`
	Description string     `codable:"description,omitempty"`
	Types       types      `codable:"type,omitempty"`
	Const       literal    `codable:"const,omitempty"`
	Enum        []literal  `codable:"enum,omitempty"`

	Minimum          json.Number `codable:"minimum,omitempty"`
	ExclusiveMinimum json.Number `codable:"exclusiveMinimum,omitempty"`
	Maximum          json.Number `codable:"maximum,omitempty"`
	ExclusiveMaximum json.Number `codable:"exclusiveMaximum,omitempty"`

	Format           string `codable:"format,omitempty"`
	ContentEncoding  string `codable:"contentEncoding,omitempty"`
	ContentMediaType string `codable:"contentMediaType,omitempty"`
	ContentSchema    *node  `codable:"contentSchema,omitempty"`
	Pattern          string `codable:"pattern,omitempty"`
	MinLength        int    `codable:"minLength,omitempty"`
	MaxLength        *int   `codable:"maxLength,omitempty"`

	PrefixItems []node `codable:"prefixItems,omitempty"`
	Items       *node  `codable:"items,omitempty"`
	MinItems    int    `codable:"minItems,omitempty"`
	MaxItems    *int   `codable:"maxItems,omitempty"`
	UniqueItems bool   `codable:"uniqueItems,omitempty"`

	Properties           properties `codable:"properties,omitzero"`
	Required             []string   `codable:"required,omitzero"`
	PatternProperties    properties `codable:"patternProperties,omitempty"`
	AdditionalProperties *node      `codable:"additionalProperties,omitempty"`
	PropertyNames        *node      `codable:"propertyNames,omitempty"`
	MinProperties        int        `codable:"minProperties,omitempty"`
	MaxProperties        *int       `codable:"maxProperties,omitempty"`

	OneOf []node `codable:"oneOf,omitempty"`
	AnyOf []node `codable:"anyOf,omitempty"`
	AllOf []node `codable:"allOf,omitempty"`
	Not   *node  `codable:"not,omitempty"`
	If    *node  `codable:"if,omitempty"`
	Then  *node  `codable:"then,omitempty"`

	Default    literal `codable:"default,omitempty"`
	WriteOnly  bool    `codable:"writeOnly,omitempty"`
	ReadOnly   bool    `codable:"readOnly,omitempty"`
	Deprecated bool    `codable:"deprecated,omitempty"`
	// Discriminator is OpenAPI's keyword.
	Discriminator *discriminator `codable:"discriminator,omitempty"`

	// Other has the remaining keywords of a stated schema.
	Other map[string]literal `codable:",rest"`
	Defs  properties         `codable:"$defs,omitempty"`

	// isFalse marks the schema that takes nothing.
	isFalse bool
}

// A discriminator tells the tools for OpenAPI which choice goes with each tag of a union.
type discriminator struct {
	PropertyName string `codable:"propertyName"`
	// Mapping has references, or the strings of a stated schema.
	Mapping map[string]any     `codable:"mapping,omitempty"`
	Other   map[string]literal `codable:",rest"`
}

var nothing = node{isFalse: true}

func (n *node) DecodeFrom(d codable.Decoder) error {
	if d.Kind() != codable.KindBool {
		return codable.DecodeFields(d, n)
	}
	var takesAll bool
	err := d.SingleValue().Decode(&takesAll)
	n.isFalse = !takesAll
	return err
}

func (n *node) EncodeTo(e codable.Encoder) error {
	if n.isFalse {
		return e.SingleValue().Encode(false)
	}
	return codable.EncodeFields(e, n)
}

// The types of JSON Schema.
const (
	typeObject  = "object"
	typeArray   = "array"
	typeString  = "string"
	typeNumber  = "number"
	typeInteger = "integer"
	typeBoolean = "boolean"
	typeNull    = "null"
)

// types is the value of the type keyword. A single one is written without a list.
type types []string

func ofType(names ...string) node { return node{Types: names} }

func (t *types) DecodeFrom(d codable.Decoder) error {
	if d.Kind() == codable.KindArray {
		return d.SingleValue().Decode((*[]string)(t))
	}
	*t = make(types, 1)
	return d.SingleValue().Decode(&(*t)[0])
}

func (t types) EncodeTo(e codable.Encoder) error {
	if len(t) == 1 {
		return e.SingleValue().Encode(t[0])
	}
	return e.SingleValue().Encode([]string(t))
}

// overlap reports whether a value can be of one of these types, and of the named one too.
func (t types) overlap(name string) bool {
	isNumeric := func(name string) bool { return name == typeNumber || name == typeInteger }
	return t == nil || slices.Contains(t, name) || isNumeric(name) && slices.ContainsFunc(t, isNumeric)
}

// A literal is a value as JSON text.
type literal string

const null literal = "null"

func stringLiteral(text string) literal { return literal(codable.ValueOf(text).String()) }

func stringLiterals(texts []string) (list []literal) {
	for _, text := range texts {
		list = append(list, stringLiteral(text))
	}
	return list
}

func (l literal) MarshalJSON() ([]byte, error) { return []byte(l), nil }

func (l *literal) UnmarshalJSON(text []byte) error {
	*l = literal(text)
	return nil
}

// jsonType returns the type of a scalar.
func (l literal) jsonType() string {
	switch {
	case l == null:
		return typeNull
	case l == "true" || l == "false":
		return typeBoolean
	case l[0] == '"':
		return typeString
	}
	return typeNumber
}

// properties are schemas by name, in order.
type properties []property

type property struct {
	name   string
	schema node
}

func (list properties) names() []string {
	names := make([]string, len(list))
	for i, p := range list {
		names[i] = p.name
	}
	return names
}

func (list *properties) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	for _, name := range c.Keys() {
		p := property{name: name}
		err = errors.Join(err, c.Decode(name, &p.schema))
		*list = append(*list, p)
	}
	return err
}

func (list properties) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	for i := 0; i < len(list) && err == nil; i++ {
		err = c.Encode(list[i].name, &list[i].schema)
	}
	return err
}

// A reference is the value of $ref. [Definitions] give it its text when it is written.
type reference struct {
	target *definition
	// uri is that of a stated schema's reference to another document.
	uri string
}

func (r *reference) DecodeFrom(d codable.Decoder) error {
	if err := d.SingleValue().Decode(&r.uri); err != nil {
		return err
	}
	if strings.HasPrefix(r.uri, "#") {
		return d.Errorf("a reference that starts with # would point into the document that the schema is put in")
	}
	return nil
}

// onlyReference returns the definition that n refers to, if n says nothing else.
func (n node) onlyReference() *definition {
	if n.Ref == nil || !n.is(node{Ref: n.Ref}) {
		return nil
	}
	return n.Ref.target
}

func (n node) is(other node) bool { return reflect.DeepEqual(n, other) }

// withoutAnnotations returns n without the keywords that take no part in its verdict.
func (n node) withoutAnnotations() node {
	n.Description, n.Default, n.WriteOnly, n.ReadOnly, n.Deprecated = "", "", false, false, false
	return n
}

func (n node) takesAnything() bool { return n.withoutAnnotations().is(node{}) }

// orNil returns n for a keyword such as items, which need not be written if it takes anything.
func (n node) orNil() *node {
	if n.is(node{}) {
		return nil
	}
	return &n
}

// describe adds a sentence to the end of the description.
func (n *node) describe(sentence string) { n.Description = joinSentences(n.Description, sentence) }

func joinSentences(first, second string) string {
	switch {
	case first == "" || second == "":
		return first + second
	case !strings.ContainsAny(first[len(first)-1:], ".!?"):
		first += "."
	}
	return first + " " + second
}
