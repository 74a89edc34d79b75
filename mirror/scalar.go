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
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
)

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func isByteSlice(sh *shape.Shape) bool {
	return sh.Kind == shape.Slice && sh.Type.Elem() == reflect.TypeFor[byte]()
}

// isScalar reports whether a value is shown and set as a whole. The type is not a
// pointer, an Optional or an interface.
func isScalar(sh *shape.Shape) bool {
	switch sh.Kind {
	case shape.Slice, shape.Array, shape.Map, shape.Object, shape.Tuple, shape.Wrapper:
		return isByteSlice(sh) || printsItself(sh) && sh.Secrets(nil) == shape.Secrets{}
	}
	return true
}

// printsItself reports whether a method says more of a value than its parts do.
func printsItself(sh *shape.Shape) bool {
	switch {
	case sh.Methods.Has(shape.TextEncoding):
		return true
	case sh.Kind == shape.Wrapper:
		// An embedded pointer does not count, as its method would panic if it were nil.
		inner := shape.Reflected(sh.Elem.Type)
		return inner.Kind() == reflect.Struct && inner.Methods().Has(shape.TextEncoding)
	case sh.Type.Kind() != reflect.Struct:
		return false
	}
	hasParts := slices.ContainsFunc(shape.Reflected(sh.Type).Fields(), func(f shape.GoField) bool { return f.Exported || f.Embedded })
	return !hasParts && (implements[fmt.Stringer](sh.Type) || implements[error](sh.Type))
}

// textOf shows an addressable scalar.
func textOf(v reflect.Value, sh *shape.Shape) string {
	if sh.Kind == shape.URL {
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
	case isByteSlice(sh):
		return strconv.Quote(string(v.Bytes()))
	case sh.Kind == shape.Time:
		return mem.At[time.Time](addressOf(v)).Format(time.RFC3339Nano)
	case sh.Kind == shape.BigInt || sh.Kind == shape.BigFloat || sh.Kind == shape.BigRat:
		written := codable.ValueOf(v.Interface())
		return written.StringOr(written.String())
	case kind == reflect.Bool || v.CanInt() || v.CanUint() || v.CanFloat() || v.CanComplex():
		return fmt.Sprint(v.Interface())
	}
	return "<" + v.Kind().String() + ">"
}

// labelOf returns a map's key as a key path has it.
func (s scope) labelOf(key reflect.Value) string {
	if key = reflect.Indirect(reflect.ValueOf(key.Interface())); !key.IsValid() {
		return "nil"
	}
	sh := s.Shapes.Of(key.Type())
	if isOptional(sh) || sh.Kind == shape.Interface || !isScalar(sh) {
		return "<" + key.Kind().String() + ">"
	}
	if write := encode.KeyFuncFor(s.Config, sh.Type); write != nil && sh.Kind != shape.URL {
		if text, _, err := write(key); err == nil {
			return text
		}
	}
	return textOf(mem.AddressableCopy(key), sh)
}

// printable quotes text that could break a line or steer a terminal.
func printable(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}
