package model

import (
	"time"

	"github.com/gocodable/gocodable/internal/json/jsonv2"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/storage/policy"
)

// Policies are the rules on which other libraries differ from this one. A
// dialect is a function that turns some of them on, along with some of the
// Rules. The engine asks for one policy at a time, never for the dialect.
type Policies struct {
	// Values has the policies that any backend can turn on.
	policy.Values

	// NullReachesUnmarshalJSON hands a null to UnmarshalJSON even if the field is
	// optional, or the type can be nil.
	NullReachesUnmarshalJSON bool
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
	// NumbersAsFloat64 gives an any a float64 for every number.
	NumbersAsFloat64 bool
	// LosesNulls writes a null even where it is read back as something else: a pointer
	// to a nil becomes a nil pointer, and a format without null leaves out any member.
	LosesNulls bool
	// TextMethodsNeedStrings refuses a number or a bool for a type that has only UnmarshalText.
	TextMethodsNeedStrings bool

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
