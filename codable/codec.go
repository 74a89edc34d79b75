package codable

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Codec decodes and encodes one format with fixed options. It is safe for
// concurrent use. Making one once saves applying the options at every call.
type Codec model.Codec

func (c *Codec) config() *model.Config { return (*model.Codec)(c).Config() }

// New returns a Codec for the backend. A bad option is reported by every call.
func New(b Backend, opts ...Option) *Codec {
	if b == nil {
		return withoutBackend("json", []Option{badOption(errors.New("New needs a Backend, not nil"))})
	}
	tag := b.Name()
	if b, ok := b.(TagBackend); ok {
		tag = b.Tag()
	}
	if b, ok := b.(DefaultsBackend); ok {
		opts = slices.Concat(b.Defaults(), opts)
	}
	return withoutBackend(tag, slices.Concat([]Option{backendOption(b)}, opts))
}

// withoutBackend serves calls that have no format, but read the struct tag of the given name.
func withoutBackend(tag string, opts []Option) *Codec {
	c := new(Codec)
	*c.config() = model.NewConfig(tag, caller{})
	model.Apply(c.config(), opts...)
	return c
}

// backendOption records what the backend's optional interfaces say.
func backendOption(b Backend) Option {
	return option(func(c *model.Config) {
		c.Backend = b
		c.Encoder, _ = b.(EncodingBackend)
		if b, ok := b.(JSONBackend); ok {
			c.RawJSON, c.IsJSON = b.RawJSON, true
		}
		if b, ok := b.(UntypedBackend); ok {
			untyped := b.UntypedRules()
			c.IgnoresEmptyUnknown = untyped.IgnoresEmptyUnknown
			c.SingleIsList, c.EmptyIsAbsent, c.LooseKeys = untyped.SingleIsList, untyped.EmptyIsAbsent, untyped.LooseKeys
			c.AbsentIsFalse, c.AbsentIsEmptyList, c.HasOnlyText = untyped.AbsentIsFalse, untyped.AbsentIsEmptyList, true
		}
	})
}

// With returns a Codec with further options.
func (c *Codec) With(opts ...Option) *Codec {
	if len(opts) == 0 {
		return c
	}
	return c.with(opts)
}

// with keeps the generic call out of other packages, where it would move the options to the heap.
//
//go:noinline
func (c *Codec) with(opts []Option) *Codec { return (*Codec)(model.With((*model.Codec)(c), opts)) }

// Unmarshal decodes data into what dst points to. Structs, pointers and maps
// are updated in place. Bad data gives an [ErrorList]; after a syntax error dst
// is untouched, and after any other it may be partly written, except under [Patch].
// A value that an enum, a constraint or a hook refuses is never stored.
func (c *Codec) Unmarshal(data []byte, dst any) error {
	return decode.Unmarshal(c.config(), data, dst)
}

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](c *Codec, data []byte) (T, error) {
	var v, zero T
	if err := c.Unmarshal(data, &v); err != nil {
		return zero, err
	}
	return v, nil
}

// Read is [Codec.Unmarshal] for the one document in r. It reads at most one
// byte beyond the size limit. A read error is returned as it is.
func (c *Codec) Read(r io.Reader, dst any) error {
	if r == nil {
		return errors.New("codable: the reader is nil")
	}
	in := readBuffers.Get().(*readBuffer)
	in.limited = io.LimitedReader{R: r, N: int64(c.config().MaxSize) + 1}
	_, err := in.data.ReadFrom(&in.limited)
	if err == nil {
		err = c.Unmarshal(in.data.Bytes(), dst) // whose result shares no memory with its input
	}
	const maxPooled = 8 << 20
	if in.limited.R = nil; in.data.Cap() <= maxPooled {
		in.data.Reset()
		readBuffers.Put(in)
	}
	return err
}

// A readBuffer is what [Codec.Read] would otherwise allocate, which takes a third of the time for a small message.
type readBuffer struct {
	data    bytes.Buffer
	limited io.LimitedReader
}

var readBuffers = sync.Pool{New: func() any { return new(readBuffer) }}

// Marshal returns the encoding of v. A value that cannot be written gives an
// [*EncodingError].
func (c *Codec) Marshal(v any) ([]byte, error) {
	if err := c.checkEncoder(); err != nil {
		return nil, err
	}
	return encode.Marshal(c.config(), v)
}

// Append appends the encoding of v to dst. On failure it returns dst.
func (c *Codec) Append(dst []byte, v any) ([]byte, error) {
	if err := c.checkEncoder(); err != nil {
		return dst, err
	}
	out, err := encode.Append(c.config(), dst, v)
	if err != nil {
		return dst, err
	}
	return out, nil
}

func (c *Codec) checkEncoder() error {
	if err := c.config().Err(); err != nil || c.config().Encoder != nil {
		return err
	}
	return fmt.Errorf("codable: the %s backend cannot encode", c.config().Backend.Name())
}

// Write writes the encoding of v to w, in one call and only if all of v can be
// encoded. The writer's error is returned as it is.
func (c *Codec) Write(w io.Writer, v any) error {
	if w == nil {
		return errors.New("codable: the writer is nil")
	}
	if err := c.checkEncoder(); err != nil {
		return err
	}
	return encode.Buffered(c.config(), v, func(data []byte) error {
		_, err := bytes.NewReader(data).WriteTo(w) // which reports a short write
		return err
	})
}

// Load is for backends whose source is a stream or not bytes at all. It decodes
// into dst the document that fill writes, as [Backend.Parse] would. The size
// is the source's in bytes, or -1 if it has none.
func (c *Codec) Load(size int, fill func(*storage.Builder) error, dst any) error {
	return decode.Load(c.config(), size, fill, dst)
}

// Emit is for backends whose output is not bytes. It sends v to w.
func (c *Codec) Emit(w storage.Writer, v any) error { return encode.Emit(c.config(), w, v) }

// HideSecrets is for backends that find fault with v after [Codec.Emit] has returned. It returns
// their error without the secrets of v, such as the keys of a secret map in a path.
func (c *Codec) HideSecrets(v any, err error) error { return encode.WithoutSecrets(c.config(), v, err) }

// Target is for backends and tools. It returns what a call that decodes a value of type t would
// give its backend, which package storage/target opens. It is zero if an option is bad.
func (c *Codec) Target(t reflect.Type) storage.Target {
	if c.config().Err() != nil || t == nil {
		return storage.Target{}
	}
	options := c.config().Scope()
	return options.Target(options.Of(t, model.Decoding))
}

// Settings is for backends that read streams. It returns what the options say
// of limits and the like, or the error of a bad option.
func (c *Codec) Settings() (storage.Settings, error) {
	settings := c.config().Settings
	settings.Start, settings.Own = slices.Clone(settings.Start), slices.Clone(settings.Own)
	return settings, c.config().Err()
}
