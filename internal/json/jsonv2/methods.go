//go:build go1.27 && goexperiment.jsonv2

package jsonv2

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
)

// Available reports whether encoding/json is built on encoding/json/v2.
const Available = true

// A method sees the options that encoding/json would give it, so that the values
// it passes on are coded as they are there. But invalid UTF-8 is an error, as it is
// everywhere in this library, and escaping for HTML is left to the backend.
var options = json.JoinOptions(
	jsonv1.DefaultOptionsV1(),
	jsontext.AllowInvalidUTF8(false), jsontext.EscapeForHTML(false), jsontext.EscapeForJS(false),
)

// IsMarshaler reports whether t has a MarshalJSONTo method.
func IsMarshaler(t reflect.Type) bool { return t.Implements(reflect.TypeFor[json.MarshalerTo]()) }

// IsUnmarshaler reports whether t has an UnmarshalJSONFrom method.
func IsUnmarshaler(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[json.UnmarshalerFrom]())
}

// Marshal returns what the MarshalJSONTo method of v writes. A method declines by
// returning errors.ErrUnsupported before it has written anything.
func Marshal(v any) (text []byte, declined bool, err error) {
	var buffer bytes.Buffer
	encoder := jsontext.NewEncoder(&buffer, options)
	err = v.(json.MarshalerTo).MarshalJSONTo(encoder)
	_, values := encoder.StackIndex(0)
	switch {
	case errors.Is(err, errors.ErrUnsupported) && values == 0:
		return nil, true, nil
	case err == nil && (values != 1 || encoder.StackDepth() != 0):
		err = fmt.Errorf("the MarshalJSONTo method of %T must write exactly one value", v)
	}
	return buffer.Bytes(), false, err
}

// Unmarshal has the UnmarshalJSONFrom method of v read text, which is one value. A
// method declines by returning errors.ErrUnsupported before it has read anything.
func Unmarshal(text []byte, v any) (declined bool, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), options)
	err = v.(json.UnmarshalerFrom).UnmarshalJSONFrom(decoder)
	_, values := decoder.StackIndex(0)
	switch {
	case errors.Is(err, errors.ErrUnsupported) && values == 0:
		return true, nil
	case err == nil && (values != 1 || decoder.StackDepth() != 0):
		err = fmt.Errorf("the UnmarshalJSONFrom method of %T must read exactly one value", v)
	}
	return false, err
}
