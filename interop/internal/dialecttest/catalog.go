package dialecttest

import (
	"errors"
	"strings"
)

// Package reflect cannot make a type with methods, so those are written out here.

// JSONOnly has methods that no library but encoding/json calls.
type JSONOnly struct{ N int }

// MarshalJSON implements json.Marshaler.
func (JSONOnly) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (*JSONOnly) UnmarshalJSON([]byte) error { return errors.New("UnmarshalJSON was called") }

// Shouted is a string whose text is in upper case.
type Shouted string

// MarshalText implements encoding.TextMarshaler.
func (s Shouted) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(s))), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shouted) UnmarshalText(text []byte) error {
	*s = Shouted(strings.ToLower(string(text)))
	return nil
}

// Packed has exported fields, and binary methods that come before them.
type Packed struct{ High, Low byte }

// MarshalBinary implements encoding.BinaryMarshaler.
func (p Packed) MarshalBinary() ([]byte, error) { return []byte{p.High, p.Low}, nil }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *Packed) UnmarshalBinary(data []byte) error {
	if len(data) != 2 {
		return errors.New("a Packed takes two bytes")
	}
	*p = Packed{data[0], data[1]}
	return nil
}
