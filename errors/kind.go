package errors

import "errors"

// An ErrorKind is one of the four ways in which data fails to fit a type.
// Each is an error, for use with errors.Is.
type ErrorKind uint8

const (
	// ErrKeyNotFound means that an object lacks a required key.
	ErrKeyNotFound ErrorKind = iota + 1
	// ErrValueNotFound means that null, or the end of an array, stands where
	// a value is required.
	ErrValueNotFound
	// ErrTypeMismatch means that a value is of the wrong kind.
	ErrTypeMismatch
	// ErrDataCorrupted means that the input is malformed, or that a value of
	// the right kind is not acceptable. [DecodingError.Err] says why.
	ErrDataCorrupted
)

// Error returns the kind in words.
func (k ErrorKind) Error() string {
	switch k {
	case ErrKeyNotFound:
		return "key not found"
	case ErrValueNotFound:
		return "value not found"
	case ErrTypeMismatch:
		return "type mismatch"
	case ErrDataCorrupted:
		return "data corrupted"
	}
	return "decoding failed"
}

// The causes that the library gives in [DecodingError.Err] and
// [EncodingError.Err].
var (
	// ErrSyntax means that the input is not a document of its format.
	ErrSyntax = errors.New("syntax error")
	// ErrRange means that a number or a length does not fit exactly.
	ErrRange = errors.New("out of range")
	// ErrInvalidValue means that a value is not in the required form, or not
	// one of those allowed: a bad time, an unknown enum case, invalid UTF-8.
	ErrInvalidValue = errors.New("invalid value")
	// ErrConstraint means that a value breaks a constraint in its tag, such as min=18.
	ErrConstraint = errors.New("constraint not met")
	// ErrDuplicateKey means that two keys name one field or map entry.
	ErrDuplicateKey = errors.New("duplicate key")
	// ErrUnknownKey means that nothing read a key.
	ErrUnknownKey = errors.New("unknown key")
	// ErrLimit means that a limit on depth, size, memory or errors was passed.
	ErrLimit = errors.New("limit exceeded")
	// ErrUnsupported means that a Go type cannot be encoded, or that the
	// format cannot hold a value.
	ErrUnsupported = errors.New("unsupported value")
)
