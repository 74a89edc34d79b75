package storage

import (
	"math"
	"time"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// Null implements [Writer].
func (b *Builder) Null() error { return b.scalar(formNull, 0, 0) }

// Omitted writes the null of a key that has nothing after it, as YAML allows. To a struct that
// cannot be null, it is an object without members.
func (b *Builder) Omitted() error { return b.scalar(formNull, auxOmitted, 0) }

// Blank writes the value of a document that is empty or holds only comments.
// It is an object without members to a struct or a map, and null to the rest.
//
// If the format's grammar has no empty document, Parse returns its fault after
// calling Blank. A struct or a map then still gets its defaults.
func (b *Builder) Blank() error { return b.scalar(formObject, auxBlank, pair(1, 0)) }

// Bool implements [Writer].
func (b *Builder) Bool(v bool) error { return b.scalar(formBool, 0, BoolNode(0, v).bits) }

// Int implements [Writer].
func (b *Builder) Int(v int64) error { return b.scalar(formInt, 0, uint64(v)) }

// Uint implements [Writer].
func (b *Builder) Uint(v uint64) error {
	if v > math.MaxInt64 {
		return b.scalar(formUint, 0, v)
	}
	return b.Int(int64(v))
}

// Float implements [Writer].
func (b *Builder) Float(v float64, bits int) error {
	if bits != 32 {
		bits = 64
	}
	return b.scalar(formFloat, uint8(bits), math.Float64bits(v))
}

// Number implements [Writer].
func (b *Builder) Number(literal string) error {
	if len(literal) > b.settings.MaxDigits {
		return b.fail(b.TooLong(b.offset))
	}
	if d, ok := decimal.ParseShort(literal); ok {
		node := DecimalNode(0, d.Negative, d.Digits, int(d.Scale))
		return b.scalar(formDecimal, node.aux(), node.bits)
	}
	if !decimal.Valid([]byte(literal)) {
		return b.fail(b.Fault(b.offset, errors.ErrSyntax, "malformed number"))
	}
	return b.scalar(formLiteral, 0, store(b, literal))
}

// Decimal is [Builder.Number] for a parser that has read the digits already. Its
// arguments are those of [DecimalNode].
func (b *Builder) Decimal(negative bool, digits uint64, scale int) error {
	if scale < 1 || scale > MaxScale {
		return b.fail(misuse("a Decimal's scale is out of range"))
	}
	return b.scalar(formDecimal, DecimalNode(0, negative, digits, scale).aux(), digits)
}

// String implements [Writer].
func (b *Builder) String(v string) error {
	span, ok := b.sharedSpan(v)
	if !ok {
		span = b.storeString(v)
	}
	return b.scalar(formString, 0, span)
}

// Bytes implements [Writer].
func (b *Builder) Bytes(v []byte) error { return b.scalar(formBytes, 0, store(b, v)) }

// Time implements [Writer].
func (b *Builder) Time(v time.Time) error { return b.scalar(formTime, 0, b.storeRef(v)) }

// Box implements [BoxWriter]. It takes every Box.
func (b *Builder) Box(v Box) (written bool, err error) {
	if k := v.Kind(); k <= KindNull || k >= KindArray {
		return true, b.fail(misuse("a Box cannot be of kind " + k.String()))
	}
	return true, b.scalar(formBox, uint8(v.Kind()), b.storeRef(v))
}

// Key implements [Writer].
func (b *Builder) Key(name string) error { return b.key(name, 0) }

// IntKey implements [Writer].
func (b *Builder) IntKey(decimal string) error { return b.key(decimal, auxIntKey) }

func (b *Builder) key(name string, aux uint8) error {
	span, ok := b.sharedSpan(name)
	if !ok {
		span = b.storeString(name)
	}
	if !b.isReady(expectKey) && b.admit(expectKey) != nil {
		return b.err
	}
	b.top.key, b.top.next = int32(len(b.doc.nodes)), expectValue
	b.doc.nodes = append(b.doc.nodes, newNode(formString, aux, b.offset, span))
	return nil
}

// BeginArray implements [Writer].
func (b *Builder) BeginArray() error { return b.beginContainer(formArray) }

// BeginObject implements [Writer].
func (b *Builder) BeginObject() error { return b.beginContainer(formObject) }

// EndArray implements [Writer].
func (b *Builder) EndArray() error { return b.endContainer(formArray) }

// EndObject implements [Writer].
func (b *Builder) EndObject() error { return b.endContainer(formObject) }

// firstExpectedIn returns what is written first in a container, and after each value.
func firstExpectedIn(f form) expectation {
	if f == formObject {
		return expectKey
	}
	return expectValue
}

func (b *Builder) beginContainer(f form) error {
	if !b.isReady(expectValue) && b.admit(expectValue) != nil {
		return b.err
	}
	if len(b.open) >= b.settings.MaxDepth {
		return b.fail(b.TooDeep(b.offset))
	}
	b.open = append(b.open, b.top)
	b.top = container{node: int32(len(b.doc.nodes)), next: firstExpectedIn(f), afterValue: firstExpectedIn(f)}
	b.doc.nodes = append(b.doc.nodes, newNode(f, 0, b.offset, 0))
	return nil
}

func (b *Builder) endContainer(f form) error {
	c := b.top
	if c.next != firstExpectedIn(f) || c.afterValue != firstExpectedIn(f) {
		return b.fail(misuse("an end matches no beginning, or a key has no value"))
	}
	b.doc.nodes[c.node].bits = pair(len(b.doc.nodes)-int(c.node), int(c.length))
	b.top, b.open = b.open[len(b.open)-1], b.open[:len(b.open)-1]
	b.done()
	return nil
}
