package storage

import (
	"io"

	"github.com/gocodable/gocodable/errors"
)

// CutOff returns the [Builder.Fault] for input that ends inside a value. Its
// cause is ErrSyntax, and errors.Is also finds io.ErrUnexpectedEOF in it, so
// that a caller can tell an interrupted transfer from a malformed document.
func (b *Builder) CutOff(offset int, detail string) *errors.DecodingError {
	// A fault goes on matching whatever the error that wrapped it matches.
	faults, _ := errors.Split(unexpectedEOF{b.Fault(offset, errors.ErrSyntax, detail)})
	return faults[0]
}

// An unexpectedEOF wraps a fault to make it match io.ErrUnexpectedEOF.
type unexpectedEOF struct{ error }

func (e unexpectedEOF) Unwrap() error      { return e.error }
func (unexpectedEOF) Is(target error) bool { return target == io.ErrUnexpectedEOF }
