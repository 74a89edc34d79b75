package mirror

import (
	"encoding"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage/foreign"
)

func isByteSlice(t *model.Type) bool {
	return t.Kind == model.Slice && t.GoType.Elem() == reflect.TypeFor[byte]()
}

// isScalar reports whether a value is shown and set as a whole. The type is not a
// pointer, an Optional or an interface.
func isScalar(t *model.Type) bool {
	switch t.Kind {
	case model.Slice, model.Array, model.Map, model.Object, model.Tuple, model.Wrapper:
		return isByteSlice(t) || printsItself(t) && t.Secrets() == model.Secrets{}
	}
	return true
}

// printsItself reports whether a method says more of a value than its parts do.
func printsItself(t *model.Type) bool {
	switch {
	case t.Methods.Has(model.TextEncoding):
		return true
	case t.Kind == model.Wrapper:
		// An embedded pointer does not count, as its method would panic if it were nil.
		return t.ElemType.Kind() == reflect.Struct && (foreign.Implements[encoding.TextMarshaler](t.ElemType) || t.Elem().Methods.Has(model.TextEncoding))
	case t.GoType.Kind() != reflect.Struct:
		return false
	}
	hasParts := slices.ContainsFunc(slices.Collect(t.GoType.Fields()), func(f reflect.StructField) bool { return f.IsExported() || f.Anonymous })
	return !hasParts && (foreign.Implements[fmt.Stringer](t.GoType) || foreign.Implements[error](t.GoType))
}

// textOf shows an addressable scalar.
func textOf(v reflect.Value, t *model.Type) string {
	if t.Kind == model.URL {
		return secret.URL(*mem.At[url.URL](addressOf(v)))
	}
	// String comes before MarshalText, since a type may mask its value there.
	switch own := v.Addr().Interface().(type) {
	case *time.Time:
		return own.Format(time.RFC3339Nano)
	case error:
		return own.Error()
	case fmt.Stringer:
		return own.String()
	case encoding.TextMarshaler:
		if text, err := own.MarshalText(); err == nil {
			return string(text)
		}
	case encoding.TextAppender:
		if text, err := own.AppendText(nil); err == nil {
			return string(text)
		}
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return strconv.Quote(v.String())
	case isByteSlice(t):
		return strconv.Quote(string(v.Bytes()))
	case t.Kind == model.Time:
		return mem.At[time.Time](addressOf(v)).Format(time.RFC3339Nano)
	case t.Kind == model.BigInt || t.Kind == model.BigFloat || t.Kind == model.BigRat:
		written := codable.ValueOf(v.Interface())
		return written.StringOr(written.String())
	case kind == reflect.Bool || v.CanInt() || v.CanUint() || v.CanFloat() || v.CanComplex():
		return fmt.Sprint(v.Interface())
	}
	return "<" + v.Kind().String() + ">"
}

// printable quotes text that could break a line or steer a terminal.
func printable(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// labelOf returns a map's key as a key path has it.
func (r reflector) labelOf(key reflect.Value) string {
	if key = reflect.Indirect(reflect.ValueOf(key.Interface())); !key.IsValid() {
		return "nil"
	}
	key, t := mem.AddressableCopy(key), r.typeOf(key)
	if isOptional(t) || t.Kind == model.Interface || !isScalar(t) {
		return "<" + key.Kind().String() + ">"
	}
	label := textOf(key, t)
	if write := encode.KeyFuncFor(r.Scope, t.GoType); write != nil && t.Kind != model.URL {
		if text, _, err := write(key); err == nil {
			label = text
		}
	}
	if r.masksKeys {
		return r.maskedLabel(key, label)
	}
	return label
}
