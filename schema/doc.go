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
// generating the method of [Documented].
//
// # Types that code themselves
//
// A method such as DecodeFrom or UnmarshalJSON may accept anything, so that is what the
// schema of its type says, or a string if the type has text methods. The type can say
// more by the method of [Stater] or [Imitator], neither of which needs this package. For a
// type that you do not own, there are the options [State] and [Like]. The enums and
// structs that codablegen generates need none of these.
package schema
