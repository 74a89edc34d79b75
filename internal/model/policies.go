package model

import (
	"time"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/jsonv2"
	"github.com/gocodable/gocodable/internal/keys"
)

// Policies are the rules on which other libraries differ from this one. A
// dialect is a function that turns some of them on, along with some of the
// Rules. The engine asks for one policy at a time, never for the dialect.
type Policies struct {
	// NullKeepsValue makes a null for a type that cannot hold one change nothing,
	// where it would be a fault.
	NullKeepsValue bool
	// NullReachesUnmarshalJSON hands a null to UnmarshalJSON even if the field is
	// optional, or the type can be nil.
	NullReachesUnmarshalJSON bool
	// NullIsAbsent takes a null in an optional field for an absent key even if the
	// field could hold the null, as a pointer can. So the field takes its default.
	// Under Patch that holds for every field, and the null changes nothing.
	NullIsAbsent bool
	// NullIsNoCollection refuses a null for a slice, a map or an interface, unless it
	// stands for an absent key.
	NullIsNoCollection bool
	// EnumsInAnyCase takes a string for the one value of an enum, or the one tag of a union, from
	// which it differs only in letter case.
	EnumsInAnyCase bool
	// QuotedNull takes the string "null" for a null under the string option.
	QuotedNull bool
	// DecodesRepeatedKeys decodes every value of a repeated key into the field in
	// turn, so that two objects are merged. It goes with LastKeyWins.
	DecodesRepeatedKeys bool
	// ArraysOfAnyLength cuts an array to the length of a Go array, or fills the
	// rest with zeros.
	ArraysOfAnyLength bool
	// NumbersAsFloat64 gives an any a float64 for every number.
	NumbersAsFloat64 bool
	// BigNumbersAsStrings writes a big.Float and a big.Rat as their text methods do.
	BigNumbersAsStrings bool
	// BigIntsAsStrings writes a big.Int as a string, and also reads it from one.
	BigIntsAsStrings bool
	// NilAsEmpty writes a nil slice or map as an empty one.
	NilAsEmpty bool
	// LosesNulls writes a null even where it is read back as something else: a pointer
	// to a nil becomes a nil pointer, and a format without null leaves out any member.
	LosesNulls bool
	// BytesAsLists writes a []byte as a list of numbers, unless it is given a format.
	BytesAsLists bool
	// BytesFillStrings reads a format's own bytes into a string, or by UnmarshalText.
	BytesFillStrings bool
	// StringsFillBytes gives a []byte the bytes of a string, where that would be base64.
	StringsFillBytes bool
	// ByteArraysAsBytes writes a [N]byte as a []byte is, and not as a list of numbers.
	ByteArraysAsBytes bool
	// ShortArrays fills the rest of a Go array with zeros. An array that is too long stays a fault.
	ShortArrays bool
	// NullClearsField makes a null set an optional field to its zero value.
	NullClearsField bool
	// NumbersFillTimes reads a number into a time as Unix seconds, in the local zone.
	NumbersFillTimes bool
	// TextMethodsNeedStrings refuses a number or a bool for a type that has only UnmarshalText.
	TextMethodsNeedStrings bool
	// ContainersSkipTextMethods reads an object or an array into the structure of such a type.
	ContainersSkipTextMethods bool

	// These are for formats without types. See codable.UntypedRules.
	SingleIsList, EmptyIsAbsent, AbsentIsFalse, AbsentIsEmptyList, LooseKeys bool
	// HasOnlyText means that every value is text that a person may have typed. It may have spaces
	// around it, and a date in the format's own spelling.
	HasOnlyText bool
	// IgnoresEmptyUnknown passes over an unknown key whose value is empty.
	IgnoresEmptyUnknown bool
}

// LikeEncodingJSON is the dialect of encoding/json.
func LikeEncodingJSON(c *Config) {
	c.AllowMissing = true
	c.Rules.OverlooksForeignMistakes, c.Rules.WritesOpaqueStructs = true, true
	c.LastKeyWins = true
	c.Tolerance = min(c.Tolerance, keys.AnyCase)
	c.DurationFormat = formats.Duration(time.Nanosecond)
	c.Rules.QuotesOnlyNearScalars = true
	c.NullKeepsValue = true
	c.NullReachesUnmarshalJSON = true
	c.QuotedNull = true
	c.LosesNulls = true
	c.DecodesRepeatedKeys = true
	c.ArraysOfAnyLength = true
	c.NumbersAsFloat64 = true
	c.BigNumbersAsStrings = true
	c.TextMethodsNeedStrings = true
	c.Rules.IgnoredMethods |= Binary
	c.Rules.IgnoresTextForms = true
	if !jsonv2.Available { // Go 1.26
		c.Rules.IgnoredMethods |= AppendText
		c.Rules.IgnoresJSONv2Options = true
	} else {
		c.Rules.AnyKeys, c.Rules.FloatKeys = true, true
	}
}
