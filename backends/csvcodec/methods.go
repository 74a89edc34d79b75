package csvcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// UnmarshalCSVWithFields, of gocsv, is looked up only to be refused.
var methods = &foreign.Methods{
	Bind: bindMethods,
	Decoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalCSV") },
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalCSVWithFields") },
	},
	Encoders: []foreign.Lookup{
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalCSV") },
	},
}

// The methods of github.com/gocarina/gocsv have a cell as a string, and those of
// github.com/jszwec/csvutil as bytes.
type (
	stringUnmarshaler interface{ UnmarshalCSV(string) error }
	bytesUnmarshaler  interface{ UnmarshalCSV([]byte) error }
	stringMarshaler   interface{ MarshalCSV() (string, error) }
	bytesMarshaler    interface{ MarshalCSV() ([]byte, error) }
)

func bindMethods(t reflect.Type) (c foreign.Coding) {
	c.IsText = true
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u stringUnmarshaler) error { return callWithCell(f, u.UnmarshalCSV) })
	foreign.DecodeBy(&c, t, func(f *foreign.Input, u bytesUnmarshaler) error {
		return callWithCell(f, func(cell string) error { return u.UnmarshalCSV([]byte(cell)) })
	})
	foreign.EncodeBy(&c, t, func(m stringMarshaler) (any, error) { return cellOf(m.MarshalCSV()) })
	foreign.EncodeBy(&c, t, func(m bytesMarshaler) (any, error) { return cellOf(m.MarshalCSV()) })
	return c
}

func callWithCell(f *foreign.Input, method func(string) error) error {
	cell, err := f.Text()
	if err != nil {
		return err
	}
	return f.Relocate(method(cell))
}

// cellOf marks a number as text without a type, so that -12.00 is not guarded as a formula is.
func cellOf[Text string | []byte](text Text, err error) (any, error) {
	if isNumber(string(text)) {
		return storage.Unquoted{Text: string(text), Default: storage.KindString, Resolver: storage.PlainTextResolver{}}, err
	}
	return string(text), err
}
