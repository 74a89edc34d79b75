//go:build !go1.27 || !goexperiment.jsonv2

package jsonv2

import "reflect"

// Available reports whether encoding/json is built on encoding/json/v2.
const Available = false

// IsMarshaler reports whether t has a MarshalJSONTo method.
func IsMarshaler(reflect.Type) bool { return false }

// IsUnmarshaler reports whether t has an UnmarshalJSONFrom method.
func IsUnmarshaler(reflect.Type) bool { return false }

// Marshal declines, as no type has the method.
func Marshal(any) (text []byte, declined bool, err error) { return nil, true, nil }

// Unmarshal declines, as no type has the method.
func Unmarshal([]byte, any) (declined bool, err error) { return true, nil }
