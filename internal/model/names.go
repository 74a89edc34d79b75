package model

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/shape"
)

// A Type shows facts that package shape has found. These are their names, so that no other
// package has to import that one.
type (
	Kind          = shape.Kind
	Methods       = shape.Methods
	Constraint    = shape.Constraint
	Relation      = shape.Relation
	Presence      = shape.Presence
	Tag           = shape.Tag
	EnvTag        = shape.EnvTag
	EnvDialect    = shape.EnvDialect
	ValueOptions  = shape.ValueOptions
	Section       = shape.Section
	Secrets       = shape.Secrets
	FieldError    = shape.FieldError
	Rules         = shape.Rules
	Library       = shape.Library
	Shape         = shape.Shape
	ForeignCoding = shape.ForeignCoding
	FormatMethods = shape.FormatMethods
	GoField       = shape.GoField
	Source        = shape.Source
	XMLTags       = shape.XMLTags
	Request       = shape.Request
)

// The kinds of Go type.
const (
	Unsupported = shape.Unsupported
	Bool        = shape.Bool
	Int         = shape.Int
	Uint        = shape.Uint
	Float       = shape.Float
	String      = shape.String
	Number      = shape.Number
	BigInt      = shape.BigInt
	BigFloat    = shape.BigFloat
	BigRat      = shape.BigRat
	Time        = shape.Time
	Duration    = shape.Duration
	URL         = shape.URL
	Value       = shape.Value
	Pointer     = shape.Pointer
	Optional    = shape.Optional
	Wrapper     = shape.Wrapper
	Slice       = shape.Slice
	Array       = shape.Array
	Map         = shape.Map
	Object      = shape.Object
	Tuple       = shape.Tuple
	Interface   = shape.Interface
)

// The methods by which a type takes part in its coding, and their groups.
const (
	DecodeFrom        = shape.DecodeFrom
	EncodeTo          = shape.EncodeTo
	UnmarshalJSON     = shape.UnmarshalJSON
	MarshalJSON       = shape.MarshalJSON
	UnmarshalText     = shape.UnmarshalText
	MarshalText       = shape.MarshalText
	AppendText        = shape.AppendText
	UnmarshalJSONFrom = shape.UnmarshalJSONFrom
	MarshalJSONTo     = shape.MarshalJSONTo
	UnmarshalBinary   = shape.UnmarshalBinary
	Box               = shape.Box
	ValidateDecoded   = shape.ValidateDecoded
	CodingOptions     = shape.CodingOptions
	ForeignDecode     = shape.ForeignDecode
	ForeignEncode     = shape.ForeignEncode
	JSONDecoding      = shape.JSONDecoding
	JSONEncoding      = shape.JSONEncoding
	TextEncoding      = shape.TextEncoding
	Binary            = shape.Binary
	DecodingMethods   = shape.Decoding
	EncodingMethods   = shape.Encoding
)

// The ways in which a field's value lies in its struct's object.
const (
	MemberRole = shape.Member
	SharedRole = shape.Shared
	RestRole   = shape.Rest
)

// The parts of an HTTP request.
const (
	InPath   = shape.InPath
	InQuery  = shape.InQuery
	InHeader = shape.InHeader
	InCookie = shape.InCookie
	InBody   = shape.InBody
)

// The rounds in which fields are read.
const (
	FirstStage = shape.FirstStage
	RestStage  = shape.RestStage
)

// The states of a codable.Optional.
const (
	Absent  = shape.Absent
	Null    = shape.Null
	Present = shape.Present
)

// The ways to code the key of a map.
const (
	NoKeyCoding     = shape.NoKeyCoding
	KeyAsString     = shape.KeyAsString
	KeyAsInteger    = shape.KeyAsInteger
	KeyByTextMethod = shape.KeyByTextMethod
	KeyByOwnMethod  = shape.KeyByOwnMethod
	KeyAsAny        = shape.KeyAsAny
	KeyAsFloat      = shape.KeyAsFloat
)

// What a Constraint excuses.
const (
	SkipNothing = shape.SkipNothing
	SkipZero    = shape.SkipZero
	SkipEmpty   = shape.SkipEmpty
)

// Unordered is the result of comparing NaN.
const Unordered = shape.Unordered

// The limits on walks through types that hold themselves.
const (
	MaxIndirections = shape.MaxIndirections
	MaxSpreadFields = shape.MaxSpreadFields
)

// InField returns err as the [FieldError] of a field, unless it names one that lies deeper.
func InField(owner fmt.Stringer, field string, err error) error {
	return shape.InField(owner, field, err)
}

// Mistake returns the error of a declaration as a caller is to get it.
func Mistake(err error) error { return shape.Mistake(err) }

// KindOf returns the kind of t by its structure alone, with Object for every struct that has fields.
func KindOf(t reflect.Type) Kind { return shape.KindOf(t) }

// GeneratedFields names the unexported fields of a struct that are coded, because codablegen says so.
func GeneratedFields(t reflect.Type) []string { return shape.GeneratedOf(t).Unexported }

// IsFile reports whether t is a multipart.FileHeader.
func IsFile(t reflect.Type) bool { return shape.IsFile(t) }

// HoldsFiles reports whether t is a file, a pointer to one, or a slice of those.
func HoldsFiles(t reflect.Type) bool { return shape.HoldsFiles(t) }

// IsBuiltin reports whether the library's own knowledge of t comes before t's methods.
func IsBuiltin(t reflect.Type) bool { return shape.IsBuiltin(t) }

// IsPromoted reports whether the method that lookup finds in t or *t comes from an embedded field.
func IsPromoted(t reflect.Type, lookup func(reflect.Type) (reflect.Method, bool)) bool {
	return shape.IsPromoted(t, lookup)
}
