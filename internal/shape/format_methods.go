package shape

import "reflect"

// FormatMethods finds the methods that types have for one format, such as MarshalYAML.
// A backend supplies it, so a program links only those of the formats that it uses.
// It is a part of [Rules], and so must be comparable.
type FormatMethods interface {
	// Coding returns the coding that the methods give to t, which is neither a pointer nor an
	// interface. Methods that t gets from an embedded field count only with promoted.
	// It must run none of the user's code.
	Coding(t reflect.Type, promoted bool) ForeignCoding
}

// A ForeignCoding is how the methods that were written for another library code one type.
type ForeignCoding struct {
	// Decode is a decode.Func and Encode an encode.Func, or nil. Those packages stand
	// above this one, so their types cannot be named here.
	Decode, Encode any
	// DecodeErr and EncodeErr are set instead for a method that cannot be called. To pass
	// over it might skip a check or show a secret, so it is a mistake.
	DecodeErr, EncodeErr error
	// TakesNull means that Decode is called for a null too.
	TakesNull bool
	// IsText means that the methods read and write one piece of text, and never an object.
	IsText bool
	// ServesInline matters under [Rules.PromotesFormatMethods]. It means that an inline struct
	// is handed the outer object. Otherwise its fields are flattened, and its methods are not called.
	ServesInline bool
}

// Or returns c, with the coding of other in each direction for which c has none.
func (c ForeignCoding) Or(other ForeignCoding) ForeignCoding {
	if c.Methods() == 0 {
		return other
	}
	if !c.Methods().Has(ForeignDecode) {
		c.Decode, c.DecodeErr, c.TakesNull = other.Decode, other.DecodeErr, other.TakesNull
		c.ServesInline = c.ServesInline || other.ServesInline
	}
	if !c.Methods().Has(ForeignEncode) {
		c.Encode, c.EncodeErr = other.Encode, other.EncodeErr
	}
	return c
}

// Methods returns the directions for which there is a method.
func (c ForeignCoding) Methods() (methods Methods) {
	if c.Decode != nil || c.DecodeErr != nil {
		methods |= ForeignDecode
	}
	if c.Encode != nil || c.EncodeErr != nil {
		methods |= ForeignEncode
	}
	return methods
}

// foreignCoding returns the coding that the format's methods and the dialect give to a type.
func (r Rules) foreignCoding(goType GoType) (coding ForeignCoding) {
	if r.FormatMethods == nil && r.Library == nil && r.EnvDialect == nil {
		return coding
	}
	t := reflectType(goType)
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || r.isByStructure(goType) {
		return coding
	}
	// Every library has a form of its own for a time, and none knows this one's types.
	if kind := KindOf(t); IsBuiltin(t) && (kind == Time || kind == Value || kind == Optional) {
		return coding
	}
	if r.FormatMethods != nil {
		coding = r.FormatMethods.Coding(t, r.PromotesFormatMethods)
	}
	if r.Library != nil && r.Library.Methods != nil {
		coding = coding.Or(r.Library.Methods(t))
	}
	if r.EnvDialect != nil && r.EnvDialect.Methods != nil {
		coding = coding.Or(r.EnvDialect.Methods(t))
	}
	return coding
}
