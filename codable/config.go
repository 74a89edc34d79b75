package codable

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/storage"
)

// A config is a backend and the sum of the options. It does not change once a
// call has begun.
type config struct {
	storage.Settings
	backend Backend
	json    JSONBackend     // the backend, if it is one
	encoder EncodingBackend // likewise
	plans   *planSet
	err     error // of the first bad option

	allowMissing, lastKeyWins, coerce, failFast bool
	likeEncodingJSON, sortKeys                  bool

	unknownKeys unknownKeys
	tolerance   keys.Tolerance
	naming      *naming
	onWarning   func(*DecodingError)

	timeFormat     formats.Time
	durationFormat formats.Duration
	bytesFormat    formats.Bytes
	floatFormat    formats.Float

	overrides
}

// unknownKeys is what becomes of a key that nothing reads.
type unknownKeys uint8

const (
	ignoreUnknown unknownKeys = iota
	warnUnknown
	rejectUnknown
)

// newConfig returns the defaults for b, which is nil for a Value.
func newConfig(b Backend) config {
	tag := "json"
	if tagged, ok := b.(TagBackend); ok {
		tag = tagged.Tag()
	} else if b != nil {
		tag = b.Name()
	}
	c := *plansFor(tag).neutral
	c.backend = b
	c.json, _ = b.(JSONBackend)
	c.encoder, _ = b.(EncodingBackend)
	return c
}

func (c *config) apply(opts []Option) {
	for _, o := range opts {
		if o.apply != nil {
			o.apply(c)
		}
	}
}

var errZeroCodec = errors.New("codable: a Codec must be made by New")

// flaw returns the error that every call with this config gives.
func (c *config) flaw() error {
	if c.plans == nil {
		return errZeroCodec
	}
	return c.err
}

// refuse records the error of a bad option, if there is one.
func (c *config) refuse(err error) {
	if err != nil {
		c.err = cmp.Or(c.err, fmt.Errorf("codable: %w", err))
	}
}
