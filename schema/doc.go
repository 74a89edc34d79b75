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
// A method such as DecodeFrom or UnmarshalJSON may accept anything, so that is what the schema
// of its type says. The type can say more by one of two methods, which are called on a zero value
// and which docs/schema.md#types-that-code-themselves explains:
//
//	CodingSchema() string
//	CodingSchemaLike() any
//
// For a type that you do not own, the options [Custom] and [Like] do the same.
//
// # Where schema and decoder differ
//
// A validator must be told to assert format and contentSchema. A pattern is passed on as it is,
// so write it in the syntax that Go and JavaScript share. Then only the decoder accepts:
//
//   - A key in another letter case or spelling. ExactKeys makes the decoder agree.
//   - Another spelling of an enum's value, such as 60s for 1m, or a coerced true for 1.
//   - A time with a space for its T, which RFC 3339 allows and the format date-time does not.
//   - A number for a type with both UnmarshalJSON and text methods, whose schema is a string.
//
// Only the decoder refuses:
//
//   - What a method, a function or a hook refuses, and bad text for a URL, a network or a time layout.
//   - A value in a string that is out of range or breaks a limit: a time, a duration, a map's
//     integer key, or a number under the options string or coerce. Likewise a coerced number that
//     breaks a string's constraint. The description tells the limits of times and durations.
//   - A value that the enum of a secret does not list, as the schema does not show those values.
//   - Elements that become equal when decoded, under unique; a map that breaks unique; and too
//     many or too few keys for a rest field. There is no keyword for these.
//   - An unknown key, or a bad rest value, beside a lossy field that is inline or has a path.
//     Which keys are that field's depends on whether it is dropped.
//   - An unknown key beside an optional embedded struct that has RejectUnknownKeys among its
//     CodingOptions. The option counts only if that struct is there.
//   - Under Patch, a partial object where the target has a nil pointer or no entry.
//   - A repeated key, a leap second, a number beyond float64, and input beyond the limits.
package schema
