package codable

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gocodable/gocodable/storage"
)

// A Codec decodes and encodes one format with fixed options. It is safe for
// concurrent use. Making one once saves applying the options at every call.
type Codec struct {
	config config
}

// New returns a Codec for the backend. A bad option is reported by every call.
func New(b Backend, opts ...Option) *Codec {
	c := &Codec{config: newConfig(b)}
	if b == nil {
		c.config.refuse(fmt.Errorf("New needs a Backend, not nil"))
	}
	if b, ok := b.(DefaultsBackend); ok {
		c.config.apply(b.Defaults())
	}
	c.config.apply(opts)
	return c
}

// With returns a Codec with further options.
func (c *Codec) With(opts ...Option) *Codec {
	if len(opts) == 0 {
		return c
	}
	with := *c
	with.config.apply(opts)
	return &with
}

// Unmarshal decodes data into what dst points to. Structs, pointers and maps
// are updated in place. Bad data gives an [ErrorList]; after a syntax error dst
// is untouched, and after any other it may be partly written.
func (c *Codec) Unmarshal(data []byte, dst any) error {
	return c.Load(len(data), func(b *storage.Builder) error { return c.config.backend.Parse(data, b) }, dst)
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
		return mistake(fmt.Errorf("the reader is nil"))
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(c.config.MaxSize)+1))
	if err != nil {
		return err
	}
	return c.Unmarshal(data, dst)
}

// Marshal returns the encoding of v. A value that cannot be written gives an
// [*EncodingError].
func (c *Codec) Marshal(v any) ([]byte, error) {
	e := newEncoding(&c.config, v)
	data, err := e.buffered()
	data = bytes.Clone(data)
	e.finish()
	return data, err
}

// Append appends the encoding of v to dst. On failure it returns dst.
func (c *Codec) Append(dst []byte, v any) ([]byte, error) {
	e := newEncoding(&c.config, v)
	out, err := e.append(dst)
	if e.finish(); err != nil {
		return dst, err
	}
	return out, nil
}

// Write writes the encoding of v to w, in one call and only if all of v can be
// encoded. The writer's error is returned as it is.
func (c *Codec) Write(w io.Writer, v any) error {
	if w == nil {
		return mistake(fmt.Errorf("the writer is nil"))
	}
	e := newEncoding(&c.config, v)
	data, err := e.buffered()
	if err == nil {
		_, err = bytes.NewReader(data).WriteTo(w)
	}
	e.finish()
	return err
}

// Load is for backends whose source is a stream or not bytes at all. It decodes
// into dst the document that fill writes, as [Backend.Parse] would. The size
// is the source's in bytes, or -1 if it has none.
func (c *Codec) Load(size int, fill func(*storage.Builder) error, dst any) error {
	if err := c.config.flaw(); err != nil {
		return err
	}
	s := newDecoding(&c.config)
	if pl, p, ok := s.target(dst, false); ok && s.parse(size, fill, pl) {
		path := s.Start
		if path != nil { // a stream may have gone part of the way itself
			path = path[min(len(path), len(s.doc.Origin().Path)):]
		}
		s.run(pl, 0, path, p)
	}
	return s.finish()
}

// Emit is for backends whose output is not bytes. It sends v to w.
func (c *Codec) Emit(w storage.Writer, v any) error { return emit(&c.config, w, v) }

// Settings is for backends that read streams. It returns what the options say
// of limits and the like, or the error of a bad option.
func (c *Codec) Settings() (storage.Settings, error) {
	settings := c.config.Settings
	settings.Start, settings.Own = slices.Clone(settings.Start), slices.Clone(settings.Own)
	return settings, c.config.flaw()
}

// The most that the options can ask for: nodes hold 32-bit offsets, and the
// engine recurses.
const (
	largestSize  = math.MaxInt32 / 8 * 6
	deepestLevel = 100_000
)
