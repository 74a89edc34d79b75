package shape

import (
	"errors"
	"fmt"
	"regexp"
)

// A FieldError is a programmer's mistake in the declaration of a field.
type FieldError struct {
	// Struct is the type that declares the field.
	Struct fmt.Stringer
	Field  string
	Err    error
}

func (e *FieldError) Error() string {
	return withoutTags(fmt.Sprintf("codable: %v, field %s: %v", e.Struct, e.Field, e.Err))
}

// InField returns err as the [FieldError] of a field, unless it is already that
// of another, which lies deeper and is the better one to name.
func InField(structType fmt.Stringer, field string, err error) error {
	if _, named := errors.AsType[*FieldError](err); named {
		return err
	}
	return &FieldError{structType, field, err}
}

// Mistake returns the error of a declaration as a caller is to get it: with the
// library's name in front, which a FieldError has already.
func Mistake(err error) error {
	if _, named := errors.AsType[*FieldError](err); named {
		return err
	}
	return typeError{err}
}

// A typeError is a mistake in a type as a whole.
type typeError struct{ err error }

func (e typeError) Error() string { return withoutTags("codable: " + e.err.Error()) }
func (e typeError) Unwrap() error { return e.err }

// tagInTypeName matches a struct tag as the name of an unnamed struct type spells it.
var tagInTypeName = regexp.MustCompile(` "\w+:\\"(?:[^"\\]|\\.)*"`)

// withoutTags takes those tags out of a message, as one may have a secret's default.
func withoutTags(message string) string { return tagInTypeName.ReplaceAllString(message, "") }
