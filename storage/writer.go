package storage

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/errors"
)

// A Writer receives one value as a sequence of calls in document order. The
// engine sends only well-formed sequences: brackets match, every member has
// one key, no key repeats, and strings are valid UTF-8. It stops at the first
// error.
//
// A Writer refuses what its format cannot hold with [Unsupported].
type Writer interface {
	Null() error
	Bool(v bool) error
	Int(v int64) error
	Uint(v uint64) error
	// Float writes v, which came from a float of 32 or 64 bits.
	Float(v float64, bits int) error
	// Number writes a number of any size and precision, in JSON's syntax.
	Number(literal string) error
	String(v string) error
	// Bytes must not keep v.
	Bytes(v []byte) error
	Time(v time.Time) error

	BeginArray() error
	EndArray() error
	BeginObject() error
	EndObject() error
	Key(name string) error
	// IntKey writes a key that is an integer, given in decimal. A format
	// without such keys treats it as Key does.
	IntKey(decimal string) error
}

// A NullFreeWriter is a [Writer] whose format has no null. It is sent a nil slice
// or map as an empty one, so that what it writes can be read back.
type NullFreeWriter interface {
	Writer
	NullFree()
}

// A LimitedWriter is a [Writer] whose format has no form of its own for some values. The
// engine then writes those in another way, or refuses them, where they would be read back changed.
type LimitedWriter interface {
	Writer
	Lacks() Lacks
}

// Lacks is a set of things that a format does not have.
type Lacks uint8

// What a format may lack.
const (
	LacksNull     Lacks = 1 << iota // a member that is null is left out
	LacksDecimals                   // a number with a fraction is rounded to a float64
	LacksBytes                      // bytes are a base64 string
	LacksTimes                      // a time is text, which a string reads too
)

// Unsupported returns the error for a value that a format cannot hold. The
// engine fills in an empty path.
func Unsupported(format string, args ...any) *errors.EncodingError {
	return &errors.EncodingError{Err: errors.ErrUnsupported, Detail: fmt.Sprintf(format, args...)}
}

// Emit sends value n to w. On failure it also returns the value at fault.
func (d *Document) Emit(n int, w Writer) (at int, err error) {
	if len(d.notes) > 0 {
		if err := d.emitTag(n, w); err != nil {
			return n, err
		}
		if w, ok := w.(UnquotedWriter); ok && d.isUnquoted(n) {
			return n, w.Unquoted(d.unquoted(n))
		}
	}
	switch node := d.nodes[n]; {
	case d.IsBlank(n):
		return n, w.Null()
	case node.form() == formBox:
		return n, EmitBox(d.Box(n), w)
	case node.form() == formArray:
		return d.emitContainer(n, w, w.BeginArray, w.EndArray)
	case node.form() == formObject:
		return d.emitContainer(n, w, w.BeginObject, w.EndObject)
	}
	scalar, err := d.Scalar(n, KindInvalid)
	if err != nil {
		return n, err
	}
	return n, scalar.Emit(w)
}

func (d *Document) emitContainer(n int, w Writer, begin, end func() error) (at int, err error) {
	if err := begin(); err != nil {
		return n, err
	}
	for child := n + 1; child < d.Next(n); child = d.Next(child) {
		if d.Is(n, KindObject) {
			if err := d.EmitKey(child, w); err != nil {
				return child, err
			}
			child++
		}
		if at, err := d.Emit(child, w); err != nil {
			return at, err
		}
	}
	return n, end()
}

// EmitKey sends key n to w, with its tag, and as it was typed if w can write that.
// Only the engine uses it.
func (d *Document) EmitKey(n int, w Writer) error {
	if err := d.emitTag(n, w); err != nil {
		return err
	}
	if w, ok := w.(unquotedKeyWriter); ok && d.isUnquoted(n) {
		key := d.unquoted(n)
		if d.IsIntKey(n) {
			key.Default = KindNumber
		}
		return w.UnquotedKey(key)
	}
	if d.IsIntKey(n) {
		return w.IntKey(string(d.Text(n)))
	}
	return w.Key(string(d.Text(n)))
}
