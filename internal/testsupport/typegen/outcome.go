package typegen

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// An Outcome is all that a decoding shows to its caller.
type Outcome struct {
	// Value is the [Dump] of the target after the call.
	Value string
	// Err is the call's error, or the panic and its stack.
	Err error
	// Warnings are those that OnWarning got.
	Warnings []*codable.DecodingError
}

// Decode decodes data into target.
func Decode(codec *codable.Codec, data []byte, target any) (o Outcome) {
	defer func() {
		if p := recover(); p != nil {
			o.Err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
		o.Value = Dump(target)
	}()
	onWarning := codable.OnWarning(func(w *codable.DecodingError) { o.Warnings = append(o.Warnings, w) })
	o.Err = codec.With(onWarning).Unmarshal(data, target)
	return o
}

// Dump returns v as text that two values share only if they hold the same data.
// It does not name struct types, so values of two scenarios can be compared. A nil
// slice or map is [Nil] followed by an empty one.
func Dump(v any) string { return dump(reflect.ValueOf(v)) }

// Nil marks a nil slice or map in a [Dump].
const Nil = "(nil)"

func dump(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	if text, ok := dumpOpaque(v); ok {
		return text
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + dump(v.Elem())
	case reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		return v.Elem().Type().Name() + "(" + dump(v.Elem()) + ")"
	case reflect.Struct:
		var fields []string
		for f, value := range v.Fields() {
			if f.IsExported() {
				fields = append(fields, f.Name+":"+dump(value))
			}
		}
		return "{" + strings.Join(fields, " ") + "}"
	case reflect.Slice, reflect.Array, reflect.Map:
		return dumpCollection(v)
	}
	return fmt.Sprintf("%#v", v.Interface())
}

func dumpCollection(v reflect.Value) string {
	if v.Kind() != reflect.Array && v.IsNil() {
		return Nil + "[]"
	}
	var items []string
	for key, item := range v.Seq2() {
		switch text := dump(item); {
		case v.Kind() != reflect.Map:
			items = append(items, text)
		case text != "absent": // looking up a key that is not there gives an absent Optional too
			items = append(items, dump(key)+":"+text)
		}
	}
	if v.Kind() == reflect.Map {
		slices.Sort(items)
	}
	return "[" + strings.Join(items, " ") + "]"
}

// dumpOpaque dumps the types that keep their data in unexported fields.
func dumpOpaque(v reflect.Value) (text string, ok bool) {
	if v.Type() == reflect.TypeFor[json.Number]() { // which has several spellings
		if number, ok := new(big.Rat).SetString(v.String()); ok {
			return number.String(), true
		}
	}
	if v.Kind() != reflect.Struct {
		return "", false
	}
	switch value := v.Interface().(type) {
	case time.Time:
		return value.UTC().Format(time.RFC3339Nano), true
	case url.URL:
		return value.String(), true
	case netip.Addr:
		return value.String(), true
	case big.Int:
		return value.String(), true
	case big.Rat:
		return value.String(), true
	case codable.Value:
		return dumpValue(value), true
	case interface{ IsPresent() bool }: // an Optional
		if held := v.MethodByName("Get").Call(nil); held[1].Bool() {
			return "some(" + dump(held[0]) + ")", true
		}
		return fmt.Sprint(value), true
	}
	return "", false
}

// dumpValue sorts the members of objects, whose order is no part of the data.
func dumpValue(v codable.Value) string {
	var items []string
	for key, member := range v.Members() {
		items = append(items, fmt.Sprintf("%q:%s", key, dumpValue(member)))
	}
	slices.Sort(items)
	for _, element := range v.Elements() {
		items = append(items, dumpValue(element))
	}
	if len(items) == 0 {
		return v.String()
	}
	return v.Kind().String() + "[" + strings.Join(items, " ") + "]"
}
