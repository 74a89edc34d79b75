package codable

import (
	"context"
	"fmt"

	"github.com/gocodable/gocodable/internal/encode"
)

// The Encoder and its containers are four views of one encode.Output.
type (
	encoder       encode.Output
	keyedOutput   encode.Output
	unkeyedOutput encode.Output
	singleOutput  encode.Output
)

func (e *encoder) output() *encode.Output                    { return (*encode.Output)(e) }
func (e *encoder) CodingPath() Path                          { return e.output().Path() }
func (e *encoder) Context() context.Context                  { return e.output().Context() }
func (e *encoder) SingleValue() SingleValueEncodingContainer { return (*singleOutput)(e) }

func (e *encoder) Keyed() (KeyedEncodingContainer, error) {
	if err := e.output().OpenKeyed(); err != nil {
		return nil, err
	}
	return (*keyedOutput)(e), nil
}

func (e *encoder) KeyedBy(v any, unexported ...string) (KeyedEncodingContainer, error) {
	if err := e.output().OpenFields(v, unexported); err != nil {
		return nil, err
	}
	return (*keyedOutput)(e), nil
}

func (e *encoder) Unkeyed() (UnkeyedEncodingContainer, error) {
	if err := e.output().OpenUnkeyed(); err != nil {
		return nil, err
	}
	return (*unkeyedOutput)(e), nil
}

func (e *encoder) Errorf(format string, args ...any) error {
	return e.output().Fail(fmt.Errorf(format, args...), "")
}

// withEncoder adapts the callback of Nested. A nil one stays nil, and is refused.
func withEncoder(write func(Encoder) error) func(*encode.Output) error {
	if write == nil {
		return nil
	}
	return func(out *encode.Output) error { return write((*encoder)(out)) }
}

// withContainer opens a container for write. A nil write leaves it empty.
func withContainer[Container any](open func(Encoder) (Container, error), write func(Container) error) func(*encode.Output) error {
	return func(out *encode.Output) error {
		c, err := open((*encoder)(out))
		if err != nil || write == nil {
			return err
		}
		return write(c)
	}
}

func (c *keyedOutput) output() *encode.Output         { return (*encode.Output)(c) }
func (c *keyedOutput) CodingPath() Path               { return c.output().Path() }
func (c *keyedOutput) Encode(key string, v any) error { return c.output().EncodeMember(key, v) }

func (c *keyedOutput) EncodeIfPresent(key string, v any) error {
	return c.output().EncodeMemberIfPresent(key, v)
}

func (c *keyedOutput) Nested(key string, write func(Encoder) error) error {
	return c.output().NestedMember(key, withEncoder(write))
}

func (c *keyedOutput) NestedKeyed(key string, write func(KeyedEncodingContainer) error) error {
	return c.output().NestedMember(key, withContainer(Encoder.Keyed, write))
}

func (c *keyedOutput) NestedUnkeyed(key string, write func(UnkeyedEncodingContainer) error) error {
	return c.output().NestedMember(key, withContainer(Encoder.Unkeyed, write))
}

func (c *unkeyedOutput) output() *encode.Output { return (*encode.Output)(c) }
func (c *unkeyedOutput) CodingPath() Path       { return c.output().Path() }
func (c *unkeyedOutput) Len() int               { return c.output().Len() }
func (c *unkeyedOutput) Encode(v any) error     { return c.output().EncodeElement(v) }

func (c *unkeyedOutput) Nested(write func(Encoder) error) error {
	return c.output().NestedElement(withEncoder(write))
}

func (c *unkeyedOutput) NestedKeyed(write func(KeyedEncodingContainer) error) error {
	return c.output().NestedElement(withContainer(Encoder.Keyed, write))
}

func (c *unkeyedOutput) NestedUnkeyed(write func(UnkeyedEncodingContainer) error) error {
	return c.output().NestedElement(withContainer(Encoder.Unkeyed, write))
}

func (c *singleOutput) output() *encode.Output { return (*encode.Output)(c) }
func (c *singleOutput) CodingPath() Path       { return c.output().Path() }
func (c *singleOutput) Encode(v any) error     { return c.output().Encode(v) }
