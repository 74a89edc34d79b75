package codable

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/model"
)

// ByStructure codes T by its fields or its underlying kind, and calls none of its coding
// methods: not DecodeFrom and EncodeTo, the JSON, text and binary methods, or those of a
// format, such as MarshalYAML. Its tags, CodingOptions and ValidateDecoded still count, and so
// do the methods of its fields and a [DecodeFunc] or [EncodeFunc] for it.
//
// In a call, it reads data that was stored before T had its methods, or before they counted.
// In the CodingOptions of T itself, it says that the methods only call back into this
// library, so that every format and tool may treat T as if it had none.
func ByStructure[T any]() Option {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return badOption(fmt.Errorf("ByStructure needs the type that declares the methods, not %v", t))
	}
	return option(func(c *model.Config) { c.CodeByStructure(t) })
}
