// Package options holds the sum of a call's options, as plain data. Package
// codable fills it in, and the engine and the tools read it.
package options

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A Config is what a backend and a list of options come to. It does not change
// once a call has begun.
type Config struct {
	storage.Settings
	Policies
	Overrides

	// Rules decide the shapes of types. An option changes Rules, and [Config.Apply]
	// then finds the Shapes that go with them.
	Rules  shape.Rules
	Shapes *shape.Set

	// RawJSON is set if the input is JSON. It returns the value that text starts with.
	RawJSON func(text []byte) []byte

	AllowMissing, LastKeyWins, Coerce bool
	Patch                             bool
	IgnoreTags                        bool
	FailFast                          bool
	CopyStrings                       bool
	UnknownKeys                       UnknownKeys
	OnWarning                         func(*errors.DecodingError)

	// Tolerance is the most that a key may differ from a field's name.
	Tolerance keys.Tolerance
	// Naming is the key strategy, or nil.
	Naming   *keys.Naming
	SortKeys bool

	// The formats of values that have none in their tags.
	TimeFormat     formats.Time
	DurationFormat formats.Duration
	BytesFormat    formats.Bytes
	FloatFormat    formats.Float

	// Schemas are those that options state for types, with the latest last.
	Schemas []shape.StatedSchema

	// CallerHidesSecrets leaves the faults of the call as they are, for a tool that needs their
	// whole paths and then passes them through a secret.Filter itself.
	CallerHidesSecrets bool

	// NoFastPaths lets tests check that the fast paths agree with the general ones.
	NoFastPaths bool

	err error // of the first bad option

	// within lists the types whose CodingOptions were applied to ofCall to give this Config.
	within []reflect.Type
	ofCall *Config
	// optionsOf is set while the CodingOptions of that type are applied, and statesByStructure
	// if they have ByStructure for it.
	optionsOf         reflect.Type
	statesByStructure bool
}

// UnknownKeys is what becomes of a key that nothing reads.
type UnknownKeys uint8

// The choices.
const (
	IgnoreUnknown UnknownKeys = iota
	WarnUnknown
	RejectUnknown
)

// A Change is what one option does. Given to codable.BackendOption, it becomes a
// codable.Option, which is how the library's other packages make theirs.
type Change func(*Config)

// Default returns the Config without options, for a backend with the given rules.
func Default(rules shape.Rules) Config {
	return Config{Settings: storage.DefaultSettings(), Tolerance: keys.AnySpelling, Rules: rules, Shapes: shape.SetFor(rules)}
}

// Apply makes a change. A nil one changes nothing.
func (c *Config) Apply(change Change) {
	if change == nil {
		return
	}
	change(c)
	c.within, c.ofCall = nil, nil
	if c.Shapes != nil && c.Shapes.Rules != c.Rules {
		c.Shapes = shape.SetFor(c.Rules)
	}
}

// Refuse records the error of a bad option, if there is one.
func (c *Config) Refuse(err error) {
	if err != nil {
		c.err = cmp.Or(c.err, fmt.Errorf("codable: %w", err))
	}
}

// ErrExpired is the error of a Decoder, Encoder, Validator or container that was kept too long.
var ErrExpired = stderrors.New("codable: a Decoder, Encoder or container was used after the call that got it had returned")

var errZeroCodec = stderrors.New("codable: a Codec must be made by New")

// Err returns the error that every call with this Config gives.
func (c *Config) Err() error {
	if c.Shapes == nil {
		return errZeroCodec
	}
	return c.err
}

// IsOptional reports whether the key of f may be absent.
func (c *Config) IsOptional(f *shape.Field) bool {
	return f.MayBeAbsent || c.AllowMissing && !f.Required
}
