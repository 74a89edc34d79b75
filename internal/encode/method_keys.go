package encode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A KeyFunc returns a map's key as it is written, and whether that is an integer.
type KeyFunc func(key reflect.Value) (text string, isInt bool, err error)

// KeyFuncFor returns the function that writes keys of type t, or nil if no map with
// such keys can be encoded. It serves tools that also meet keys inside an interface.
func KeyFuncFor(c *options.Config, t reflect.Type) KeyFunc {
	if !t.Comparable() {
		return nil
	}
	mapShape := c.Shapes.Of(reflect.MapOf(t, reflect.TypeFor[struct{}]()))
	if mapShape.Key.Encoding == shape.NoKeyCoding {
		return nil
	}
	return func(key reflect.Value) (string, bool, error) {
		addressable := reflect.New(t)
		addressable.Elem().Set(key)
		return KeyText(c, mapShape, addressable.UnsafePointer())
	}
}
