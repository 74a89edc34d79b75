// Package codable lets a Go type say once how it is decoded and encoded, for
// every format. When the data is wrong, the caller gets all the faults at once,
// each with its path, line and column.
//
// # Decoding
//
// Import this package and a backend. A plain struct needs no method:
//
//	type Server struct {
//		Host string `codable:"host,default=localhost"`
//		Port int    `codable:"port"`
//	}
//
//	server, err := jsoncodec.Decode[Server](data) // or yamlcodec.Decode
//
// Decoding is strict where a mistake would go unseen. A key must be there
// unless its field is optional, a number must fit exactly, and a key may not be
// given twice. Unknown keys are ignored. Options such as [AllowMissing],
// [RejectUnknownKeys] and [Coerce] move these lines for one call, or for a
// [Codec]; there is no global setting.
//
// # Tags
//
// A field's key comes from its codable tag, else from the backend's own tag
// (yaml, toml, ...), else from its json tag. A codable key matches exactly, the
// others in any letter case. An untagged field also ignores '_' and '-', so
// UserID reads user_id and userId. The codable tag takes these options:
//
//	optional     the key may be absent, as for a pointer, interface or Optional
//	required     the key must be there, whatever the type and the options
//	default=x    the value of an absent key; a|b for a list, or JSON
//	alias=a|b    other keys that are read
//	path=a.b[0]  the value lies deeper in the object
//	inline       the field's own members lie in this object
//	rest         a map that takes the keys of no other field; rest=x- for a prefix
//	shorthand    a scalar in place of the struct is this field's value
//	enum=a|b     the only values allowed
//	format=f     see TimeFormat, DurationFormat, BytesFormat and FloatFormat;
//	             format=json for a value held as JSON text in a string
//	coerce       numbers, bools and strings convert, as with Coerce
//	oneormany    a slice is also read from a single value
//	lossy        bad elements are dropped, and reported to OnWarning
//	secret       hidden by RedactSecrets, and by packages mirror and config
//	tuple        on a field named _: the struct is an array
//	omitempty, omitzero, string    as in encoding/json
//
// A value with a comma goes in single quotes. The key "-" skips the field.
//
// # Checking data
//
// Further tag options are constraints. A breach is an [ErrConstraint], reported
// along with all other faults:
//
//	min=1, max=9, gt=0, lt=10    numbers, durations and times
//	minlen=1, maxlen=80          code points of a string, or bytes
//	pattern=^[a-z]+$             a regular expression
//	format=email                 also uuid, uri, hostname, ipv4 and ipv6
//	minitems=1, maxitems=5       the outermost slice, array or map
//	unique                       its elements all differ
//	nonnull                      null is refused, whatever the type
//
// A [Validatable] type checks its fields against each other. [Validate] runs the
// same checks on a value that was built in Go. A [Customized] type carries its own
// options, and [Patch] decodes a change to an existing value.
//
// # Writing it by hand
//
// A [Decodable] reads itself from a [Decoder], which it views as a
// [KeyedContainer], an [UnkeyedContainer] or a [SingleValueContainer].
// [DecodeFields] does the usual work inside such a method. Hand-written and
// synthesized types nest freely and fail alike.
//
// For a type, the first of these decodes it: a [DecodeFunc] or [Union] in the
// options; DecodeFrom; the library's own knowledge of time.Time, time.Duration,
// url.URL, json.Number and math/big; UnmarshalJSONFrom; UnmarshalJSON;
// UnmarshalText; its structure; UnmarshalBinary. Outside JSON, UnmarshalText comes
// first for a string. [Codec.Check] tells a test what is wrong with a type.
//
// # Data of uncertain shape
//
// An [Optional] tells absent from null. A [Union] decodes an interface as one of
// several types. A [Value] holds anything, to be looked into or decoded later.
//
// # Errors
//
// Bad data gives an [ErrorList] of up to 100 [DecodingError] values, which print
// one to a line:
//
//	members[2].age: expected int, found string (line 14, column 12)
//	members[5].name: key not found (line 31, column 5)
//
// [Errors] returns them, errors.Is finds their kinds and causes, and [Report]
// shows them in the source. They log with slog, and marshal as JSON. A mistake
// in the program, such as a bad tag, is a plain error instead.
//
// # Encoding
//
// Encoding mirrors all of this, from the same tags: [Encodable], [Encoder],
// [EncodeFields], [EncodeFunc] and [Codec.Marshal]. Its output is deterministic,
// and its one fault is an [EncodingError].
//
// # Other formats
//
// A format is a [Backend], which only has to parse. See package storage.
package codable
