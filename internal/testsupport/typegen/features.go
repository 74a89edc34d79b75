package typegen

// Features is a set of the library's features that a [Scenario] may use.
type Features uint64

// The features of types.
const (
	Standard    Features = 1 << iota // times, URLs, big numbers and other types of the standard library
	Dynamic                          // any and codable.Value
	Optionals                        // codable.Optional
	Methods                          // types with DecodeFrom, EncodeTo, or JSON or text methods
	Unions                           // in all four styles
	Embedding                        // embedded and inline structs, by value and by pointer
	Tuples                           // the tuple option
	Paths                            // the path option
	Rest                             // the rest option
	Presence                         // the options optional, required, omitempty and omitzero
	Defaults                         // the default option
	Aliases                          // the alias option
	Enums                            // the enum option
	Formats                          // the format and string options, and the format options of a call
	Lenient                          // the options coerce and oneormany, and the lenient options of a call
	Lossy                            // the lossy option
	Secrets                          // the secret option
	Constraints                      // min, maxlen, pattern, unique, nonnull and their like
	Hooks                            // types with ValidateDecoded
	TypeOptions                      // types with CodingOptions
	Shorthands                       // the shorthand option
	JSONText                         // format=json
	ForeignTags                      // the tags json, yaml and cbor

	Replacements  // DecodeFunc, EncodeFunc and ByStructure
	KeyStrategies // SnakeCaseKeys and its like
	UnknownKeys   // RejectUnknownKeys and WarnUnknownKeys
	Dialects      // LikeEncodingJSON
	Layout        // StartAt, SortKeys and Indent
	RepeatedKeys  // documents in which two keys name one field

	// Awkward adds values that some formats must refuse, or can keep only with care: nulls
	// in every place, exact decimals, odd offsets, unions whose cases overlap.
	Awkward

	// All is every feature but Awkward.
	All = ^Features(0) &^ Awkward
)

// Has reports whether f has all the features in wanted.
func (f Features) Has(wanted Features) bool { return f&wanted == wanted }

// A row is a row of one of the tables.
type row interface{ needs() Features }

// needs makes a row of every struct that embeds Features.
func (f Features) needs() Features { return f }

// allowed returns the rows that need no other features than the given ones.
func allowed[R row](table []R, features Features) (rows []R) {
	for _, r := range table {
		if features.Has(r.needs()) {
			rows = append(rows, r)
		}
	}
	return rows
}
