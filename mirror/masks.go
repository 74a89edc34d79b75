package mirror

import (
	"encoding"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
)

// Many types hide a password in one of their methods, and nothing says in which. So Dump asks
// them all, and shows the value in the form that has the least of its content.

// hidden stands for the result of a method that Dump cannot read, or must not call.
type hidden struct{}

func (hidden) Mirror() Mirror { return Mirror{Text: "<hidden>"} }

// maskedForm returns what to show in place of v, if a method reveals less than Dump would.
func (s scope) maskedForm(held any) (form any, ok bool) {
	v := reflect.ValueOf(held)
	if !v.IsValid() || v.Kind() == reflect.Pointer || reflect.PointerTo(v.Type()).NumMethod() == 0 || suppliesMirror(v.Type()) || shape.IsBuiltin(v.Type()) {
		return nil, false
	}
	v = mem.AddressableCopy(v)
	sh := s.Shapes.Of(v.Type())
	methods := s.formsOf(v, sh)
	if methods == nil {
		return nil, false
	}
	c := contents{readsUnexported: isScalar(sh), isOpen: map[identity]bool{}}
	if c.add(v); c.hasCycle { // a method might never return
		return hidden{}, true
	}
	least := len(c.texts)
	if isScalar(sh) {
		least = c.countIn(textOf(v, sh))
	}
	for i := 0; i < len(methods) && least > 0; i++ {
		own := methods[i]()
		var revealed int
		if value, isValue := own.(codable.Value); isValue {
			revealed = c.countIn(value.String())
		}
		if revealed < least {
			form, least = own, revealed
		}
	}
	return form, form != nil
}

// formsOf returns a function for each method that writes v, which gives a codable.Value or hidden.
func (s scope) formsOf(v reflect.Value, sh *shape.Shape) (forms []func() any) {
	// A method that knows nothing of tags could put a secret field anywhere in its result.
	holdsSecret := func() bool { return sh.Secrets(nil).Any() || secret.BehindInterface(s.Config, v) }
	add := func(method func() (any, error)) {
		forms = append(forms, func() any {
			if holdsSecret() {
				return hidden{}
			}
			result, err := method()
			if err != nil {
				return hidden{}
			}
			return s.redacted(result)
		})
	}
	own := v.Addr().Interface()
	if sh.Methods.Has(shape.Encoding) {
		forms = append(forms, func() any { return s.redacted(own) })
	}
	if m, ok := own.(encoding.TextMarshaler); ok && sh.Methods.Has(shape.MarshalText) {
		add(func() (any, error) { text, err := m.MarshalText(); return string(text), err })
	}
	if m, ok := own.(interface{ MarshalJSON() ([]byte, error) }); ok && sh.Methods.Has(shape.MarshalJSON) && sh.Methods.Has(shape.TextEncoding) {
		add(func() (any, error) { text, err := m.MarshalJSON(); return json.RawMessage(text), err })
	}
	if m, ok := own.(interface{ MarshalYAML() (any, error) }); ok {
		add(m.MarshalYAML)
	}
	if m, ok := own.(slog.LogValuer); ok {
		add(func() (any, error) { return m.LogValue().Resolve().String(), nil })
	}
	if hasUnreadableMethod(v.Addr().Type(), sh) {
		forms = append(forms, func() any { return hidden{} })
	}
	return forms
}

func (s scope) redacted(v any) any {
	value := codable.ValueOf(v, codable.RedactSecrets(), codable.UseTag(s.Rules.Tag))
	if value.Err() != nil {
		return hidden{}
	}
	return value
}

// hasUnreadableMethod reports whether a type writes itself in a format that Dump does not read.
// The names are spelled out in the calls, or the linker would keep every method of the program.
func hasUnreadableMethod(t reflect.Type, sh *shape.Shape) bool {
	has := func(_ reflect.Method, ok bool) bool { return ok }
	_, isReadable := reflect.Zero(t).Interface().(interface{ MarshalYAML() (any, error) })
	return slices.Contains([]bool{
		has(t.MethodByName("MarshalYAML")) && !isReadable, has(t.MethodByName("MarshalTOML")),
		has(t.MethodByName("MarshalCBOR")), has(t.MethodByName("MarshalMsgpack")), has(t.MethodByName("EncodeMsgpack")),
		has(t.MethodByName("MarshalPlist")), has(t.MethodByName("MarshalCSV")),
		has(t.MethodByName("MarshalXML")), has(t.MethodByName("MarshalXMLAttr")),
	}, true) && !sh.Methods.Has(shape.EncodeTo)
}

// contents are the strings and numbers in a value, which a method may have masked.
type contents struct {
	texts []string
	// readsUnexported is set for a value that prints itself, and so may show any of its fields.
	readsUnexported bool
	// isOpen has an entry for each reference that has been entered, which is true until it is left.
	isOpen   map[identity]bool
	hasCycle bool
}

func (c *contents) add(v reflect.Value) {
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
		id := identity{typ: v.Type(), address: v.UnsafePointer()}
		if kind == reflect.Slice {
			id.length = v.Len()
		}
		if isOpen, isSeen := c.isOpen[id]; isSeen {
			c.hasCycle = c.hasCycle || isOpen
			return
		}
		c.isOpen[id] = true
		defer func() { c.isOpen[id] = false }()
	}
	switch kind := v.Kind(); {
	case !v.IsValid() || v.IsZero():
	case kind == reflect.String:
		c.texts = append(c.texts, v.String())
	case v.CanInt() || v.CanUint() || v.CanFloat():
		c.texts = append(c.texts, fmt.Sprint(plainNumber(v)))
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		c.texts = append(c.texts, string(v.Bytes()))
	case kind == reflect.Pointer || kind == reflect.Interface:
		c.add(v.Elem())
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		for _, element := range v.Seq2() {
			c.add(element)
		}
	case kind == reflect.Struct:
		c.addFields(v)
	}
}

// addFields passes over the fields that Dump does not show in any case.
func (c *contents) addFields(v reflect.Value) {
	if shape.KindOf(v.Type()) == shape.Optional {
		c.add(v.Field(0))
		return
	}
	for i := 0; i < v.NumField() && !shape.IsBuiltin(v.Type()); i++ {
		field := v.Type().Field(i)
		tag, _ := shape.ParseTag(field.Tag, shape.JSONRules) // Dump shows the error of a bad one
		if (field.IsExported() || field.Anonymous || c.readsUnexported) && !tag.Secret && !tag.Skip {
			c.add(v.Field(i))
		}
	}
}

// plainNumber returns a number without the methods of its type.
func plainNumber(v reflect.Value) any {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	}
	return v.Float()
}

// countIn returns how many of the contents a text has, as they are or with escapes.
func (c *contents) countIn(text string) (count int) {
	for _, content := range c.texts {
		if quoted := strconv.Quote(content); strings.Contains(text, content) || strings.Contains(text, quoted[1:len(quoted)-1]) {
			count++
		}
	}
	return count
}
