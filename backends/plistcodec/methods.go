package plistcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/internal/dialect"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalPlist") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalPlist") },
	},
}

// These are the forms of howett.net/plist.
type (
	unmarshaler interface{ UnmarshalPlist(func(any) error) error }
	marshaler   interface{ MarshalPlist() (any, error) }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u unmarshaler) error {
		return dialect.CallWithCallback(f, t, u.UnmarshalPlist, decodeForMethod)
	})
	foreign.EncodeBy(&c, t, marshaler.MarshalPlist)
	return c
}

// decodeForMethod gives an any the types that the method will ask for: in that library an
// integer is a uint64 unless it is negative.
func decodeForMethod(f *foreign.Input, dst any) error {
	return f.CallBack(dst, foreign.Retyping{Scalar: unsignedIfPossible})
}

func unsignedIfPossible(v any, _ *storage.Document, _ int) any {
	if i, ok := v.(int64); ok && i >= 0 {
		return uint64(i)
	}
	return v
}
