package codable

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
)

// An Option changes how a call decodes or encodes. Options can be kept and
// shared. Of two that disagree the later holds, and one that does not concern a
// call is ignored, as is the zero Option.
type Option model.Option

func option(change func(*model.Config)) Option { return Option(model.NewOption(change)) }

// namedOption is for an option without arguments. See model.NamedOption.
func namedOption(name string, change func(*model.Config)) Option {
	return Option(model.NamedOption(name, 0, change))
}

func badOption(err error) Option { return option(func(c *model.Config) { c.Refuse(err) }) }

// AllowMissing makes every field optional, except those tagged required.
func AllowMissing() Option {
	return namedOption("AllowMissing", func(c *model.Config) { c.AllowMissing = true })
}

// RejectUnknownKeys makes a key that nothing reads an [ErrUnknownKey], in
// hand-written types too.
func RejectUnknownKeys() Option {
	return namedOption("RejectUnknownKeys", func(c *model.Config) { c.UnknownKeys = model.RejectUnknown })
}

// WarnUnknownKeys sends what [RejectUnknownKeys] would refuse to [OnWarning].
func WarnUnknownKeys() Option {
	return namedOption("WarnUnknownKeys", func(c *model.Config) { c.UnknownKeys = model.WarnUnknown })
}

// OnWarning has f called for each value that a lossy field drops, and under
// [WarnUnknownKeys] for each unknown key. The calls come in document order,
// just before the decoding returns. After 1,000 of them, an [ErrLimit] says how many more there were.
func OnWarning(f func(*DecodingError)) Option {
	return option(func(c *model.Config) { c.OnWarning = f })
}

// LastKeyWins takes the last of two keys for one field or map entry, instead of
// giving [ErrDuplicateKey].
func LastKeyWins() Option {
	return namedOption("LastKeyWins", func(c *model.Config) { c.LastKeyWins = true })
}

// ExactKeys matches keys to fields only exactly: not in other letter case, and
// not with other separators.
func ExactKeys() Option {
	return namedOption("ExactKeys", func(c *model.Config) { c.Tolerance = keys.Exact })
}

// Coerce converts numbers, bools and strings into each other where nothing is
// lost: "12" is 12, 1 is true, and 1.10 is "1.10". "12.7" into an int fails
// just as 12.7 does. To a slice or a map, "" is an empty one.
func Coerce() Option { return namedOption("Coerce", func(c *model.Config) { c.Coerce = true }) }

// Patch decodes the input as a change to what the target already holds, as an HTTP
// PATCH request is. An absent key changes nothing, and takes no default. A null makes a
// pointer, slice or map nil, gives any other optional field its default, and removes an
// entry from a map. What is there is checked as usual, and ValidateDecoded sees the
// changed value. After an error, all that the target reaches is as it was.
//
// Structs and maps are amended, and lists and unions replaced. A value that the target
// did not have, such as a list's element or one behind a nil pointer, must be whole.
func Patch() Option { return namedOption("Patch", func(c *model.Config) { c.Patch = true }) }

// CopyStrings gives each decoded string memory of its own. Without it, short strings
// share chunks of 4 KiB, which is faster. Use it where a program keeps a few strings from
// each of many documents, as each of those would keep its whole chunk alive.
func CopyStrings() Option {
	return namedOption("CopyStrings", func(c *model.Config) { c.CopyStrings = true })
}

// FailFast stops at the first fault.
func FailFast() Option { return namedOption("FailFast", func(c *model.Config) { c.FailFast = true }) }

// WithContext hands ctx to each Decoder and Encoder, for its values. A stream
// also stops when ctx is done.
func WithContext(ctx context.Context) Option {
	return option(func(c *model.Config) {
		if ctx != nil {
			c.Context = ctx
		}
	})
}

// StartAt decodes only the value at a path such as data.items, and encodes a
// value inside the objects that lead there. Errors keep the whole path.
func StartAt(path string) Option {
	start, err := errors.ParsePath(path)
	return option(func(c *model.Config) {
		c.Start = start
		c.Refuse(err)
	})
}

// UseTag reads keys and options from another struct tag, in any format. With
// UseTag("mapstructure"), types that were written for viper are read from YAML or TOML
// as they are. The tag comes after the codable tag, and before the backend's own.
func UseTag(name string) Option {
	if name == "" || name == "codable" || strings.ContainsAny(name, ` :"`) {
		return badOption(fmt.Errorf("UseTag needs the name of another library's tag, such as mapstructure, not %q", name))
	}
	return option(func(c *model.Config) { c.Rules.ChosenTag = name })
}

