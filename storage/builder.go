package storage

import (
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// A Builder makes a [Document] from the calls of a [Writer]. A backend calls
// [Builder.At] before each key and value to say where it stood.
//
// The Builder enforces the limits on depth and digits, and refuses invalid
// UTF-8. It also stops a document that grows out of all proportion to its
// input, as aliases can make one. Its first error sticks and is returned by
// every later call, so a backend need only check where it might otherwise go
// on for long. Duplicate keys are left for the engine to judge.
type Builder struct {
	doc      Document
	settings *Settings
	budget   int64 // the most bytes of nodes and text
	open     []container
	offset   int // where the next node stands
	err      error
	idle     int // how many documents in a row have used little of the buffers
}

// A container is an array or object that has not ended yet.
type container struct {
	node   int
	length int // of the finished children
	key    int // the key that awaits its value, or 0
}

// Build returns the Document that fill writes.
func Build(settings *Settings, fill func(Writer) error) (*Document, error) {
	b := new(Builder)
	b.Reset(settings, -1)
	if err := fill(b); err != nil {
		return nil, err
	}
	return b.Finish()
}

// Reset readies b for an input of the given size in bytes, or -1 if the source
// is not bytes. It ends the life of b's last Document.
func (b *Builder) Reset(settings *Settings, size int) {
	b.settings, b.budget = settings, math.MaxInt32
	if size >= 0 {
		const floor, growth = 32 << 20, 64
		b.budget = floor + growth*int64(size)
	}
	d := &b.doc
	b.trim()
	clear(d.refs)
	d.nodes, d.text, d.refs, d.places = d.nodes[:0], d.text[:0], d.refs[:0], nil
	d.origin, d.source = Origin{}, nil
	d.tables.reset()
	b.open, b.offset, b.err = b.open[:0], 0, nil
}

const nodeSize = 16

// trim drops buffers that one large document left behind.
func (b *Builder) trim() {
	const small, huge, patience = 1 << 20, 32 << 20, 32
	d := &b.doc
	held := int64(cap(d.nodes)+cap(d.refs))*nodeSize + int64(cap(d.text))
	if held <= small || len(d.nodes) == 0 && held <= huge {
		return
	}
	if b.idle++; b.weight() > held/4 {
		b.idle = 0
	}
	if held > huge || b.idle > patience {
		d.nodes, d.text, d.refs, d.tables.lineage, b.idle = nil, nil, nil, nil, 0
	}
}

func (b *Builder) weight() int64 { return int64(len(b.doc.nodes))*nodeSize + int64(len(b.doc.text)) }

// Settings returns the settings of the call.
func (b *Builder) Settings() *Settings { return b.settings }

// SetOrigin places the Document inside a stream. Call it first.
func (b *Builder) SetOrigin(o Origin) { b.doc.origin = o }

// At says at which byte of the input the next key or value stands, and returns b.
func (b *Builder) At(offset int) *Builder {
	b.offset = offset
	return b
}

// Finish returns the Document, once exactly one value has been written.
func (b *Builder) Finish() (*Document, error) {
	if b.err == nil && (len(b.open) > 0 || len(b.doc.nodes) == 0) {
		b.err = misuse("the value is missing or unfinished")
	}
	if b.err != nil {
		return nil, b.err
	}
	b.doc.text = slices.Grow(b.doc.text, Padding)
	return &b.doc, nil
}

func misuse(what string) error { return fmt.Errorf("storage: Builder misused: %s", what) }

// Fault returns the error for input that is corrupt at offset, with the path
// of the value being built. The cause is usually ErrSyntax or ErrLimit. The
// detail names the slip, and must not quote a value.
func (b *Builder) Fault(offset int, cause error, detail string) *errors.DecodingError {
	path := slices.Clone(b.doc.origin.Path)
	for _, c := range b.open {
		if b.doc.nodes[c.node].form() == formArray {
			path = append(path, errors.CodingKey{Index: c.length, IsIndex: true})
		} else if c.key != 0 {
			path = append(path, errors.CodingKey{Name: string(b.doc.Text(c.key))})
		}
	}
	return &errors.DecodingError{
		Kind:     errors.ErrDataCorrupted,
		Path:     path,
		Position: b.doc.positionAt(offset),
		Err:      cause,
		Detail:   detail,
		Record:   b.doc.origin.Record,
	}
}

// TooDeep returns the [Builder.Fault] for nesting beyond Settings.MaxDepth.
func (b *Builder) TooDeep(offset int) *errors.DecodingError {
	return b.Fault(offset, errors.ErrLimit, fmt.Sprintf("nested deeper than %d levels", b.settings.MaxDepth))
}

// TooLong returns the [Builder.Fault] for a number beyond Settings.MaxDigits.
func (b *Builder) TooLong(offset int) *errors.DecodingError {
	return b.Fault(offset, errors.ErrLimit, fmt.Sprintf("a number is longer than %d characters", b.settings.MaxDigits))
}

func (b *Builder) fail(err error) error {
	if b.err == nil {
		b.err = err
	}
	return b.err
}

// wantsKey reports whether the innermost container is an object between members.
func (b *Builder) wantsKey() bool {
	if len(b.open) == 0 {
		return false
	}
	c := b.open[len(b.open)-1]
	return c.key == 0 && b.doc.nodes[c.node].form() == formObject
}

func (b *Builder) add(f form, aux uint8, bits uint64) error {
	if b.weight() > b.budget || len(b.doc.text) > math.MaxInt32-Padding {
		return b.fail(b.Fault(b.offset, errors.ErrLimit, "the document expands too far, as by aliases or references"))
	}
	if b.err == nil {
		b.doc.nodes = append(b.doc.nodes, newNode(f, aux, b.offset, bits))
	}
	return b.err
}

// begin adds the first node of a value.
func (b *Builder) begin(f form, aux uint8, bits uint64) error {
	switch {
	case b.wantsKey():
		return b.fail(misuse("a member has no key"))
	case len(b.open) == 0 && len(b.doc.nodes) > 0:
		return b.fail(misuse("a document has one top value"))
	}
	return b.add(f, aux, bits)
}

// done counts a finished value in its container.
func (b *Builder) done() {
	if len(b.open) > 0 {
		c := &b.open[len(b.open)-1]
		c.length, c.key = c.length+1, 0
	}
}

func (b *Builder) scalar(f form, aux uint8, bits uint64) error {
	if b.begin(f, aux, bits) == nil {
		b.done()
	}
	return b.err
}

func store[T string | []byte](b *Builder, text T) (span uint64) {
	if b.err != nil {
		return 0
	}
	span = pair(len(b.doc.text), len(text))
	b.doc.text = append(b.doc.text, text...)
	return span
}

func (b *Builder) storeString(s string) (span uint64) {
	if b.err == nil && !utf8.ValidString(s) {
		b.err = b.Fault(b.offset, errors.ErrSyntax, invalidUTF8)
	}
	return store(b, s)
}

func (b *Builder) storeRef(v any) (index uint64) {
	b.doc.refs = append(b.doc.refs, v)
	return uint64(len(b.doc.refs) - 1)
}

// Null implements [Writer].
func (b *Builder) Null() error { return b.scalar(formNull, 0, 0) }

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

// String implements [Writer].
func (b *Builder) String(v string) error { return b.scalar(formString, 0, b.storeString(v)) }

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
	if !b.wantsKey() {
		return b.fail(misuse("a key stands where a value belongs"))
	}
	if b.add(formString, aux, b.storeString(name)) == nil {
		b.open[len(b.open)-1].key = len(b.doc.nodes) - 1
	}
	return b.err
}

// BeginArray implements [Writer].
func (b *Builder) BeginArray() error { return b.beginContainer(formArray) }

// BeginObject implements [Writer].
func (b *Builder) BeginObject() error { return b.beginContainer(formObject) }

// EndArray implements [Writer].
func (b *Builder) EndArray() error { return b.endContainer(formArray) }

// EndObject implements [Writer].
func (b *Builder) EndObject() error { return b.endContainer(formObject) }

func (b *Builder) beginContainer(f form) error {
	if b.err == nil && len(b.open) >= b.settings.MaxDepth {
		b.err = b.TooDeep(b.offset)
	}
	if b.begin(f, 0, 0) == nil {
		b.open = append(b.open, container{node: len(b.doc.nodes) - 1})
	}
	return b.err
}

func (b *Builder) endContainer(f form) error {
	last := len(b.open) - 1
	if b.err != nil || last < 0 || b.doc.nodes[b.open[last].node].form() != f || b.open[last].key != 0 {
		return b.fail(misuse("an end matches no beginning, or a key has no value"))
	}
	c := b.open[last]
	b.doc.nodes[c.node].bits = pair(len(b.doc.nodes)-c.node, c.length)
	b.open = b.open[:last]
	b.done()
	return nil
}
