package storage

import (
	"context"

	"github.com/gocodable/gocodable/errors"
)

// Settings is what a backend may need to know of a call's options. It must
// not be changed.
type Settings struct {
	// MaxDepth is the deepest nesting of arrays and objects.
	MaxDepth int
	// MaxSize is the largest document, in bytes.
	MaxSize int
	// MaxRecordSize is the largest record of a stream, in bytes.
	MaxRecordSize int
	// MaxDigits is the longest number, in characters or decimal digits.
	MaxDigits int
	// MaxMemory is the most bytes that decoding may take, or 0 for a default that grows
	// with the input. See [Budget].
	MaxMemory int

	// Context is the caller's. A stream stops when it is done.
	Context context.Context
	// Start is the path of the value to decode.
	Start errors.Path

	// Indent is one level of indentation. If empty, the format's default holds.
	Indent string
	// EscapeHTML asks for output that is safe inside an HTML page.
	EscapeHTML bool

	// Own holds the backends' own settings. See [Setting].
	Own []any
}

// DefaultSettings returns the settings of a call without options.
func DefaultSettings() Settings {
	return Settings{
		MaxDepth:      1000,
		MaxSize:       1 << 30,
		MaxRecordSize: 64 << 20,
		MaxDigits:     10_000,
		Context:       context.Background(),
	}
}

// Setting returns the last of the backends' own settings that has type T.
func Setting[T any](s *Settings) (value T, ok bool) {
	for i := len(s.Own) - 1; i >= 0 && !ok; i-- {
		value, ok = s.Own[i].(T)
	}
	return value, ok
}

// A ConfigLayer is the [Setting] with which package config reads a file. A backend that can
// should then write a value that was left out, as after "server:", with [Builder.Blank], so that
// it differs from a null that was typed. It should also refuse a template's placeholder.
type ConfigLayer struct{}
