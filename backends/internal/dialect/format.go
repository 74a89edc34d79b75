package dialect

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/shape"
)

// A Format has the methods that types declare for one format. It implements model.FormatMethods.
type Format struct {
	// Bind returns the coding of t by those of its methods that have a known form, promoted or not.
	Bind func(t reflect.Type) model.ForeignCoding
	// Decoders and Encoders find the methods in any form.
	Decoders, Encoders []Lookup
}

// A Lookup is a call of MethodByName with the name spelt out. If the name were a variable, the
// linker would keep every method of every type in the user's program.
type Lookup = func(reflect.Type) (reflect.Method, bool)

// Option returns the option that has the methods called, for the backend's Defaults.
func (f *Format) Option() codable.Option {
	return codable.Option(model.NewOption(func(c *model.Config) { c.Rules.FormatMethods = f }))
}

// Coding implements model.FormatMethods.
func (f *Format) Coding(t reflect.Type, promoted bool) model.ForeignCoding {
	c := f.Bind(t)
	switch method, exists, isOwn := find(t, f.Decoders); {
	case exists && !isOwn && !promoted:
		c.Decode, c.TakesNull, c.ServesInline = nil, false, false
	case exists && c.Decode == nil:
		c.DecodeErr = cannotCall(t, method, "DecodeFunc")
	}
	switch method, exists, isOwn := find(t, f.Encoders); {
	case exists && !isOwn && !promoted:
		c.Encode = nil
	case exists && c.Encode == nil:
		c.EncodeErr = cannotCall(t, method, "EncodeFunc")
	}
	c.IsText = c.IsText && c.Methods() != 0
	return c
}

// find returns the first of the methods that t declares itself, or else one that is promoted.
func find(t reflect.Type, lookups []Lookup) (method reflect.Method, exists, isOwn bool) {
	for _, lookup := range lookups {
		if found, ok := lookup(reflect.PointerTo(t)); ok {
			if method, exists = found, true; !shape.IsPromoted(t, lookup) {
				return method, true, true
			}
		}
	}
	return method, exists, false
}

func cannotCall(t reflect.Type, method reflect.Method, option string) error {
	return fmt.Errorf("cannot call the %s of %v, which has the form %v; give the type a codable.%s, or use codable.ByStructure",
		method.Name, t, method.Type, option)
}
