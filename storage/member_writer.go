package storage

import "github.com/gocodable/gocodable/errors"

// A MemberWriter is a [Writer] that can encode a struct's keys ahead of time.
// The engine prepares each key once for each type of MemberWriter, and then
// writes most fields with a single call.
//
// A MemberWriter checks strings itself: its String, Key and StringMember
// return [ErrInvalidUTF8] for one that is not valid UTF-8.
type MemberWriter interface {
	Writer
	// PrepareKey returns the bytes that Key would write for name, or that IntKey
	// would if isInt is set. They must not depend on the writer's state or
	// settings: for a key that would, it returns nil. The name is valid UTF-8.
	PrepareKey(name string, isInt bool) []byte

	// PreparedKey writes a key. Its value follows through any other method.
	PreparedKey(key *PreparedKey)
	// The other methods write a key and its value.
	NullMember(key *PreparedKey)
	BoolMember(key *PreparedKey, v bool)
	IntMember(key *PreparedKey, v int64)
	FloatMember(key *PreparedKey, v float64) error
	StringMember(key *PreparedKey, v string) error
	// ArrayMember and ObjectMember write a key and begin its value.
	ArrayMember(key *PreparedKey)
	ObjectMember(key *PreparedKey)
}

// A PreparedKey holds the result of [MemberWriter.PrepareKey]. It has a fixed
// size, so that a writer can copy it in blocks rather than call memmove. The zero
// PreparedKey writes nothing, and so serves for a value without a key.
type PreparedKey struct {
	// Text holds the key in its first Size bytes.
	Text [64]byte
	Size uint8
}

// ErrInvalidUTF8 is the error for writing a string that is not valid UTF-8.
var ErrInvalidUTF8 error = &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: "a string is not valid UTF-8"}
