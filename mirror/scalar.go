package mirror

import (
	"encoding"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fields"
)

var urlType = reflect.TypeFor[url.URL]()

func has[I any](t reflect.Type) bool { return reflect.PointerTo(t).Implements(reflect.TypeFor[I]()) }

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

// isScalar reports whether t is shown and set as a whole. It is no pointer,
// Optional or interface.
func (tag Tag) isScalar(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		return isBytes(t) || has[encoding.TextMarshaler](t) && !mayHoldSecret(t, map[reflect.Type]bool{})
	case reflect.Struct:
		return t == urlType || tag.speaksForItself(t) && !mayHoldSecret(t, map[reflect.Type]bool{})
	}
	return true
}

// speaksForItself reports whether a struct's methods say more than its fields.
func (tag Tag) speaksForItself(t reflect.Type) bool {
	if fields.MarshalText.DeclaredBy(t) {
		return true
	}
	if sole, ok := fields.Sole(t, string(tag)); ok {
		// A method promoted from a nil pointer would panic.
		return sole.Type.Kind() == reflect.Struct && fields.MarshalText.DeclaredBy(sole.Type)
	}
	for field := range t.Fields() {
		if field.IsExported() || field.Anonymous {
			return false
		}
	}
	return has[fmt.Stringer](t) || has[error](t)
}

// mayHoldSecret reports whether a method of t could print a secret field, or
// the password of a URL.
func mayHoldSecret(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] || t == reflect.TypeFor[url.Userinfo]() {
		return !seen[t]
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return mayHoldSecret(t.Key(), seen) || mayHoldSecret(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return mayHoldSecret(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if tag, err := fields.ParseTag(field.Tag, string(jsonTag)); err != nil || tag.Secret || mayHoldSecret(field.Type, seen) {
				return true
			}
		}
	}
	return false
}

// textOf shows an addressable scalar.
func textOf(v reflect.Value) string {
	// String comes before MarshalText, since a type may mask its value there.
	switch own := v.Addr().Interface().(type) {
	case *url.URL:
		return own.Redacted()
	case *time.Time:
		return own.Format(time.RFC3339Nano)
	case error:
		return own.Error()
	case fmt.Stringer:
		return own.String()
	}
	if text, ok := marshaled(v); ok {
		return text
	}
	switch v.Kind() {
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Interface, reflect.Slice, reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Struct, reflect.Map, reflect.Array:
		if isBytes(v.Type()) {
			return strconv.Quote(string(v.Bytes()))
		}
		return "<" + v.Kind().String() + ">"
	}
	return fmt.Sprint(v.Interface())
}

func marshaled(v reflect.Value) (text string, ok bool) {
	m, ok := v.Addr().Interface().(encoding.TextMarshaler)
	if !ok {
		return "", false
	}
	data, err := m.MarshalText()
	return string(data), err == nil
}

// labelOf returns a map's key as a key path has it.
func (tag Tag) labelOf(key reflect.Value) string {
	if key = reflect.Indirect(reflect.ValueOf(key.Interface())); !key.IsValid() {
		return "nil"
	}
	if key = copyOf(key); isOptional(key.Type()) || key.Kind() == reflect.Interface || !tag.isScalar(key.Type()) {
		return "<" + key.Kind().String() + ">"
	}
	switch text, ok := marshaled(key); {
	case ok:
		return text
	case has[codable.Encodable](key.Type()) && (key.Kind() == reflect.String || key.CanInt() || key.CanUint()):
		if v := codable.ValueOf(key.Interface()); v.Err() == nil {
			return v.StringOr(v.String())
		}
		return textOf(key)
	case key.Kind() == reflect.String:
		return key.String()
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	}
	return textOf(key)
}

// printable quotes text that could break a line or steer a terminal.
func printable(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}
