package typegen

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// An Account reads and writes itself through keyed containers.
type Account struct {
	User string
	Rank int
}

// DecodeFrom implements codable.Decodable.
func (a *Account) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("account", &a.User), c.DecodeIfPresent("rank", &a.Rank))
}

// EncodeTo implements codable.Encodable.
func (a Account) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("account", a.User), c.Encode("rank", a.Rank))
}

// A Span reads and writes itself through unkeyed containers, and has a check of its own.
type Span struct{ Low, High int }

// DecodeFrom implements codable.Decodable.
func (s *Span) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	if err := errors.Join(c.Decode(&s.Low), c.Decode(&s.High)); err != nil {
		return fmt.Errorf("span: %w", err)
	}
	if s.Low > s.High {
		return d.Errorf("low is above high")
	}
	return nil
}

// EncodeTo implements codable.Encodable.
func (s Span) EncodeTo(e codable.Encoder) error {
	c, err := e.Unkeyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode(s.Low), c.Encode(s.High))
}

// A Login leaves its fields to DecodeFields, and has no EncodeTo.
type Login struct {
	User string `codable:"user,required"`
	Pass string `codable:",path=secret.pass"`
}

// DecodeFrom implements codable.Decodable.
func (l *Login) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, l) }

// An IntOrText tries two types on one value, and drops the first error.
type IntOrText struct {
	Int  int
	Text string
}

// DecodeFrom implements codable.Decodable.
func (v *IntOrText) DecodeFrom(d codable.Decoder) error {
	*v = IntOrText{}
	if d.SingleValue().Decode(&v.Int) == nil {
		return nil
	}
	return d.SingleValue().Decode(&v.Text)
}

// EncodeTo implements codable.Encodable.
func (v IntOrText) EncodeTo(e codable.Encoder) error {
	if v.Text != "" {
		return e.SingleValue().Encode(v.Text)
	}
	return e.SingleValue().Encode(v.Int)
}

// A Level is an enum, as codablegen writes one.
type Level string

// DecodeFrom implements codable.Decodable.
func (l *Level) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, l, "low", "high") }

// EncodeTo implements codable.Encodable.
func (l Level) EncodeTo(e codable.Encoder) error { return codable.EncodeEnum(e, l, "low", "high") }

// CodingGenerated gives the enum's values to a schema.
func (*Level) CodingGenerated() (methods, unexported []string, values any) {
	return []string{"DecodeFrom", "EncodeTo"}, nil, []Level{"low", "high"}
}

// A Version has text methods.
type Version struct{ Major, Minor int }

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "v%d.%d", v.Major, v.Minor), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Version) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "v%d.%d", &v.Major, &v.Minor)
	return err
}

// Celsius has JSON methods.
type Celsius struct{ Degrees int }

// MarshalJSON implements json.Marshaler.
func (c Celsius) MarshalJSON() ([]byte, error) { return json.Marshal([1]int{c.Degrees}) }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Celsius) UnmarshalJSON(data []byte) error {
	var degrees [1]int
	err := json.Unmarshal(data, &degrees)
	c.Degrees = degrees[0]
	return err
}

// These embed a type with methods.
type (
	// EmbedsValue embeds it by value, beside another field.
	EmbedsValue struct {
		Account
		Count int
	}
	// EmbedsPointer embeds it by pointer, beside another field.
	EmbedsPointer struct {
		*Login
		Count int
	}
	// EmbedsLossy drops it if it is bad.
	EmbedsLossy struct {
		*Login `codable:",lossy"`
		Host   string `codable:"host,optional"`
	}
	// EmbedsOnly has no other field, so the promoted method serves it.
	EmbedsOnly struct{ Login }
)

// A Tree is recursive, and lossy at each level.
type Tree struct {
	Size     int    `codable:"size"`
	First    *Tree  `codable:"first,lossy"`
	Children []Tree `codable:"children,lossy,omitempty"`
}

func drawTree(s *Scenario) Tree {
	return oneOf(s, Tree{Size: 1}, Tree{Size: 2, First: &Tree{Size: 3}, Children: []Tree{{Size: 4, First: &Tree{Size: 5}}}})
}

// A Stamp keeps a time with a clock from the tag options for times, some of which keep only the date.
type Stamp struct{ At time.Time }
