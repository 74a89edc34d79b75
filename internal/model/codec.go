package model

import (
	"fmt"
	"sync/atomic"
)

// An Option is a change to a Config. A codable.Option is defined as this type, so the
// library's tools make theirs by a conversion.
type Option struct {
	change func(*Config)
	// id is set if all options with the same one make the same change.
	id optionID
	// limit, in place of change, returns the setting that takes the id's number.
	limit func(*Config) *int
}

type optionID struct {
	name   string
	number int
}

// anyOption is Option or codable.Option.
type anyOption interface {
	~struct {
		change func(*Config)
		id     optionID
		limit  func(*Config) *int
	}
}

// NewOption returns the Option that makes the change.
func NewOption(change func(*Config)) Option { return Option{change: change} }

// NamedOption is [NewOption] for a change that depends on nothing but the name and the number.
// A Codec remembers what such an option makes of it, so giving one to each call costs nearly nothing.
func NamedOption(name string, number int, change func(*Config)) Option {
	return Option{change: change, id: optionID{name, number}}
}

// LimitOption is [NamedOption] for a limit, which must be at least 1. It needs no closure for the
// number, and so allocates nothing.
func LimitOption(name string, number int, limit func(*Config) *int) Option {
	return Option{id: optionID{name, number}, limit: limit}
}

// Apply applies options, and finds the Set that goes with the result.
func Apply[O anyOption](c *Config, options ...O) {
	if Include(c, options...); c.set != nil {
		c.set = c.set.changedTo(&c.Options, c.overrides)
	}
}

// A Codec holds a Config. A codable.Codec is defined as this type, so the library's tools
// reach its Config by a conversion.
type Codec struct {
	config Config
	// derived is a linked list of the Codecs that named options have made of this one.
	derived atomic.Pointer[derivedCodec]
}

type derivedCodec struct {
	by     optionID
	codec  *Codec
	next   *derivedCodec
	length int // of the list from here
}

// Config returns the Codec's Config, which must not be changed once the Codec is in use.
func (c *Codec) Config() *Config { return &c.config }

// With returns a Codec with further options.
func With[O anyOption](c *Codec, options []O) *Codec {
	for len(options) > 0 && Option(options[0]).id.name != "" {
		c, options = c.withNamed(Option(options[0])), options[1:]
	}
	if len(options) == 0 {
		return c
	}
	with := &Codec{config: c.config}
	Apply(&with.config, options...)
	return with
}

func (c *Codec) withNamed(o Option) *Codec {
	const maxRemembered = 32 // a limit may have another number in each call
	first := c.derived.Load()
	for d := first; d != nil; d = d.next {
		if d.by == o.id {
			return d.codec
		}
	}
	with := &Codec{config: c.config}
	Apply(&with.config, o)
	if first == nil {
		c.derived.CompareAndSwap(first, &derivedCodec{o.id, with, first, 1})
	} else if first.length < maxRemembered {
		c.derived.CompareAndSwap(first, &derivedCodec{o.id, with, first, first.length + 1})
	}
	return with
}

// Include applies options as a part of another option.
func Include[O anyOption](c *Config, options ...O) {
	for _, o := range options {
		switch o := Option(o); {
		case o.change != nil:
			o.change(c)
		case o.limit != nil && o.id.number < 1:
			c.Refuse(fmt.Errorf("%s must be at least 1, not %d", o.id.name, o.id.number))
		case o.limit != nil:
			*o.limit(c) = o.id.number
		}
	}
}
