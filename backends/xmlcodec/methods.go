package xmlcodec

import (
	"bytes"
	"encoding"
	"encoding/xml"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// This file calls UnmarshalXML, UnmarshalXMLAttr, MarshalXML and MarshalXMLAttr. They need
// what the engine does not carry, such as the name of the element. So that travels
// through the engine in a storage.Box.

var methods = &foreign.Methods{
	Bind: bindMethods, Promotes: onlyRenames,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalXML") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalXMLAttr") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalXML") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalXMLAttr") },
	},
}

func bindMethods(t reflect.Type) (c foreign.Coding) {
	if foreign.Implements[xml.Unmarshaler](t) || foreign.Implements[xml.UnmarshalerAttr](t) {
		foreign.DecodeBy(&c, t, unmarshal)
		c.ServesInline = foreign.Implements[xml.Unmarshaler](t)
	}
	if foreign.Implements[xml.Marshaler](t) || foreign.Implements[xml.MarshalerAttr](t) {
		foreign.EncodeBy(&c, t, func(v any) (any, error) { return marshaler{v}, nil })
	}
	return c
}

func unmarshalsXML(field reflect.StructField) bool {
	return foreign.Implements[xml.Unmarshaler](field.Type) || field.Type.Implements(reflect.TypeFor[xml.Unmarshaler]())
}

// wholeElement is the key under which an object has its own element, for the method of an inline field.
const wholeElement = "#element"

// onlyRenames reports whether t is a struct that adds only an XMLName to an embedded type. In
// encoding/xml the method of an embedded field codes the whole struct. Here it does so only in
// this case, where no other field is lost.
func onlyRenames(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	var hasName bool
	var others []reflect.StructField
	for field := range t.Fields() {
		if field.Name == "XMLName" {
			hasName = true
		} else if (field.IsExported() || field.Anonymous) && field.Tag.Get("xml") != "-" {
			others = append(others, field)
		}
	}
	return hasName && len(others) == 1 && others[0].Anonymous
}

// rawElements are elements for UnmarshalXML.
type rawElements []rawElement

type rawElement struct {
	source string
	// outer has the declarations around the element that it relies on, by prefix.
	outer    map[string]string
	entities map[string]string
	// text is the element's content, if that is nothing but text.
	text   string
	isText bool
}

// A rawAttribute is an attribute for UnmarshalXMLAttr.
type rawAttribute xml.Attr

func (rawElements) Kind() storage.Kind  { return storage.KindString }
func (rawAttribute) Kind() storage.Kind { return storage.KindString }

// Unbox serves code that reads the key into another type than the field has.
func (r rawElements) Unbox(want storage.Kind) (storage.Scalar, error) {
	if len(r) > 1 || !r[0].isText {
		return storage.Scalar{}, errors.New("the element is more than text, and was kept for an UnmarshalXML method")
	}
	return rawAttribute{Value: r[0].text}.Unbox(want)
}

func (r rawAttribute) Unbox(want storage.Kind) (storage.Scalar, error) {
	return storage.Unquoted{Text: r.Value, Default: storage.KindString, Resolver: storage.PlainTextResolver{}}.Unbox(want)
}

func (a *attribute) token() xml.Attr {
	return xml.Attr{Name: xml.Name{Space: a.space, Local: a.local}, Value: a.value}
}

func (t *tree) rawElement(e int) rawElement {
	whole := t.elements[e].whole
	raw := rawElement{entities: t.entities, source: string(t.source[whole.start:whole.end]), text: strings.Clone(t.textOf(e)), isText: !t.hasChildren(e)}
	note := func(n *name, declaredAt int32) {
		if declaredAt != 0 && declaredAt < whole.start {
			if raw.outer == nil {
				raw.outer = map[string]string{}
			}
			raw.outer[n.prefix] = n.space
		}
	}
	for inner := e; inner < int(t.elements[e].next); inner++ {
		note(&t.elements[inner].name, t.elements[inner].spaceAt)
		for _, a := range t.attributesOf(inner) {
			note(&a.name, a.spaceAt)
		}
	}
	return raw
}

// unmarshalInto has encoding/xml call the method, with the checks that it makes of one.
func (r rawElement) unmarshalInto(v xml.Unmarshaler) error {
	var text strings.Builder
	text.WriteString("<outer")
	for prefix, space := range r.outer {
		fmt.Fprintf(&text, ` %s="%s"`, strings.TrimSuffix("xmlns:"+prefix, ":"), xmltext.EscapeAttribute(space))
	}
	d := xml.NewDecoder(strings.NewReader(text.String() + ">" + r.source + "</outer>"))
	d.Entity = r.entities
	if _, err := d.Token(); err != nil {
		return err
	}
	return d.Decode(v)
}

func unmarshal(f *foreign.Input, v any) error {
	doc, n := f.Take()
	if doc.Is(n, storage.KindObject) && doc.Find(n, wholeElement).First != 0 {
		n = doc.Find(n, wholeElement).First + 1
	}
	elementReader, readsElements := v.(xml.Unmarshaler)
	attributeReader, readsAttributes := v.(xml.UnmarshalerAttr)
	elements, isElement := doc.Box(n).(rawElements)
	attribute, isAttribute := doc.Box(n).(rawAttribute)
	switch {
	case isElement && readsElements:
		for _, e := range elements {
			if err := e.unmarshalInto(elementReader); err != nil {
				return err
			}
		}
		return nil
	case isAttribute && readsAttributes:
		return attributeReader.UnmarshalXMLAttr(xml.Attr(attribute))
	case doc.Kind(n) != storage.KindString:
		return fmt.Errorf("the XML method of %T can be called only for a field that the target declares with a name; "+
			"put the value in a field with a name, or give the type a DecodeFrom", v)
	}
	// The value is text without its name, as a default is, or the type has no method for its place.
	scalar, err := doc.Scalar(n, storage.KindString)
	switch textReader, readsText := v.(encoding.TextUnmarshaler); {
	case err != nil:
		return err
	case readsText && (isElement || isAttribute):
		return textReader.UnmarshalText(bytes.Clone(scalar.Text()))
	case isElement || isAttribute:
		return fmt.Errorf("%T needs UnmarshalXML for an element and UnmarshalXMLAttr for an attribute, or UnmarshalText", v)
	case readsElements:
		return rawElement{source: "<value>" + xmltext.Escape(string(scalar.Text())) + "</value>"}.unmarshalInto(elementReader)
	}
	return attributeReader.UnmarshalXMLAttr(xml.Attr{Value: string(scalar.Text())})
}

// A marshaler holds a value with MarshalXML or MarshalXMLAttr until the writer knows its name.
type marshaler struct{ value any }

func (marshaler) Kind() storage.Kind { return storage.KindString }

// Unbox serves the places that the type has no method for.
func (m marshaler) Unbox(storage.Kind) (storage.Scalar, error) {
	v, ok := m.value.(encoding.TextMarshaler)
	if !ok {
		return storage.Scalar{}, fmt.Errorf("%T needs MarshalXML for an element and MarshalXMLAttr for an attribute, or MarshalText", m.value)
	}
	text, err := v.MarshalText()
	return storage.StringScalar(string(text)), err
}

// marshalerAt returns value n if it has the method of interface I.
func marshalerAt[I any](doc *storage.Document, n int) (v I, ok bool) {
	if doc.Is(n, storage.KindString) {
		return v, false
	}
	m, _ := doc.Box(n).(marshaler)
	v, ok = m.value.(I)
	return v, ok
}
