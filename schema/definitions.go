package schema

import (
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
)

// Definitions are the schemas of the named types that several schemas refer to, such as the
// components of an OpenAPI document. They are not safe for concurrent use.
type Definitions struct {
	prefix  string
	options []codable.Option
	// named has the definitions in the order of their first use.
	named []namedDefinition
	uris  map[*definition]string
	// typeNamed has the Go type for each name that is taken, and ofType the named definitions of each type.
	typeNamed   map[string]reflect.Type
	ofType      map[reflect.Type][]*definition
	comparisons comparisons
	// builders has the last builder for each direction, whose definitions later types share.
	builders map[model.Direction]*builder
	// source is the builder of the schema that is being written.
	source *builder
}

// A definition is the schema of a named type. One type has several if it is used
// under options that make a difference to it.
type definition struct {
	goType reflect.Type
	schema node
	// values is what each use of the schema adds to builder.values.
	values int
	// isPatch marks the schema of a request that amends a value of the type.
	isPatch bool
	// outline is nil until the definition is compared with another.
	outline *outline
}

type namedDefinition struct {
	name string
	*definition
}

// NewDefinitions returns an empty set. References to it start with the prefix, such as
// "#/components/schemas/". The options hold for every type that is added.
func NewDefinitions(prefix string, opts ...codable.Option) *Definitions {
	return &Definitions{
		prefix: prefix, options: slices.Clone(opts), uris: map[*definition]string{}, typeNamed: map[string]reflect.Type{},
		ofType: map[reflect.Type][]*definition{}, comparisons: comparisons{}, builders: map[model.Direction]*builder{},
	}
}

// Add is [For], but puts the named types into d. So for a named struct it returns just a
// $ref. A type is defined once, unless its schemas differ, as they may for input and [Output].
// The later one then gets a longer name, such as UserOutput.
func Add[T any](d *Definitions, opts ...codable.Option) (codable.Value, error) {
	return d.AddType(reflect.TypeFor[T](), opts...)
}

// AddType is [Add] for a type that is known only at run time.
func (d *Definitions) AddType(t reflect.Type, opts ...codable.Option) (codable.Value, error) {
	b, err := newBuilder(slices.Concat(d.options, opts))
	if err != nil {
		return codable.Value{}, err
	}
	// A definition's key has all other options that make a difference to it.
	if last := d.builders[b.direction]; last != nil && !last.portable && !b.portable && last.call.HasFuncsOf(b.call) {
		last.call, last.top, b = b.call, b.top, last
	}
	root, err := b.document(t)
	if err != nil {
		delete(d.builders, b.direction) // some of its definitions are unfinished
		return codable.Value{}, err
	}
	d.source, d.builders[b.direction] = b, b
	return d.write(root)
}

// Value returns an object that has the definitions under their names.
func (d *Definitions) Value() codable.Value {
	v, _ := d.write(d.properties()) // the Value has the error too
	return v
}

func (d *Definitions) properties() (list properties) {
	for _, named := range d.named {
		list = append(list, property{named.name, named.schema})
	}
	return list
}

// write returns v as a Value, and adds the definitions that v refers to, directly or not.
func (d *Definitions) write(v any) (codable.Value, error) {
	withURIs := codable.EncodeFunc(func(e codable.Encoder, r reference) error { return e.SingleValue().Encode(d.uriOf(r)) })
	known := len(d.named)
	value := codable.ValueOf(v, withURIs)
	for i := known; i < len(d.named); i++ {
		if inner := codable.ValueOf(d.named[i].schema, withURIs); inner.Err() != nil {
			return inner, inner.Err()
		}
	}
	return value, value.Err()
}

func (d *Definitions) uriOf(r reference) string {
	if r.target == nil {
		return r.uri
	}
	if uri, ok := d.uris[r.target]; ok {
		return uri
	}
	def, t := r.target, r.target.goType
	for _, other := range d.ofType[t] {
		if d.comparisons.areEqual(pair{def, other}) {
			d.uris[def] = d.uris[other]
			return d.uris[def]
		}
	}
	name := d.freeName(def)
	d.named, d.ofType[t] = append(d.named, namedDefinition{name, def}), append(d.ofType[t], def)
	d.typeNamed[name], d.uris[def] = t, d.prefix+url.PathEscape(name)
	return d.uris[def]
}

// freeName returns the type's short name. If that is taken, it adds what sets this
// definition apart: its package, its union or its direction, and failing those a number.
func (d *Definitions) freeName(def *definition) string {
	t := def.goType
	name := shortName(t.Name())
	if def.isPatch {
		name += "Patch"
	}
	if holder := d.typeNamed[name]; holder != nil && holder.PkgPath() != t.PkgPath() {
		name = shortName(packageName(t) + " " + name)
	}
	if union := d.source.unionOf[def]; union != nil && d.typeNamed[name] != nil {
		name = shortName(union.Name() + " " + name)
	}
	if format := d.source.top.Rules.Tag; d.typeNamed[name] != nil && format != "json" { // a body of a request or response
		name = shortName(name + " " + format)
	}
	if d.typeNamed[name] != nil && d.source.output {
		name += "Output"
	}
	if (scope{Set: d.source.top}).isForOpenAPI() { // whose components have names in ASCII
		name = notASCII.ReplaceAllString(name, "_")
	}
	numbered := name
	for n := 2; d.typeNamed[numbered] != nil; n++ {
		numbered = fmt.Sprint(name, n)
	}
	return numbered
}

func packageName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.String(), ".")
	return name
}

// qualifier matches the package before a type argument, and the number that the compiler
// gives to a type which is declared in a function.
var qualifier = regexp.MustCompile(`[^\[\],*( ]*\.|·\d+`)

var notASCII = regexp.MustCompile(`[^[:ascii:]]`)

// shortName makes one word of a type's name: Page[[]example.com/shop.Item] is PageListItem.
func shortName(name string) string {
	name = strings.ReplaceAll(qualifier.ReplaceAllString(name, ""), "[]", " List ")
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	for i, word := range words {
		if len(words) > 1 {
			words[i] = capitalized(word)
		}
	}
	return strings.Join(words, "")
}

func capitalized(text string) string {
	runes := []rune(text)
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}
