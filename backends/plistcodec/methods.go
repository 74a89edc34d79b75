package plistcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

var methods = &dialect.Format{
	Bind: bindMethods,
	Decoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalPlist") },
	},
	Encoders: []dialect.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalPlist") },
	},
}

// These are the forms of howett.net/plist.
type (
	unmarshaler interface{ UnmarshalPlist(func(any) error) error }
	marshaler   interface{ MarshalPlist() (any, error) }
)

func bindMethods(t reflect.Type) (c model.ForeignCoding) {
	dialect.DecodeBy(&c, t, func(f *decode.Frame, u unmarshaler) error {
		return dialect.CallWithCallback(f, t, u.UnmarshalPlist, decodeForMethod)
	})
	dialect.EncodeBy(&c, t, marshaler.MarshalPlist)
	return c
}

// decodeForMethod gives an any the types that the method will ask for: in that library an
// integer is a uint64 unless it is negative.
func decodeForMethod(f *decode.Frame, dst any) error {
	err := f.CallBack(dst)
	if target, ok := dst.(*any); ok && err == nil {
		doc, n := f.Place()
		*target = dialect.Retyping{Scalar: unsignedIfPossible}.Apply(*target, doc, n)
	}
	return err
}

func unsignedIfPossible(v any, _ *storage.Document, _ int) any {
	if i, ok := v.(int64); ok && i >= 0 {
		return uint64(i)
	}
	return v
}
