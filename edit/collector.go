package edit

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
	"github.com/gocodable/gocodable/storage"
)

// A collector has the limits of the format's own Writer, so that it is sent the same data.
type collector struct {
	*storage.Builder
	lacks storage.Lacks
}

func (c collector) Lacks() storage.Lacks { return c.lacks }

type nullFreeCollector struct{ collector }

func (nullFreeCollector) NullFree() {}

// A memberCollector is a [storage.MemberWriter], to which the engine sends a struct in less time.
// A Builder's first error sticks, so its methods need not return one.
type memberCollector struct{ collector }

var _ storage.MemberWriter = (*memberCollector)(nil)

func (c *memberCollector) PrepareKey(name string, isInt bool) []byte {
	if isInt || name == "" {
		return nil // which leaves the struct to the usual calls
	}
	return []byte(name)
}

func (c *memberCollector) PreparedKey(key *storage.PreparedKey) { c.under(key) }

// under writes a key, unless that is empty, and returns the Builder for its value.
func (c *memberCollector) under(key *storage.PreparedKey) *storage.Builder {
	if key.Size > 0 {
		_ = c.Builder.Key(mem.View(key.Text[:key.Size]))
	}
	return c.Builder
}

func (c *memberCollector) NullMember(key *storage.PreparedKey)         { _ = c.under(key).Null() }
func (c *memberCollector) BoolMember(key *storage.PreparedKey, v bool) { _ = c.under(key).Bool(v) }
func (c *memberCollector) IntMember(key *storage.PreparedKey, v int64) { _ = c.under(key).Int(v) }
func (c *memberCollector) ArrayMember(key *storage.PreparedKey)        { _ = c.under(key).BeginArray() }
func (c *memberCollector) ObjectMember(key *storage.PreparedKey)       { _ = c.under(key).BeginObject() }

func (c *memberCollector) FloatMember(key *storage.PreparedKey, v float64) error {
	return c.under(key).Float(v, 64)
}

func (c *memberCollector) StringMember(key *storage.PreparedKey, v string) error {
	return asEncodingError(v, c.under(key).String(v))
}

func (c *memberCollector) String(v string) error { return asEncodingError(v, c.Builder.String(v)) }
func (c *memberCollector) Key(name string) error { return asEncodingError(name, c.Builder.Key(name)) }

// asEncodingError returns the Builder's error for a text as a MemberWriter must.
func asEncodingError(text string, err error) error {
	if err != nil && !utf8check.ValidString(text) {
		return storage.ErrInvalidUTF8
	}
	return err
}
