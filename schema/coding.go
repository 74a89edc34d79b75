package schema

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
)

func hasOwnCoding(t *model.Type) bool { return t.Coder != model.ByStructure }

// stated returns the schema that an option or a method states for the type, or nil.
func (s scope) stated(t *model.Type) *model.StatedSchema {
	if stated, ok := t.StatedSchema(s.call); ok {
		return &stated
	}
	return nil
}

// isByStructure reports whether the type's data is that of its fields or its kind.
func (s scope) isByStructure(t *model.Type) bool {
	if stated := s.stated(t); stated != nil {
		return stated.Like == t.GoType || stated.Like == reflect.PointerTo(t.GoType)
	}
	return !hasOwnCoding(t)
}

// isWorthNaming reports whether the type belongs among the definitions.
func (s scope) isWorthNaming(t *model.Type) bool {
	if !s.isByStructure(t) {
		// The tools for OpenAPI look for a file's schema in its property, and not behind a reference.
		return s.stated(t) != nil && !model.IsFile(t.GoType) || t.Union != nil || t.GeneratedEnum() != nil
	}
	// With the options of one field, a named list or map is no longer what its name says.
	isCollection := t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map
	return t.Struct() != nil || isCollection && t.TagOptions == model.ValueOptions{}
}

// coded returns the schema of a type, whoever codes it.
func (s scope) coded(t *model.Type) node {
	switch stated := s.stated(t); {
	case s.isByStructure(t):
		return s.structure(t)
	case stated != nil && stated.Like != nil:
		return s.like(t, t.For(stated.Like))
	case stated != nil:
		return s.parseStated(stated)
	case t.Union != nil:
		return s.union(t.Union)
	case t.GeneratedEnum() != nil:
		return among(s.scalar(t), t.GeneratedEnum())
	case t.Coder == model.ByBinaryMethod:
		return s.bytesInText(s.BytesFormat, 0, nil)
	case s.isText(t):
		n := anyOf(s.coercible(ofType(typeString)), s.structureBesideText(t))
		n.describe(s.describeText(t.GoType))
		return n
	}
	return s.unknown(t)
}

// isText reports whether a type with methods is a string. A method such as MarshalJSON comes
// before the text methods, and may write a number. The type's zero value shows whether it does.
func (s scope) isText(t *model.Type) (isText bool) {
	textMethods := model.UnmarshalText
	if s.output {
		textMethods = model.TextEncoding
	}
	switch {
	case t.Coder == model.ByFunc || !t.Methods.Has(textMethods):
		return false
	case t.Coder == model.ByTextMethod || !t.Methods.Has(model.EncodingMethods):
		return true
	}
	// A method may fail or panic on a zero value, which then shows nothing.
	defer func() { isText = isText || recover() != nil }()
	text, err := jsoncodec.Marshal(reflect.New(t.GoType).Interface())
	return err != nil || text[0] == '"' || literal(text) == null && !s.output
}

// like returns the schema of a type that another one imitates. That is often a struct which exists
// only for this, so its schema goes under the other's name, and not beside it.
func (s scope) like(imitator, t *model.Type) node {
	s.checkDeclarations(t)
	switch {
	case t.Struct() != nil && s.isByStructure(t):
		return s.in(t).structure(t)
	case t.TakesNull() && t.Kind != model.Interface && !s.allowsNull(imitator):
		return s.value(t)
	}
	return s.content(t)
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

// structureBesideText returns the schema of a type's structure if it has UnmarshalText but
// no method to be written by. A number or a bool goes to the method as text.
func (s scope) structureBesideText(t *model.Type) node {
	hasOnlyText := t.Methods&(model.DecodingMethods|model.EncodingMethods|model.Box)&^model.AppendText == model.UnmarshalText
	hasData := t.Kind != model.Wrapper && (t.Struct() == nil || len(t.Struct().Fields) > 0)
	if t.Kind > model.Float && !t.Methods.Has(model.AppendText) && !s.ContainersSkipTextMethods {
		return nothing
	}
	if !s.isLenient() || s.TextMethodsNeedStrings || !hasOnlyText || !hasData {
		return nothing
	}
	// The structure of such a type need not be sound, and is then not read.
	definitions, earlier := maps.Clone(s.definitions), s.err
	n := s.structure(t)
	if s.err != nil {
		s.definitions, s.err = definitions, earlier
		return nothing
	}
	return without(n, typeString)
}

// keepsNull lets a null be the value of const or default.
var keepsNull = codable.Option(model.NewOption(func(c *model.Config) { c.NullReachesUnmarshalJSON = true }))

func (s scope) parseStated(stated *model.StatedSchema) node {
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
