// Package schema gives a Go type its JSON Schema, in draft 2020-12. The schema comes
// from the description of the type that the decoder and the encoder read, so it
// follows the same tags and options as they do.
//
//	s, err := schema.For[Signup]()                  // what the decoder accepts
//	s, err := schema.For[Signup](schema.Output())   // what the encoder writes
//	s, err := schema.For[Signup](schema.Portable()) // for a language model's tool
//
// The result is a [codable.Value], which any backend can write. For an OpenAPI
// document, several types share one set of [Definitions].
//
// # Descriptions
//
// A field's description is its doc tag, and a struct's is the doc tag of a blank
// field. The command codablegen can take them from Go doc comments instead, by
// generating this method:
//
//	CodingDocs() map[string]string
//
// It returns the description of each field under its Go name, and that of the type under "".
// It is called on a zero value, and a doc tag comes first.
//
// # Types that code themselves
//
// A method such as DecodeFrom or UnmarshalJSON may accept anything, so that is what the
// schema of its type says, or a string if the type has text methods. The type can say
// more by one of two methods, which are called on a zero value:
//
//	CodingSchema() string
//	CodingSchemaLike() any
//
// CodingSchema returns the schema as JSON text. The text is put into other documents, so it
// must have no $ref that starts with #.
//
// CodingSchemaLike returns any value of a Go type that has the same data. A type whose
// DecodeFrom leaves the work to DecodeFields or KeyedBy returns a value of its own type, and
// is then described by its fields.
//
// For a type that you do not own, the options [Custom] and [Like] do the same. The enums and
// structs that codablegen generates need none of these.
package schema