// NilAsEmpty writes a nil slice or map as an empty one, where it would be null. It is
// for readers that take no null for a list, as a Swift array does not.
func NilAsEmpty() Option {
	return namedOption("NilAsEmpty", func(c *model.Config) { c.NilAsEmpty = true })
}

// LikeEncodingJSON reads and writes structs as encoding/json does: keys may be
// absent or repeated and match in any case, a null leaves a value as it is,
// arrays need not fit, a time.Duration is nanoseconds, and a number in an any
// is a float64. Where Go versions differ, it follows the one that builds the program.
// docs/migrating.md has all its rules.
//
// Some input that encoding/json refuses is still accepted:
//
//   - A whole number with a point or an exponent for an integer, and -0 for an unsigned one.
//   - A byte-order mark.
//   - A duration as text, and a time with a lower-case t or z, or a space for the T.
//   - Base64 without padding, and base64 for a [N]byte.
//   - A bare number or bool under the string option, and a bare number for a big.Float or big.Rat.
//   - The format: option in a json tag, which is ignored. Go 1.27 refuses it.
//   - A bad value in a map, if its key comes again with a good one.
//   - A key of a nil embedded pointer to an unexported struct.
//
// Some that it accepts is still refused:
//
//   - Invalid UTF-8, read or written, and a lone surrogate, which it replaces with U+FFFD.
//   - Input past the limits, such as 1,001 levels or a number of 10,001 characters.
//   - A number that is not JSON's under the string option, such as "007", "+1" or "NaN".
//   - From Go 1.27, a map whose keys are pointers, and a nil or empty map whose keys are bools.
//   - Decoding a struct with a channel or function field, even without its key. Tag it "-".
//   - Two of a struct's own fields with one key, such as a field tagged json:"B" beside an untagged B.
//   - Output of a MarshalJSON that repeats a key.
//
// And some values are read or written otherwise:
//
//   - The elements of a slice start from zero, even if it had elements before.
//   - A struct that embeds a type with JSON methods, such as time.Time, has its other fields coded too.
//   - Under the option embed, the JSON or text methods of a struct are called.
//   - The string option is ignored on a type with methods.
//   - A key with U+017F or U+212A in place of s or k is unknown.
//   - A url.URL is a string, and a type that is defined as a time.Time is a time.
//   - A key in a json tag is used even if encoding/json finds it invalid, as one with a quote.
//   - A marshalling method with a pointer receiver is called on a value without an address too,
//     and MarshalText on a map's key of a string type.
//   - Needless escapes from MarshalJSON, such as \u0041, are written plainly.
//   - Under the string option, [EscapeHTML] escapes the outer string and not the inner one.
func LikeEncodingJSON() Option {
	return namedOption("LikeEncodingJSON", model.LikeEncodingJSON)
}

// Indent writes nested values on lines of their own, with indent, which is
// spaces or tabs, for each level.
func Indent(indent string) Option {
	return option(func(c *model.Config) {
		if c.Indent = indent; slices.ContainsFunc([]byte(indent), func(b byte) bool { return b != ' ' && b != '\t' }) {
			c.Refuse(fmt.Errorf("Indent takes spaces and tabs, not %q", indent))
		}
	})
}

// SortKeys writes the keys of every object in byte order. Without it, only
// those of maps are sorted.
func SortKeys() Option { return namedOption("SortKeys", func(c *model.Config) { c.SortKeys = true }) }

// EscapeHTML writes JSON that is safe inside an HTML page, by escaping <, >, &,
// U+2028 and U+2029.
func EscapeHTML() Option {
	return namedOption("EscapeHTML", func(c *model.Config) { c.EscapeHTML = true })
}

// BackendOption is for backends, to make options of their own. The backend
// finds the setting again by its type, with storage.Setting.
// A setting that is an error stands for a bad option, and every call with it fails.
func BackendOption(setting any) Option {
	if err, ok := setting.(error); ok {
		return option(func(c *model.Config) { c.Refuse(err) })
	}
	return option(func(c *model.Config) { c.Own = append(slices.Clip(c.Own), setting) })
}

// IgnoreTags drops the YAML and CBOR tags that the target or the output cannot keep, so that
// "!Ref Logs" is the string "Logs". Without it such a tag is an error. A [Value] keeps its tags
// either way, and a DecodeFrom can still ask for them.
func IgnoreTags() Option {
	return namedOption("IgnoreTags", func(c *model.Config) { c.IgnoreTags = true })
}
