package codable

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/report"
	"github.com/gocodable/gocodable/storage"
)

type (
	// A DecodingError is one fault in the input, with its Kind, its Path and
	// Position, and in Err the cause. It is used as *DecodingError.
	DecodingError = errors.DecodingError
	// An ErrorList is the faults of one call, in document order. It is what a
	// call returns for bad data.
	ErrorList = errors.List
	// An EncodingError is a value that cannot be written, with its Path. It is
	// used as *EncodingError.
	EncodingError = errors.EncodingError
	// An ErrorKind is one of the four ways in which data fails to fit a type.
	ErrorKind = errors.ErrorKind
	// A Path leads from the top of a document to one value. String gives
	// users[2].age, and Pointer gives /users/2/age.
	Path = errors.Path
	// A CodingKey is one step of a [Path].
	CodingKey = errors.CodingKey
	// A Position is a place in the input: an offset, a line and a column.
	Position = errors.Position
	// A Kind is what a value is, in terms that all formats share.
	Kind = storage.Kind
)

// The kinds of value.
const (
	KindInvalid = storage.KindInvalid
	KindNull    = storage.KindNull
	KindBool    = storage.KindBool
	KindNumber  = storage.KindNumber
	KindString  = storage.KindString
	KindBytes   = storage.KindBytes
	KindTime    = storage.KindTime
	KindArray   = storage.KindArray
	KindObject  = storage.KindObject
)

// The kinds of [DecodingError], for use with errors.Is.
const (
	ErrKeyNotFound   = errors.ErrKeyNotFound   // a required key is absent
	ErrValueNotFound = errors.ErrValueNotFound // null, or the end of an array, stands for a required value
	ErrTypeMismatch  = errors.ErrTypeMismatch  // the value is of the wrong kind
	ErrDataCorrupted = errors.ErrDataCorrupted // the input or value is not acceptable; Err says why
)

// The causes of an [ErrDataCorrupted] or an [EncodingError], for use with
// errors.Is.
var (
	ErrSyntax       = errors.ErrSyntax       // the input is not a document of its format
	ErrRange        = errors.ErrRange        // a number or a length does not fit exactly
	ErrInvalidValue = errors.ErrInvalidValue // a value is not in the required form, or not one of those allowed
	ErrConstraint   = errors.ErrConstraint   // a value breaks a constraint in its tag, such as min=18
	ErrDuplicateKey = errors.ErrDuplicateKey // two keys name one field or map entry
	ErrUnknownKey   = errors.ErrUnknownKey   // nothing read a key
	ErrLimit        = errors.ErrLimit        // a limit on depth, size, memory or errors was passed
	ErrUnsupported  = errors.ErrUnsupported  // a type cannot be encoded, or the format cannot hold a value
)

// Errors returns all the faults in err, however it was wrapped or joined. It
// returns none for an error that is not about the data, such as a bad tag.
func Errors(err error) []*DecodingError {
	faults, _ := errors.Split(err)
	return faults
}

// Report returns err as text for a person: each fault with the file's name, its
// line of the source, and a caret under the place.
//
//	team.json:14:12: members[2].age: expected int, found string
//	 14 |     "age": "41",
//	    |            ^
//
// The source is the bytes that were decoded, in any encoding and with any line ends. A line wider
// than 100 cells is cut to a window around the fault. A tab is four spaces, a wide character two
// cells, and control characters and invalid bytes are escaped. A line that may hold a secret is
// left out; see [DecodingError.Sensitive].
//
// A fault that has no line, or whose position is not in source, gets only its
// heading, and an error that is not about the data only its message. The report
// ends with a newline, and is empty if err is nil.
func Report(err error, filename string, source []byte) string {
	return report.String(err, filename, source)
}
