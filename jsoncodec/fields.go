package jsoncodec

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage/target"
)

// UnmarshalFields is [Unmarshal] for the body of an UnmarshalJSON method, so that a
// type keeps its rules under a framework that calls encoding/json:
//
//	func (u *User) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, u) }
//	func (User) CodingOptions() []codable.Option    { return []codable.Option{codable.ByStructure[User]()} }
//
// The type must have [codable.ByStructure] in its CodingOptions, or UnmarshalFields would call the
// method again without end, and gives an error instead. This library then codes the type as if it
// had no methods, in every format and tool. A null is a fault for a struct, as it is in Unmarshal.
func UnmarshalFields(data []byte, dst any, opts ...codable.Option) error {
	if err := checkByStructure("UnmarshalFields", dst); err != nil {
		opts = []codable.Option{codable.BackendOption(err)} // so that it is a mistake, and no fault of the data
	}
	return Unmarshal(data, dst, opts...)
}

// MarshalFields is [Marshal] for the body of a MarshalJSON method. See [UnmarshalFields].
//
//	func (u User) MarshalJSON() ([]byte, error) { return jsoncodec.MarshalFields(u) }
func MarshalFields(v any, opts ...codable.Option) ([]byte, error) {
	if err := checkByStructure("MarshalFields", v); err != nil {
		opts = []codable.Option{codable.BackendOption(err)}
	}
	return Marshal(v, opts...)
}

func checkByStructure(function string, v any) error {
	t := reflect.TypeOf(v)
	if !target.Of(codec.Target(t)).HasMethods() {
		return nil
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return fmt.Errorf("%s needs %v to have codable.ByStructure[%s]() in its CodingOptions method", function, t, t.Name())
}
