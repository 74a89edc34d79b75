package model

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/storage"
)

// A Config is what a backend and a list of options come to. It does not change once a call
// has begun.
type Config struct {
	Call
	Options
	overrides []override

	// set has the Types for the Options and the overrides. It is nil in the zero Config.
	set *Set
	err error // of the first bad option

	// owner is set while the CodingOptions of that type are applied, and ownerIsByStructure if
	// they have ByStructure for it.
	owner              reflect.Type
	ownerIsByStructure bool
}

// A Call has the options about a call as a whole. They do not concern types, so calls that
// differ only in them share one [Set].
type Call struct {
	storage.Settings
	Backend Backend
	// Encoder is the Backend, if that can encode.
	Encoder Encoder
	// RawJSON is set if the input is JSON. It returns the value that text starts with.
	RawJSON func(text []byte) []byte

	Patch, FailFast, CopyStrings, SortKeys bool
	OnWarning                              func(*errors.DecodingError)

	// Word is the function of codable.Messages, or nil. See [Call.Worded].
	Word func(*errors.DecodingError) string
	// CallerHidesSecrets leaves the faults of the call as they are, for a tool that needs their
	// whole paths and then passes them through a secret.Filter itself.
	CallerHidesSecrets bool
	// CallerCapsWarnings gives OnWarning every warning, for a tool that acts on them.
	CallerCapsWarnings bool

	// funcs has what the call's options have given to types. See [FuncRef].
	funcs []*Func
}

var callWithoutOptions = Call{Settings: storage.DefaultSettings()}

// ForTags returns the Call in which a value that a tag spells is read. See [Set.ForTags].
func (c *Call) ForTags() *Call {
	if c.funcs == nil && c.Context == callWithoutOptions.Context {
		return &callWithoutOptions
	}
	forTags := callWithoutOptions
	forTags.funcs, forTags.Context = c.funcs, c.Context
	return &forTags
}

// Worded returns a fault with the message that the call's Word gives it. Its secrets must have
// been taken out before.
func (c *Call) Worded(e *errors.DecodingError) *errors.DecodingError {
	if c.Word == nil || e.Wording != "" {
		return e
	}
	worded := *e
	worded.Wording = c.Word(&worded)
	return &worded
}

// AllWorded is [Call.Worded] for the error of a call.
func (c *Call) AllWorded(err error) error {
	faults, isList := err.(errors.List) //nolint:errorlint // one that is wrapped is not this call's
	if !isList || c.Word == nil {
		return err
	}
	worded := make(errors.List, len(faults))
	for i, e := range faults {
		worded[i] = c.Worded(e)
	}
	return worded
}

// A Backend is a codable.Backend.
type Backend interface {
	Name() string
	Parse(data []byte, b *storage.Builder) error
}

// An Encoder is what a codable.EncodingBackend adds to a [Backend].
type Encoder interface {
	Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error)
}

// Options are the options that concern types, and that a type's CodingOptions may change for
// all that lies inside it. They must stay comparable, as each choice of them has its own [Set].
type Options struct {
	Rules Rules
	Policies

	// IsJSON means that the format is JSON, so a type's JSON methods come before its text methods.
	IsJSON bool

	AllowMissing, LastKeyWins, Coerce, IgnoreTags bool
	UnknownKeys                                   UnknownKeys

	// Tolerance is the most that a key may differ from a field's name.
	Tolerance keys.Tolerance
	// Naming is the key strategy, or nil.
	Naming *Naming

	// The formats of values that have none in their tags.
	TimeFormat     formats.Time
	DurationFormat formats.Duration
	BytesFormat    formats.Bytes
	FloatFormat    formats.Float

	// These are set for what lies in a struct with validate tags. See validator.go.
	InValidatedStruct, SkipsValidatorRules bool

	// TakesGoValues means that the data may hold a [GoValue]. GivesGoValues writes such data from a value
	// that is only a start: an enum is not checked yet, and a zero yields to a tag's default or "required".
	TakesGoValues, GivesGoValues bool

	// OmitsUnset leaves out the zero of a field that the data has not set, if it could not be written.
	// An edit encodes values that were read from a part of the data, such as one layer of a configuration.
	// Enums are not checked, since the edit reads its result back.
	OmitsUnset bool

	// NoFastPaths lets tests check that the fast paths agree with the general ones.
	NoFastPaths bool

	Caller Caller
}

// A Caller calls those methods of users' types whose signatures have types of package codable.
// That package stands above the model and the engine, and so gives each Config its Caller.
// The packages that call DecodeFrom, EncodeTo and ValidateDecoded ask it for one more method each.
type Caller interface {
	// CodingOptions returns what the method of that name gives for v.
	CodingOptions(v any) []Option
}

// UnknownKeys is what becomes of a key that nothing reads.
type UnknownKeys uint8

// The choices.
const (
	IgnoreUnknown UnknownKeys = iota
	WarnUnknown
	RejectUnknown
)

// A Scope is the options that are in force at one value.
type Scope struct {
	*Call
	*Set
}

// Config returns a Config to which further options can be applied.
func (s Scope) Config() Config {
	return Config{Call: *s.Call, Options: s.Options, overrides: s.overrides, set: s.Set}
}

// NewConfig returns the Config without options, for a backend whose struct tag has the given name.
func NewConfig(tag string, caller Caller) Config {
	options := defaultOptions(Rules{Tag: tag, OwnOptions: ownOptionsReader{caller}}, caller)
	return Config{Call: Call{Settings: storage.DefaultSettings()}, Options: options, set: findSet(&options, nil)}
}

func defaultOptions(rules Rules, caller Caller) Options {
	return Options{Rules: rules, Tolerance: keys.AnySpelling, Caller: caller}
}

// Scope returns the options in force at the top value. The Config's Err must be nil.
func (c *Config) Scope() Scope { return Scope{&c.Call, c.set} }

// Adopt replaces the options of c with those of another Config, as a part of an option.
func (c *Config) Adopt(other *Config) {
	c.Call, c.Options, c.overrides, c.err = other.Call, other.Options, other.overrides, other.err
}

// Refuse records the error of a bad option, if there is one.
func (c *Config) Refuse(err error) {
	if err != nil {
		c.err = cmp.Or(c.err, err)
	}
}

// ErrExpired is the error of a Decoder, Encoder, Validator or container that was kept too long.
var ErrExpired = stderrors.New("codable: a Decoder, Encoder or container was used after the call that got it had returned")

// ErrAbandoned ends a call whose backend has only tried a guess, and will start another. It is
// no fault of the input, so the function of codable.Messages does not see it.
var ErrAbandoned = stderrors.New("codable: the backend has abandoned the input")

var errZeroCodec = stderrors.New("codable: a Codec must be made by New")

// Err returns the error that every call with this Config gives.
func (c *Config) Err() error {
	if c.set == nil {
		return errZeroCodec
	}
	if c.err != nil {
		return ProgramError{fmt.Errorf("codable: %w", c.err)}
	}
	return nil
}
