package dialect

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage/foreign"
)

// A Callback is the function that UnmarshalYAML and UnmarshalPlist are given. Some types keep
// it, to decode their value later, when they know into what. It then works on a copy.
type Callback = func(dst any) error

type callback struct {
	frame     *foreign.Input // nil once the method has returned
	decode    func(*foreign.Input, any) error
	wasCalled bool
	copied    *codable.Value
}

// CallWithCallback calls a method of type t. While that runs, its Callback uses decodeInto.
func CallWithCallback(f *foreign.Input, t reflect.Type, method func(Callback) error, decodeInto func(*foreign.Input, any) error) error {
	c := &callback{frame: f, decode: decodeInto}
	defer func() { c.frame = nil }()
	if err := method(c.unmarshal); err != nil || c.wasCalled && !hasFuncField(t) {
		return err
	}
	c.copied = new(codable.Value)
	if !c.wasCalled {
		return f.Decode(c.copied)
	}
	*c.copied = f.Copy()
	return nil
}

func (c *callback) unmarshal(dst any) error {
	if v := reflect.ValueOf(dst); v.Kind() == reflect.Map && !v.IsNil() { // go-yaml fills a map in place
		dst = mem.AddressableCopy(v).Addr().Interface()
	}
	switch {
	case c.frame != nil:
		c.wasCalled = true
		return c.decode(c.frame, dst)
	case c.copied != nil:
		return c.copied.Decode(dst)
	}
	return foreign.ErrExpired
}

func hasFuncField(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if t.Field(i).Type.Kind() == reflect.Func {
			return true
		}
	}
	return false
}
