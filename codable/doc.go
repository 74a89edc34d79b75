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
// given twice. Unknown keys are ignored.
//
// # Errors
//
// A fault is one thing that is wrong with the data. Decoding goes on after a
// fault, and returns an [ErrorList] of up to 100 [DecodingError] values, which
// print one to a line:
//
//	members[2].age: expected int, found string (line 14, column 12)
//	members[5].name: key not found (line 31, column 5)
//
// [Errors] returns the faults, errors.Is finds their kinds and causes, and
// [Report] shows them in the source. They log with slog, and marshal as JSON. A
// mistake in the program, such as a bad tag, is a plain error instead, and
// [Codec.Check] finds all of those in a test.
//
// # Tags
//
// A field's key comes from its codable tag, else from the backend's own tag
// (yaml, toml, ...), else from its json tag. A codable key matches exactly, the
// others in any letter case. An untagged field also ignores '_' and '-', so
// UserID reads user_id and userId. The key "-" skips the field, and in the
// backend's own tag it does so whatever the codable tag says.
//
// After the key, the codable tag takes these options. A value with a comma goes
// in single quotes.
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
//	in=path      the part of an HTTP request with the value; see package httpcodec
//	readonly     never read from an HTTP request
//	deprecated   marked so in a schema
//	tuple        on a field named _: the struct is an array
//	omitempty, omitzero, string    as in encoding/json
//
// # Checking data
//
// Further tag options are constraints. A value that breaks one is an
// [ErrConstraint], reported along with all other faults:
//
//	min=1, max=9, gt=0, lt=10    numbers, durations and times
//	minlen=1, maxlen=80          code points of a string, or bytes
//	pattern=^[a-z]+$             a regular expression
//	format=email                 also uuid, uri, hostname, ipv4 and ipv6
//	minitems=1, maxitems=5       the outermost slice, array or map
//	unique                       its elements all differ
//	nonnull                      null is refused, also in elements
//
// A [Validatable] type checks its fields against each other. [Validate] runs the
// same checks on a value that was built in Go.
//
// # Options
//
// An [Option] changes one call. For example, [AllowMissing] makes every field
// optional, [RejectUnknownKeys] refuses keys that nothing reads, and [Patch]
// decodes a change to an existing value. A [Codec] keeps a backend together with
// options, for many calls:
//
//	codec := codable.New(jsoncodec.Backend(), codable.SnakeCaseKeys())
//	err := codec.Unmarshal(data, &server)
//
// A [Customized] type carries its own options. There is no global setting.
//
// # Data of uncertain shape
//
// An [Optional] tells an absent key from a null. A [Union] decodes an interface
// as one of several types. A [Value] holds anything, to be looked into or
// decoded later.
//
// # Writing it by hand
//
// When the data is laid out unlike the type, make the type [Decodable]. Its
// DecodeFrom method gets a [Decoder], and views that as a [KeyedContainer] for an
// object, an [UnkeyedContainer] for an array, or a [SingleValueContainer]:
//
//	func (p *Point) DecodeFrom(d codable.Decoder) error {
//		c, err := d.Unkeyed()
//		if err != nil {
//			return err
//		}
//		return errors.Join(c.Decode(&p.X), c.Decode(&p.Y))
//	}
//
// The method serves every format, and such types nest freely with tagged ones.
// Inside it, [DecodeFields] decodes the receiver by its tags. [DecodeFunc] takes
// the place of the method for a type that you do not own.
//
// The standard library's methods work in every format too. A type is decoded by
// the first of these that it has:
//
//  1. A DecodeFunc or Union in the options.
//  2. DecodeFrom.
//  3. The built-in rules for time.Time, time.Duration, url.URL, json.Number and
//     math/big.
//  4. UnmarshalJSONFrom, or else UnmarshalJSON.
//  5. UnmarshalText. Outside JSON, a string goes to it before the JSON methods.
//  6. UnmarshalBinary, if the type has no structure to decode.
//  7. Its structure.
//
// # Encoding
//
// Encoding mirrors all of this, from the same tags:
//
//	data, err := jsoncodec.Marshal(server)
//
// The counterparts are [Encodable], [Encoder], [EncodeFields] and [EncodeFunc].
// The output is deterministic. Encoding does not check constraints, and stops at
// the first value that it cannot write, with an [EncodingError].
//
// # The other packages
//
// Each format is a [Backend], in a package of its own. Package jsoncodec has
// JSON, and the others lie under backends:
//
//	yamlcodec, tomlcodec, json5codec    files that people write
//	xmlcodec, plistcodec                XML and property lists
//	cborcodec, msgpackcodec             binary formats
//	csvcodec                            tables, as spreadsheets save them
//	formcodec, envcodec                 forms, query strings and environment variables
//	anycodec                            Go values such as map[string]any
//
// These packages put the same tags to other uses:
//
//	config       loads settings from files, variables and flags, in layers
//	edit         changes a file, and keeps its comments and layout
//	httpcodec    binds an HTTP request, answers it, and describes both in OpenAPI
//	schema       gives a type its JSON Schema, for an editor or a model's tool
//	mirror       gets, sets and prints values by their key paths
//
// Package storage is for the author of a new backend. The module's docs folder
// holds the manual, which starts with docs/tutorial.md.
package codable
