package codable

import "github.com/gocodable/gocodable/storage"

// A Backend is a format. All it must do is parse; the engine does the rest.
// It must be safe for concurrent use. Further abilities are the optional
// interfaces [EncodingBackend], [DefaultsBackend], [TagBackend] and
// [JSONBackend].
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

// A JSONBackend is a [Backend] whose input is JSON. With it UnmarshalJSON comes
// before UnmarshalText, and gets the value as it was written.
type JSONBackend interface {
	Backend
	// RawJSON returns the value that text, which has been parsed, starts with.
	RawJSON(text []byte) []byte
}
