package codable

import (
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// A Backend is a format. All it must do is parse; the engine does the rest.
// It must be safe for concurrent use. Further abilities are the optional
// interfaces [EncodingBackend], [EditingBackend], [DefaultsBackend], [TagBackend],
// [UntypedBackend] and [JSONBackend].
type Backend interface {
	// Name is the format's name, such as "yaml", and so also the name of its
	// own struct tag.
	Name() string
	// Parse validates all of data and writes its one value to b. It must not
	// change data. It reports bad input with [storage.Builder.Fault]; any other
	// error becomes an [ErrSyntax] without a position.
	Parse(data []byte, b *storage.Builder) error
}

// An EncodingBackend is a [Backend] that also writes its format.
type EncodingBackend interface {
	Backend
	// Encode appends one document to dst. It calls emit once, with the Writer
	// that is to receive the value, and returns emit's error unchanged.
	Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error)
}

// An EditingBackend is an [EncodingBackend] whose text package edit can change in place.
type EditingBackend interface {
	EncodingBackend
	// Edit makes the replacements in t that carry out c, a change to the top value of
	// what Parse has made of the text. It reports failure to t.
	Edit(t *splice.Text, c *splice.Change)
}

// A DefaultsBackend is a [Backend] with defaults of its own, such as a lower
// size limit.
type DefaultsBackend interface {
	Backend
	// Defaults are applied before the caller's options.
	Defaults() []Option
}

// A TagBackend is a [Backend] whose struct tag is not named as it is.
type TagBackend interface {
	Backend
	// Tag is the name of the struct tag.
	Tag() string
}

// An UntypedBackend is a [Backend] whose format has only text, so that the target
// must say what a value is. It writes its values with [storage.Builder.PlainText],
// and can look at the target with package storage/target.
type UntypedBackend interface {
	Backend
	// UntypedRules says how the engine is to fit the data to the target.
	UntypedRules() UntypedRules
}

// UntypedRules are the ways in which the target leads in an [UntypedBackend]. They
// act when a value is asked for, so they also hold in DecodeFrom and in unions.
type UntypedRules struct {
	// SingleIsList makes a value that is not an array a list of one, to a target that
	// wants a list.
	SingleIsList bool
	// EmptyIsAbsent makes a [storage.Unquoted] without text absent in an object, and
	// null in a list. There are two exceptions:
	//
	//   - A string, a pointer to one and an any get "", unless the field is optional and
	//     its enum or constraints would refuse that.
	//   - A list, map or struct that is required is empty, and a required type with
	//     methods is handed the text.
	EmptyIsAbsent bool
	// AbsentIsFalse makes a bool without a key false, as for an unchecked checkbox. It
	// does not apply to a field that is tagged required or optional, or under [Patch].
	// A required struct without a key is then an empty object, as it may hold only bools.
	AbsentIsFalse bool
	// AbsentIsEmptyList likewise makes a slice without a key nil, as for an element that is repeated
	// zero times.
	AbsentIsEmptyList bool
	// LooseKeys lets a key that DecodeFrom, a path or a union asks for match as the Go name
	// of a field does: in any letter case, and with or without _, - and spaces. It is for formats
	// whose keys have a spelling of their own. [ExactKeys] turns it off.
	LooseKeys bool
	// IgnoresEmptyUnknown passes over an unknown key whose value is empty, as the blank cells are
	// that the row of a union has in the columns of other cases.
	IgnoresEmptyUnknown bool
}

// A JSONBackend is a [Backend] whose input is JSON. With it UnmarshalJSON comes
// before UnmarshalText, and gets the value as it was written.
type JSONBackend interface {
	Backend
	// RawJSON returns the value that text, which has been parsed, starts with.
	RawJSON(text []byte) []byte
}
