package anycodec

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
)

var methods = &dialect.Format{
	Bind: bindMethods,
	Decoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalMapstructure") },
	},
}

type unmarshaler interface{ UnmarshalMapstructure(any) error }

func bindMethods(t reflect.Type) (c model.ForeignCoding) {
	dialect.DecodeBy(&c, t, func(f *decode.Frame, u unmarshaler) error {
		var v any
		if err := f.Decode(&v); err != nil {
			return err
		}
		return f.Relocate(u.UnmarshalMapstructure(v))
	})
	return c
}
