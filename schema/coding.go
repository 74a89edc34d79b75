package schema

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/access"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A coding is what is known of the way in which a type is read or written. At most
// one of the first six fields is set. Without any, the type goes by its structure.
type coding struct {
	stated *shape.StatedSchema
	union  *shape.Union
	// enum has the values that a method gives to DecodeEnum or EncodeEnum.
	enum []string
	// These are for any other method or function.
	isText, isBinary, isUnknown bool

	// unexported names the unexported fields that generated methods code too.
	unexported []string
}

func (c coding) isByStructure() bool {
	return c.stated == nil && c.union == nil && c.enum == nil && !c.isText && !c.isBinary && !c.isUnknown
}

// isWorthNaming reports whether the type belongs among the definitions.
func (c coding) isWorthNaming(sh *shape.Shape) bool {
	if !c.isByStructure() {
		return c.stated != nil || c.union != nil || c.enum != nil
	}
	// With the options of one field, a named list or map is no longer what its name says.
	isCollection := sh.Kind == shape.Slice || sh.Kind == shape.Array || sh.Kind == shape.Map
	return sh.Struct != nil || isCollection && sh.Options == shape.ValueOptions{}
}

// methods returns the methods that count in the schema's direction.
func (b *builder) methods() shape.Methods {
	if b.output {
		return shape.Encoding | shape.Box
	}
	return shape.Decoding
}

func (s scope) hasOwnCoding(sh *shape.Shape) bool {
	return sh.Methods.Has(s.methods()) || s.For(sh.Type, s.direction) != nil
}

// codingOf ranks an option before a method, as the engine does.
func (s scope) codingOf(sh *shape.Shape) coding {
	for _, stated := range slices.Backward(s.Schemas) {
		if stated.Type == sh.Type {
			return statedCoding(stated)
		}
	}
	if override := s.For(sh.Type, s.direction); override != nil {
		return coding{union: override.Union, isUnknown: override.Union == nil}
	}
	hasMethod := sh.Methods.Has(s.methods())
	// A type with a method for only the other direction states what that method does.
	if stated, ok := sh.StatedSchema(); ok && (hasMethod || !sh.HasCodingMethods()) && !s.Rules.ByStructure.Has(sh.Type) {
		return statedCoding(stated)
	}
	if !hasMethod {
		return coding{}
	}
	if generated, ok := s.generatedCoding(sh); ok {
		return generated
	}
	if sh.Methods&s.methods()&^shape.Binary == 0 {
		return coding{isBinary: true}
	}
	isText := s.isText(sh)
	return coding{isText: isText, isUnknown: !isText}
}

func statedCoding(stated shape.StatedSchema) coding {
	if stated.Like == stated.Type || stated.Like == reflect.PointerTo(stated.Type) {
		return coding{}
	}
	return coding{stated: &stated}
}

// isText reports whether a type with methods is a string. A method such as MarshalJSON comes
// before the text methods, and may write a number. The type's zero value shows whether it does.
func (s scope) isText(sh *shape.Shape) (isText bool) {
	const textMethods = shape.UnmarshalText | shape.TextEncoding
	if own := sh.Methods & s.methods(); !own.Has(textMethods) || own&^textMethods == 0 || !sh.Methods.Has(shape.Encoding) {
		return own.Has(textMethods)
	}
	// A method may fail or panic on a zero value, which then shows nothing.
	defer func() { isText = isText || recover() != nil }()
	text, err := jsoncodec.Marshal(reflect.New(sh.Type).Interface())
	return err != nil || text[0] == '"' || literal(text) == null && !s.output
}

// coded returns the schema of a type by its coding.
func (s scope) coded(sh *shape.Shape, c coding) node {
	switch {
	case c.stated != nil && c.stated.Like != nil:
		return s.like(sh, s.Shapes.Of(c.stated.Like))
	case c.stated != nil:
		return s.parseStated(c.stated)
	case c.union != nil:
		return s.union(c.union)
	case c.enum != nil:
		return among(s.scalar(sh), c.enum)
	case c.isText:
		n := anyOf(s.coercible(ofType(typeString)), s.structureBesideText(sh))
		n.describe(s.describeText(sh.Type))
		return n
	case c.isBinary:
		return s.bytesInText(s.BytesFormat, 0, nil)
	case c.isUnknown:
		return s.unknown(sh)
	}
	return s.structure(sh, c)
}

