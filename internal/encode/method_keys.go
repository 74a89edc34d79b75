package encode

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// A KeyFunc returns a map's key as it is written, and whether that is an integer.
type KeyFunc func(key reflect.Value) (text string, isInt bool, err error)

// KeyFuncFor returns the function that writes keys of type t, or nil if no map with
// such keys can be encoded. It serves tools that also meet keys inside an interface.
func KeyFuncFor(options model.Scope, t reflect.Type) KeyFunc {
	if !t.Comparable() {
		return nil
	}
	mapType := options.Of(reflect.MapOf(t, reflect.TypeFor[struct{}]()), model.Encoding)
	if mapType.Key().Coding == model.NoKeyCoding {
		return nil
	}
	return func(key reflect.Value) (string, bool, error) {
		addressable := reflect.New(t)
		addressable.Elem().Set(key)
		return KeyText(options.Call, mapType, addressable.UnsafePointer())
	}
}

// KeyText returns the key at p of a map of the given type, as it is written.
func KeyText(call *model.Call, mapType *model.Type, p mem.Ptr) (text string, isInt bool, err error) {
	mapType = mapType.In(model.Encoding).Unwrapped()
	e := newState(model.Scope{Call: call, Set: mapType.Set}, nil)
	text, isInt, err = planOf(mapType).keyText(e, p)
	err = e.abort(err)
	e.finish()
	return text, isInt, err
}
