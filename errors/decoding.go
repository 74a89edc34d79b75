package errors

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A DecodingError is one fault in the input. The library's own text in it
// names kinds, types and keys, never values, which may be secrets.
type DecodingError struct {
	// Kind says in which way the data does not fit.
	Kind ErrorKind
	// Path ends at the faulty value, also when that is a missing key.
	Path Path
	// Position is where the value starts. For a missing key or element it is
	// the container's, and for an unknown or duplicate key the key's.
	Position Position
	// Err is why the data is corrupt: one of this package's causes, or the
	// error of a type's own code. It is nil for the other kinds.
	Err error

	// Expected is the type or kind that was wanted, such as "int", or the
	// missing key that the Suggestion resembles.
	Expected string
	// Found is the kind that was there, such as "string".
	Found string
	// Detail says more about Err, such as the range of the type.
	Detail string
	// Suggestion is a similar key or allowed value, for "did you mean".
	Suggestion string
	// Previous is where the first of two duplicate keys stands.
	Previous Position
	// Record counts the records of a stream from 1. It is 0 outside streams.
	Record int
	// Source names the file, variable or flag that the value came from, where a
	// call has several. It is empty otherwise.
	Source string

	// Sensitive means that the fault's line of the input may hold a secret, and is not to
	// be shown. The fault itself has none, and may be logged.
	Sensitive bool

	// Rule is the constraint of an ErrConstraint, such as "min", and Limit is its
	// argument as the tag spells it, such as "18". Another field in it goes by its key.
	Rule, Limit string
	// Wording is the message that the Messages option has chosen, or empty for the library's own.
	Wording string

	// What a type's own code wrapped the fault in, and the words it added.
	wrappers []error
	preface  string
}

// Error returns the fault as one line, such as
//
//	members[2].age: expected int, found string (line 14, column 12)
func (e *DecodingError) Error() string {
	var b strings.Builder
	if e.Source != "" {
		b.WriteString(oneLine(e.Source) + ": ")
	}
	if e.Record > 0 {
		fmt.Fprintf(&b, "record %d: ", e.Record)
	}
	if len(e.Path) > 0 {
		b.WriteString(e.Path.brief() + ": ")
	}
	b.WriteString(e.Message())
	if e.Position != (Position{}) {
		b.WriteString(" (" + e.Position.String() + ")")
	}
	return b.String()
}

// Message returns what is wrong, without the record, path and position.
func (e *DecodingError) Message() string {
	var text string
	switch {
	case e.Wording != "":
		return oneLine(e.Wording)
	case e.Rule != "" && e.Detail != "": // "must be at least 18" says it all
		return oneLine(e.preface + e.Detail)
	case e.Err != nil:
		text = e.Err.Error()
	case e.Expected != "" && e.Found != "":
		text = "expected " + e.Expected + ", found " + e.Found
	default:
		text = e.Kind.Error()
	}
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	if e.Previous != (Position{}) {
		text += ", first at " + e.Previous.String()
	}
	if e.Suggestion != "" && e.Kind == ErrKeyNotFound && e.Expected != "" {
		text += fmt.Sprintf("; is %q a misspelling of %q?", e.Suggestion, e.Expected)
	} else if e.Suggestion != "" {
		text += "; did you mean " + strconv.Quote(e.Suggestion) + "?"
	}
	return oneLine(e.preface + text)
}

// oneLine escapes what could break a log line or steer a terminal.
func oneLine(s string) string {
	var b strings.Builder
	for _, r := range s {
		if strconv.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Unwrap returns the cause, Err.
func (e *DecodingError) Unwrap() error { return e.Err }

// Is reports whether target is the error's [ErrorKind], or is matched by an
// error that a type's own code wrapped the fault in.
func (e *DecodingError) Is(target error) bool {
	return target == error(e.Kind) || slices.ContainsFunc(e.wrappers, func(wrapper error) bool {
		// Not errors.Is, which would go on into the other faults that it wraps.
		matcher, ok := wrapper.(interface{ Is(error) bool })
		return ok && matcher.Is(target)
	})
}

// As lets errors.As find the error's [ErrorKind], and any error that a type's
// own code wrapped the fault in.
func (e *DecodingError) As(target any) bool {
	if kind, ok := target.(*ErrorKind); ok {
		*kind = e.Kind
		return true
	}
	dst := reflect.ValueOf(target).Elem()
	for _, wrapper := range e.wrappers {
		if w := reflect.ValueOf(wrapper); w.Type().AssignableTo(dst.Type()) {
			dst.Set(w)
			return true
		}
	}
	return false
}
