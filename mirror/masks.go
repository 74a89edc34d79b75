package mirror

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
)

// Many types hide a password in one of their methods, and nothing says in which. So Dump asks
// them all, and shows the value in the form that has the least of its content.

// hidden stands for the result of a method that Dump cannot read, or must not call.
type hidden struct{}

func (hidden) Mirror() Mirror { return Mirror{Text: "<hidden>"} }

// maskedForm returns what to show in place of v, if a method reveals less than Dump would.
func (r reflector) maskedForm(held any) (form any, ok bool) {
	v := reflect.ValueOf(held)
	if !v.IsValid() || v.Kind() == reflect.Pointer || reflect.PointerTo(v.Type()).NumMethod() == 0 || model.IsBuiltin(v.Type()) {
		return nil, false
	}
	v = mem.AddressableCopy(v)
	t := r.typeOf(v)
	methods := r.formsOf(v, t)
	if _, masksItself := ownMirror(v); masksItself || methods == nil {
		return nil, false
	}
	c := contents{set: r.Set, readsUnexported: isScalar(t), isOpen: map[identity]bool{}}
	if c.add(v); c.hasCycle { // a method might never return
		return hidden{}, true
	}
	least := len(c.texts)
	if isScalar(t) {
		least = c.countIn(textOf(v, t))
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

// maskedLabel returns the label of an addressable key, or else the key as Dump shows such a
// value, if that reveals less.
func (r reflector) maskedLabel(key reflect.Value, label string) string {
	form, isMasked := r.maskedForm(key.Interface())
	if !isMasked {
		form = key.Interface()
	}
	m, _, _ := r.reflect(reflect.ValueOf(form), nil)
	if text, err := strconv.Unquote(m.Text); err == nil {
		m.Text = text
	}
	c := contents{set: r.Set, readsUnexported: true, isOpen: map[identity]bool{}}
	if c.add(key); c.countIn(m.Text) < c.countIn(label) {
		return cmp.Or(m.Text, secret.Mask)
	}
	return label
}

// formsOf returns a function for each method that writes v, which gives a codable.Value or hidden.
func (r reflector) formsOf(v reflect.Value, t *model.Type) (forms []func() any) {
	add := func(method func() (any, error)) {
		forms = append(forms, func() any {
			// A method that knows nothing of tags could put a secret field anywhere in its result.
			if t.Secrets().Any() || secret.BehindInterface(r.Set, v) {
				return hidden{}
			}
			result, err := method()
			if err != nil {
				return hidden{}
			}
			return r.redacted(result)
		})
	}
	own := v.Addr().Interface()
	if t.Methods.Has(model.EncodingMethods) {
		forms = append(forms, func() any { return r.redacted(own) })
	}
	if m, ok := own.(encoding.TextMarshaler); ok && t.Methods.Has(model.MarshalText) {
		add(func() (any, error) { text, err := m.MarshalText(); return string(text), err })
	}
	if m, ok := own.(interface{ MarshalJSON() ([]byte, error) }); ok && t.Methods.Has(model.MarshalJSON) && t.Methods.Has(model.TextEncoding) {
		add(func() (any, error) { text, err := m.MarshalJSON(); return json.RawMessage(text), err })
	}
	if m, ok := own.(interface{ MarshalYAML() (any, error) }); ok {
		add(m.MarshalYAML)
	}
	if m, ok := own.(slog.LogValuer); ok {
		add(func() (any, error) { return m.LogValue().Resolve().String(), nil })
	}
	if hasUnreadableMethod(v.Addr().Type()) && !t.Methods.Has(model.EncodeTo) {
		forms = append(forms, func() any { return hidden{} })
	}
	return forms
}

func (r reflector) redacted(v any) any {
	value := codable.ValueOf(v, codable.RedactSecrets(), codable.UseTag(r.Rules.Tag))
	if value.Err() != nil {
		return hidden{}
	}
	return value
}

// hasUnreadableMethod reports whether a type writes itself in a format that Dump does not read.
// The names are spelled out in the calls, or the linker would keep every method of the program.
func hasUnreadableMethod(t reflect.Type) bool {
	has := func(_ reflect.Method, ok bool) bool { return ok }
	_, isReadable := reflect.Zero(t).Interface().(interface{ MarshalYAML() (any, error) })
	return slices.Contains([]bool{
		has(t.MethodByName("MarshalYAML")) && !isReadable, has(t.MethodByName("MarshalTOML")),
		has(t.MethodByName("MarshalCBOR")), has(t.MethodByName("MarshalMsgpack")), has(t.MethodByName("EncodeMsgpack")),
		has(t.MethodByName("MarshalPlist")), has(t.MethodByName("MarshalCSV")),
		has(t.MethodByName("MarshalXML")), has(t.MethodByName("MarshalXMLAttr")),
	}, true)
}

// contents are the strings and numbers in a value, which a method may have masked.
type contents struct {
	set   *model.Set
	texts []string
	// readsUnexported is set for a value that prints itself, and so may show any of its fields.
	readsUnexported bool
	// isOpen has an entry for each reference that has been entered, which is true until it is left.
	isOpen   map[identity]bool
	hasCycle bool
}

func (c *contents) add(v reflect.Value) {
	if id, ok := identityOf(v); ok {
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
	case v.CanInt():
		c.texts = append(c.texts, fmt.Sprint(v.Int()))
	case v.CanUint():
		c.texts = append(c.texts, fmt.Sprint(v.Uint()))
	case v.CanFloat():
		c.texts = append(c.texts, fmt.Sprint(v.Float()))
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
	switch t := c.set.Of(v.Type(), model.Decoding); {
	case t.Kind == model.Optional:
		c.add(v.Field(0))
	case model.IsBuiltin(t.GoType):
	case c.readsUnexported:
		for _, field := range v.Fields() {
			c.add(field)
		}
	default:
		s, _ := t.GoFields() // Dump shows the error of a bad tag
		for _, f := range s.Fields {
			if field, err := v.FieldByIndexErr(f.Index); err == nil && !f.Secret {
				c.add(field)
			}
		}
	}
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
