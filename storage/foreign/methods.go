// Package foreign lets a backend work with types that were written for another library of its
// format. [Methods] has the methods of that library called, such as UnmarshalYAML. A [Library]
// also follows its rules, for an option such as yamlcodec.LikeGoYAML.
package foreign

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// Methods are those that types declare for one format. They rank after DecodeFrom and
// EncodeTo, and before the JSON, text and binary methods. Keep them in a package's variable,
// since what is known of a type is cached for each *Methods.
type Methods struct {
	// Bind returns the coding of t by those of its methods that have a known form, promoted or
	// not. The type is neither a pointer nor an interface. Bind must call none of its methods.
	Bind func(t reflect.Type) Coding
	// Decoders and Encoders find the methods in any form. To pass over one that Bind cannot
	// call might skip a check or show a secret, so that is a mistake in the type.
	Decoders, Encoders []Lookup
	// Promotes, unless nil, reports whether the method of an embedded field codes all of t.
	// Otherwise it codes only that field, so that the other fields are not lost.
	Promotes func(t reflect.Type) bool
}

// A Lookup is a call of MethodByName with the name spelt out. If the name were a variable, the
// linker would keep every method of every type in the user's program.
type Lookup = func(reflect.Type) (reflect.Method, bool)

// Option returns the option that has the methods called, for the backend's Defaults.
func (m *Methods) Option() codable.Option {
	return option(func(c *model.Config) { c.Rules.FormatMethods = formatMethods{m} })
}

func option(change func(*model.Config)) codable.Option {
	return codable.Option(model.NewOption(change))
}

// A Coding is how a format's methods code one type. The functions get a pointer to the value.
type Coding struct {
	// Decode fills the value. It is nil if there is no method for that.
	Decode func(in *Input, dst any) error
	// Encode returns what is to be encoded in the value's place, or is nil likewise.
	Encode func(src any) (any, error)
	// TakesNull means that Decode is called for a null too.
	TakesNull bool
	// IsText means that the methods read and write one piece of text, and never an object.
	IsText bool
	// ServesInline matters under a [Library]. It means that an inline struct is handed the outer
	// object. Otherwise its fields are flattened, and its methods are not called.
	ServesInline bool
}

// DecodeBy gives c a Decode, if *t implements I and c has none yet. So a Bind names its
// methods in order of rank.
func DecodeBy[I any](c *Coding, t reflect.Type, call func(*Input, I) error) {
	if c.Decode == nil && Implements[I](t) {
		c.Decode = func(in *Input, dst any) error { return call(in, dst.(I)) }
	}
}

// EncodeBy is [DecodeBy] for Encode.
func EncodeBy[I any](c *Coding, t reflect.Type, call func(I) (any, error)) {
	if c.Encode == nil && Implements[I](t) {
		c.Encode = func(src any) (any, error) { return call(src.(I)) }
	}
}

// Implements reports whether *t implements the interface I.
func Implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// forEngine returns c with functions that take the address of a value of type t.
func (c Coding) forEngine(t reflect.Type) model.ForeignCoding {
	coding := model.ForeignCoding{TakesNull: c.TakesNull, IsText: c.IsText, ServesInline: c.ServesInline}
	if c.Decode != nil {
		coding.Decode = decode.Func(func(f *decode.Frame, p mem.Ptr) error {
			return c.Decode((*Input)(f), reflect.NewAt(t, p).Interface())
		})
	}
	if c.Encode != nil {
		coding.Encode = encode.Func(func(out *encode.Output, p mem.Ptr) error {
			v, err := c.Encode(reflect.NewAt(t, p).Interface())
			if err != nil {
				return err
			}
			return out.Encode(v)
		})
	}
	return coding
}

// formatMethods is how the model asks for a type's methods.
type formatMethods struct{ *Methods }

func (m formatMethods) Coding(t reflect.Type, promoted bool) model.ForeignCoding {
	c := m.Bind(t).forEngine(t)
	promoted = promoted || m.Promotes != nil && m.Promotes(t)
	switch method, exists, isOwn := find(t, m.Decoders); {
	case exists && !isOwn && !promoted:
		c.Decode, c.TakesNull, c.ServesInline = nil, false, false
	case exists && c.Decode == nil:
		c.DecodeErr = cannotCall(t, method, "DecodeFunc")
	}
	switch method, exists, isOwn := find(t, m.Encoders); {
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
			if method, exists = found, true; !model.IsPromoted(t, lookup) {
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
