package anycodec

import (
	"reflect"

	"github.com/gocodable/gocodable/storage/foreign"
)

var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMapstructure") },
	},
}

type unmarshaler interface{ UnmarshalMapstructure(any) error }

func bindMethods(t reflect.Type) (c foreign.Coding) {
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u unmarshaler) error {
		var v any
		if err := f.Decode(&v); err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalMapstructure(v))
	})
	return c
}
