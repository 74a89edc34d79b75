// Package policy lists the rules on which formats and other libraries differ from this
// library. All are off by default. A backend turns them on with package storage/foreign.
package policy

// Types are the rules that change how a Go type and its tags are understood.
type Types struct {
	// IgnoresJSONTag leaves the json tag unread, unless it is the backend's own.
	IgnoresJSONTag bool
	// JSONTagStandsIn reads the json tag of a field that lacks the backend's own as
	// if it were that one, and ignores it otherwise.
	JSONTagStandsIn bool
	// IgnoresStringOption heeds the string option only in the codable tag.
	IgnoresStringOption bool
	// WritesWholeTuples writes every field of a tuple, whatever its tag would leave out.
	WritesWholeTuples bool
	// NilElementsAsZero writes a nil pointer in a list or map as the zero value of what it points to.
	NilElementsAsZero bool
	// NestsEmbedded gives an embedded struct a key, unless a tag makes it inline.
	NestsEmbedded bool
	// MakesInlinePointers gives a nil pointer to a flattened struct a value, even if the
	// data has none of that struct's keys.
	MakesInlinePointers bool
	// DropsNullElements leaves a null out of a slice whose elements cannot hold one.
	DropsNullElements bool
	// AnyKeys allows maps whose keys have type any, and are strings or integers.
	AnyKeys bool
	// XMLTags reads the xml tag and the field XMLName as encoding/xml does. The keys are
	// then those of package storage/xmlkey.
	XMLTags bool
	// ExactXMLTags matters under XMLTags. It makes a []byte text even without an xml tag, and
	// passes over the words in that tag which encoding/xml lacks, such as inline.
	ExactXMLTags bool
}

// Values are the rules that change how a value is read or written.
type Values struct {
	// NullKeepsValue makes a null for a type that cannot hold one change nothing,
	// where it would be a fault.
	NullKeepsValue bool
	// NullIsAbsent takes a null in an optional field for an absent key even if the
	// field could hold the null, as a pointer can. So the field takes its default.
	// Under Patch that holds for every field, and the null changes nothing.
	NullIsAbsent bool
	// NullClearsField makes a null set an optional field to its zero value.
	NullClearsField bool
	// NilAsEmpty writes a nil slice or map as an empty one.
	NilAsEmpty bool
	// ArraysOfAnyLength cuts an array to the length of a Go array, or fills the
	// rest with zeros.
	ArraysOfAnyLength bool
	// ShortArrays fills the rest of a Go array with zeros. An array that is too long stays a fault.
	ShortArrays bool
	// BigNumbersAsStrings writes a big.Float and a big.Rat as their text methods do.
	BigNumbersAsStrings bool
	// BigIntsAsStrings writes a big.Int as a string, and also reads it from one.
	BigIntsAsStrings bool
	// BytesAsLists writes a []byte as a list of numbers, unless it is given a format.
	BytesAsLists bool
	// BytesFillStrings reads a format's own bytes into a string, or by UnmarshalText.
	BytesFillStrings bool
	// StringsFillBytes gives a []byte the bytes of a string, where that would be base64.
	StringsFillBytes bool
	// ByteArraysAsBytes writes a [N]byte as a []byte is, and not as a list of numbers.
	ByteArraysAsBytes bool
	// NumbersFillTimes reads a number into a time as Unix seconds, in the local zone.
	NumbersFillTimes bool
	// ContainersSkipTextMethods reads an object or an array into the structure of such a type.
	ContainersSkipTextMethods bool
}
