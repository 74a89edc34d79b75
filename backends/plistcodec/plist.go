// Package plistcodec reads and writes Apple's property lists, as XML and in
// binary, with package codable. Its struct tag is plist. A type's MarshalPlist and
// UnmarshalPlist are called, in the forms of howett.net/plist.
//
// # Reading
//
// The input tells which form it is in. The position of an error is a line and
// a column in XML, and a byte offset in binary.
//
//	Property list   Kind     Into an any
//	integer         number   int64 or uint64
//	real            number   float64
//	string          string   string
//	data            bytes    []byte
//	date            time     time.Time
//	true, false     bool     bool
//	array           array    []any
//	dict            object   map[string]any
//
// A UID of a keyed archive is the object {"CF$UID": n}, as XML spells it. A
// binary set is an array. A binary object may be referred to many times, but
// a cycle is refused, and each reference counts in full towards [codable.MaxMemory].
//
// XML is UTF-8, or UTF-16 with a byte-order mark. It must be well-formed, so a
// raw control character is refused although Apple's tools take one. Only a
// comment may break the rules, by holding "--". A file that is empty or holds
// only comments is a dictionary without members. The old OpenStep form,
// { key = value; }, is not read.
//
// # Writing
//
// Output is XML, indented with tabs or as [codable.Indent] says, unless the
// call has [Binary]. Fields keep their order.
//
// There is no null. A nil slice or map is written as an empty one, and a field
// that is nil is left out if it would be read back as nil. Any other null
// is a [codable.ErrUnsupported]. So are an integer beyond 64 bits, in XML a
// control character, and in binary a number with more digits than a float64
// holds. [SwiftNull] gives the format the null that Swift uses.
//
// A date has no zone, and a year from 0 to 9999. XML holds whole seconds,
// and binary about microseconds. A finer time is a [codable.ErrUnsupported]:
// truncate it, or make it a string with the format rfc3339.
package plistcodec

import (
	"bytes"
	"cmp"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{})

// Backend returns the property list backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as a property list.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// Binary writes a binary property list instead of XML.
func Binary() codable.Option { return codable.BackendOption(binaryOutput{}) }

type binaryOutput struct{}

type backend struct{}

func (backend) Name() string { return "plist" }

func (backend) Defaults() []codable.Option { return []codable.Option{methods.Option()} }

func (backend) Parse(data []byte, b *storage.Builder) error {
	if bytes.HasPrefix(data, []byte(magic)) {
		return readBinary(data, b)
	}
	return readXML(data, b)
}

// A writer writes one of the two forms.
type writer interface {
	storage.NullFreeWriter
	storage.LimitedWriter
	finish() []byte
}

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	var w writer
	if _, ok := storage.Setting[binaryOutput](settings); ok {
		w = newBinaryWriter(dst)
	} else {
		w = newXMLWriter(dst, cmp.Or(settings.Indent, "\t"))
	}
	var out storage.Writer = w
	if _, ok := storage.Setting[swiftNull](settings); ok {
		out = swiftWriter{w}
	}
	if err := emit(out); err != nil {
		return nil, err
	}
	return w.finish(), nil
}

const (
	integerRange = "an integer must fit 64 bits"
	dateRange    = "a date must be in a year from 0 to 9999"
)

func isDate(t time.Time) bool {
	year := t.UTC().Year()
	return year >= 0 && year <= 9999
}

func dateError() error { return &codable.EncodingError{Err: codable.ErrRange, Detail: dateRange} }

func nullError() error {
	return storage.Unsupported("a property list has no null, and only a dictionary can leave one out")
}