// standardTexts say what the text methods of the standard library take. The types go by name, so
// that their packages are not linked for this.
var standardTexts = map[string]string{
	"net.IP":             "An IP address.",
	"net/netip.Addr":     "An IP address.",
	"net/netip.AddrPort": "An IP address and a port, such as 192.0.2.1:80.",
	"net/netip.Prefix":   "An IP network, such as 192.0.2.0/24.",
	"log/slog.Level":     "A log level: DEBUG, INFO, WARN or ERROR.",
	"regexp.Regexp":      "A regular expression in the syntax of RE2.",
}

// describeText says which strings a type with text methods takes, as far as that is known.
func (s scope) describeText(t reflect.Type) string {
	if description, ok := standardTexts[t.PkgPath()+"."+t.Name()]; ok || !s.portable {
		return description
	}
	return "The text of a valid " + shortName(t.Name()) + "."
}

// like returns the schema of a type that another one imitates. That is often a struct which exists
// only for this, so its schema goes under the other's name, and not beside it.
func (s scope) like(imitator, sh *shape.Shape) node {
	s.checkDeclarations(sh)
	if inside, own := s.within(sh); own.Struct != nil {
		if c := inside.codingOf(own); c.isByStructure() {
			return inside.structure(own, c)
		}
	}
	if sh.TakesNull() && sh.Kind != shape.Interface && !s.allowsNull(imitator) {
		return s.value(sh)
	}
	return s.content(sh)
}

// structureBesideText returns the schema of a type's structure if it has UnmarshalText but
// no method to be written by. A number or a bool goes to the method as text.
func (s scope) structureBesideText(sh *shape.Shape) node {
	hasOnlyText := sh.Methods&shape.Coding&^shape.AppendText == shape.UnmarshalText
	hasData := sh.Kind != shape.Wrapper && (sh.Struct == nil || len(sh.Struct.Fields) > 0)
	if sh.Kind > shape.Float && !sh.Methods.Has(shape.AppendText) && !s.ContainersSkipTextMethods {
		return nothing
	}
	if !s.isLenient() || s.TextMethodsNeedStrings || !hasOnlyText || !hasData {
		return nothing
	}
	// The structure of such a type need not be sound, and is then not read.
	definitions, earlier := maps.Clone(s.definitions), s.err
	n := s.structure(sh, coding{})
	if s.err != nil {
		s.definitions, s.err = definitions, earlier
		return nothing
	}
	return without(n, typeString)
}

// keepsNull lets a null be the value of const or default.
var keepsNull = access.Option(func(c *options.Config) { c.NullReachesUnmarshalJSON = true })

func (s scope) parseStated(stated *shape.StatedSchema) node {
	n, err := jsoncodec.Decode[node]([]byte(stated.Text), codable.ExactKeys(), keepsNull)
	if n.Draft = ""; err == nil && s.portable {
		_, err = portable(n) // here the error can still name the field
	}
	if err != nil {
		// The faults are the programmer's, and must not pass for those of a sender.
		return s.fail(fmt.Errorf("the schema stated for %v: %s", stated.Type, strings.TrimSpace(err.Error())))
	}
	if s.secret && n.dropValues() && s.portable {
		return s.fail(errSecretChoices)
	}
	return n
}

// dropValues takes out of a stated schema the keywords that show values, and reports
// whether some of them listed the allowed ones.
func (n *node) dropValues() (hadChoices bool) {
	if n == nil {
		return false
	}
	hadChoices = n.Const != "" || n.Enum != nil
	drop := func(part *node) { hadChoices = part.dropValues() || hadChoices }
	n.Default, n.Const, n.Enum = "", "", nil
	delete(n.Other, "examples")
	delete(n.Other, "example")
	drop(n.Items)
	drop(n.AdditionalProperties)
	// Without their values, several choices may fit at once.
	if n.AnyOf == nil {
		n.AnyOf, n.OneOf = n.OneOf, nil
	}
	for _, parts := range [][]node{n.PrefixItems, n.AnyOf, n.AllOf} {
		for i := range parts {
			drop(&parts[i])
		}
	}
	for i := range n.Properties {
		drop(&n.Properties[i].schema)
	}
	return hadChoices
}
