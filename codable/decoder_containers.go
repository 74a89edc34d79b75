package codable

import (
	"context"
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/internal/decode"
)

// The Decoder and its containers are four views of one decode.Frame.
type (
	decoder          decode.Frame
	keyedContainer   decode.Frame
	unkeyedContainer decode.Frame
	singleContainer  decode.Frame
)

var errNil = errors.New("codable: the Decoder, Encoder or container is nil; check the error that came with it")

func (d *decoder) frame() *decode.Frame               { return (*decode.Frame)(d) }
func (d *decoder) Kind() Kind                         { return d.frame().Kind() }
func (d *decoder) CodingPath() Path                   { return d.frame().Path() }
func (d *decoder) Position() Position                 { return d.frame().Position() }
func (d *decoder) Tag() string                        { return d.frame().Tag() }
func (d *decoder) Context() context.Context           { return d.frame().Context() }
func (d *decoder) SingleValue() SingleValueContainer  { return (*singleContainer)(d) }
func (d *decoder) Mismatch(want ...Kind) error        { return d.frame().Mismatch(want...) }
func (d *decoder) Keyed() (KeyedContainer, error)     { return asKeyed(d.frame(), nil) }
func (d *decoder) Unkeyed() (UnkeyedContainer, error) { return asUnkeyed(d.frame(), nil) }

func (d *decoder) KeyedBy(v any, unexported ...string) (KeyedContainer, error) {
	f, err := d.frame().OpenFields(v, unexported)
	if err != nil {
		return nil, err
	}
	return (*keyedContainer)(f), nil
}

func (d *decoder) Errorf(format string, args ...any) error {
	return d.frame().Corrupt(fmt.Errorf(format, args...))
}

// These three return a view of f, or with an error a nil interface.

func asDecoder(f *decode.Frame, err error) (Decoder, error) {
	if err != nil {
		return nil, err
	}
	return (*decoder)(f), nil
}

func asKeyed(f *decode.Frame, err error) (KeyedContainer, error) {
	if err == nil {
		err = f.OpenKeyed()
	}
	if err != nil {
		return nil, err
	}
	return (*keyedContainer)(f), nil
}

func asUnkeyed(f *decode.Frame, err error) (UnkeyedContainer, error) {
	if err == nil {
		f, err = f.OpenUnkeyed()
	}
	if err != nil {
		return nil, err
	}
	return (*unkeyedContainer)(f), nil
}

func (c *keyedContainer) frame() *decode.Frame     { return (*decode.Frame)(c) }
func (c *keyedContainer) CodingPath() Path         { return c.frame().Path() }
func (c *keyedContainer) Keys() []string           { return c.frame().Keys() }
func (c *keyedContainer) Contains(key string) bool { return c.frame().Contains(key) }

func (c *keyedContainer) Decode(key string, dst any) error {
	if c.frame().IsKeyedBy() {
		return c.frame().DecodeField(key, dst, false)
	}
	return c.frame().DecodeMember(key, dst, false)
}

func (c *keyedContainer) DecodeIfPresent(key string, dst any) error {
	if c.frame().IsKeyedBy() {
		return c.frame().DecodeField(key, dst, true)
	}
	return c.frame().DecodeMember(key, dst, true)
}

func (c *keyedContainer) Nested(key string) (Decoder, error) { return asDecoder(c.frame().Member(key)) }

func (c *keyedContainer) NestedKeyed(key string) (KeyedContainer, error) {
	return asKeyed(c.frame().Member(key))
}

func (c *keyedContainer) NestedUnkeyed(key string) (UnkeyedContainer, error) {
	return asUnkeyed(c.frame().Member(key))
}

func (c *keyedContainer) Errorf(key, format string, args ...any) error {
	return c.frame().CorruptMember(key, fmt.Errorf(format, args...))
}

func (c *unkeyedContainer) frame() *decode.Frame     { return (*decode.Frame)(c) }
func (c *unkeyedContainer) CodingPath() Path         { return c.frame().Path() }
func (c *unkeyedContainer) Len() int                 { return c.frame().Len() }
func (c *unkeyedContainer) Index() int               { return c.frame().Index() }
func (c *unkeyedContainer) More() bool               { return c.frame().More() }
func (c *unkeyedContainer) Decode(dst any) error     { return c.frame().DecodeElement(dst) }
func (c *unkeyedContainer) Nested() (Decoder, error) { return asDecoder(c.frame().Element()) }

func (c *unkeyedContainer) NestedKeyed() (KeyedContainer, error) { return asKeyed(c.frame().Element()) }

func (c *unkeyedContainer) NestedUnkeyed() (UnkeyedContainer, error) {
	return asUnkeyed(c.frame().Element())
}

func (c *unkeyedContainer) Errorf(format string, args ...any) error {
	return c.frame().CorruptElement(fmt.Errorf(format, args...))
}

func (c *singleContainer) frame() *decode.Frame { return (*decode.Frame)(c) }
func (c *singleContainer) CodingPath() Path     { return c.frame().Path() }
func (c *singleContainer) IsNull() bool         { return c.frame().IsNull() }
func (c *singleContainer) Decode(dst any) error { return c.frame().Decode(dst) }
