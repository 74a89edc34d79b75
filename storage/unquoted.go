package storage

import (
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// An Unquoted is a key or scalar that was typed without quotes, so that what it
// means depends on the target. A target that wants a string gets it as typed.
//
// It is a [Box] that costs no allocation. A Document holds it in an ordinary
// node, on which shortcuts such as [Document.Int] and [Document.Text] work.
type Unquoted struct {
	// Text is what was typed.
	Text string
	// Default is what the scalar is to a target that takes anything: a string, a
	// number or a bool. A number in JSON's syntax, true and false mean what they
	// do in JSON. For a key, KindNumber says what [Writer.IntKey] does.
	Default Kind
	// Resolver finds the other readings of Text. It must be comparable.
	Resolver Resolver
}

// A Resolver knows what the unquoted text of one format can mean.
type Resolver interface {
	// Resolve returns text as the wanted kind, or the zero Scalar if it cannot be
	// read so. An error makes the value corrupt; it should not quote the input.
	// The text is valid only during the call.
	Resolve(text string, want Kind) (Scalar, error)
}

// A Splitter is a [Resolver] whose text can hold a list, as 80,443 does.
type Splitter interface {
	Resolver
	// Split writes the array that text is to a target that wants one. It refuses the
	// text with [Builder.Fault].
	Split(text string, b *Builder) error
}

// Kind implements [Box].
func (u Unquoted) Kind() Kind { return u.Default }

// Unbox implements [Box].
func (u Unquoted) Unbox(want Kind) (Scalar, error) {
	if want == KindString {
		return StringScalar(u.Text), nil
	}
	v, err := u.Resolver.Resolve(u.Text, want)
	if err != nil || v.Kind() != KindInvalid || want == u.Default {
		return v, err
	}
	return u.Unbox(u.Default)
}

// An UnquotedWriter is a [Writer] that can write an [Unquoted] as it was typed.
// Any other Writer is sent its default reading. A Writer that has only
// UnquotedKey is sent the keys.
type UnquotedWriter interface {
	Unquoted(value Unquoted) error
	UnquotedKey(key Unquoted) error
}

type unquotedKeyWriter interface{ UnquotedKey(key Unquoted) error }

// Unquoted implements [UnquotedWriter].
func (b *Builder) Unquoted(value Unquoted) error {
	var err error
	switch text := value.Text; {
	case value.Default == KindString:
		err = b.String(text)
	case value.Default == KindNumber:
		err = b.unquotedNumber(text)
	case value.Default != KindBool:
		err = b.fail(misuse("an Unquoted cannot be of kind " + value.Default.String()))
	case text == "true" || text == "false":
		err = b.Bool(text == "true")
	default:
		err = b.scalar(formUnresolved, uint8(KindBool), b.storeString(text))
	}
	if err != nil {
		return err
	}
	return b.markUnquoted(value.Resolver)
}

// UnquotedKey implements [UnquotedWriter].
func (b *Builder) UnquotedKey(key Unquoted) error {
	var aux uint8
	if key.Default == KindNumber {
		aux = auxIntKey
	}
	if err := b.key(key.Text, aux); err != nil {
		return err
	}
	return b.markUnquoted(key.Resolver)
}

// unquotedNumber converts a number at once if its text can be had back from the result.
func (b *Builder) unquotedNumber(text string) error {
	if len(text) > b.settings.MaxDigits {
		return b.fail(b.TooLong(b.offset))
	}
	if v, ok := parseShortInt(text); ok {
		return b.Int(v)
	}
	if d, ok := decimal.ParseShort(text); ok {
		node := DecimalNode(0, d.Negative, d.Digits, int(d.Scale))
		return b.scalar(formDecimal, node.aux(), node.bits)
	}
	span, ok := b.sharedSpan(text)
	if !ok {
		span = b.storeString(text)
	}
	if decimal.Valid(b.doc.textOf(Node{bits: span})) {
		return b.scalar(formLiteral, 0, span)
	}
	return b.scalar(formUnresolved, uint8(KindNumber), span)
}

// parseShortInt reads an integer of up to 18 digits, written as Go prints it.
func parseShortInt(text string) (v int64, ok bool) {
	const maxDigits = 18
	digits := text
	if len(text) > 1 && text[0] == '-' {
		digits = text[1:]
	}
	if digits == "" || len(digits) > maxDigits || digits[0] == '0' {
		return 0, text == "0"
	}
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		v = v*10 + int64(digit)
	}
	if len(digits) < len(text) {
		v = -v
	}
	return v, true
}

// markUnquoted makes the newest node an Unquoted.
func (b *Builder) markUnquoted(r Resolver) error {
	if r == nil {
		return b.fail(misuse("an Unquoted has no Resolver"))
	}
	if w := &b.notes; r != w.resolver {
		w.resolver, w.resolverNumber = r, b.numberOf(note{resolver: r})
	}
	newest := &b.doc.nodes[len(b.doc.nodes)-1]
	*newest = newest.withNote(b.notes.resolverNumber)
	return b.err
}

func (d *Document) isUnquoted(n int) bool { return d.note(n).resolver != nil }

// unquoted returns n, which is an Unquoted.
func (d *Document) unquoted(n int) Unquoted {
	node := d.nodes[n]
	u := Unquoted{Default: node.kind(), Resolver: d.note(n).resolver}
	switch {
	case node.hasText():
		u.Text = string(d.textOf(node))
	case node.form() == formBool:
		u.Text = strconv.FormatBool(node.bits != 0)
	default:
		u.Text = Scalar{node: node}.Literal()
	}
	return u
}

// resolve returns Unquoted n as the wanted kind. It lends the Resolver the Document's own
// text, so that reading a number costs no allocation.
func (d *Document) resolve(n int, want Kind) (Scalar, error) {
	node := d.nodes[n]
	if !node.hasText() {
		return d.unquoted(n).Unbox(want)
	}
	return Unquoted{mem.View(d.textOf(node)), node.kind(), d.note(n).resolver}.Unbox(want)
}

// needsResolving reports whether n is an Unquoted whose node does not hold the
// wanted reading.
func (d *Document) needsResolving(n int, want Kind) bool {
	node := d.nodes[n]
	return d.isUnquoted(n) && (node.form() == formUnresolved || want != KindInvalid && want != node.kind())
}

// IntKeyText returns the text of key n for a target that wants an integer. That
// is the key in decimal if it is an [Unquoted] that reads as an integer, such as
// YAML's 0x0A, and otherwise its text. An error is one of the [Resolver].
// Only the engine uses it.
func (d *Document) IntKeyText(n int) (text string, err error) {
	text = string(d.Text(n))
	if _, isDecimal := parseShortInt(text); d.isUnquoted(n) && !isDecimal {
		v, err := d.Scalar(n, KindNumber)
		if err != nil || v.Kind() != KindNumber {
			return text, err
		}
		if v.IsInteger() {
			return v.Literal(), nil
		}
		if i, ok := v.Int(); ok { // such as 1e3
			return strconv.FormatInt(i, 10), nil
		}
	}
	if digits := strings.TrimLeft(text, "+-"); d.IsIntKey(n) && len(digits) > 1 && digits[0] == '0' {
		return "", &errors.DecodingError{
			Kind: errors.ErrDataCorrupted, Err: errors.ErrInvalidValue,
			Detail: "an integer key with a leading zero may be octal or decimal",
		}
	}
	return text, nil
}

// ItemsKey is the [Resolver] of an object's only key, if the object may also be a list with an
// element of its own, as <row><item>1</item><item>2</item></row> may in XML. A target that
// wants a list gets what lies under the key. It needs codable.UntypedRules.SingleIsList.
type ItemsKey struct{ PlainTextResolver }

// An IntegerResolver is a [Resolver] that refuses some numbers only as integers. In a spreadsheet,
// the integer 1.000 is more likely a thousand than one.
type IntegerResolver interface {
	Resolver
	// CheckInteger returns why text, which is a number, cannot be read as an integer, or nil.
	CheckInteger(text string) error
}

// CheckInteger returns the error of the [IntegerResolver] of number n, if it has one.
func (d *Document) CheckInteger(n int) error {
	if !d.Is(n, KindString) {
		return nil
	}
	if _, err := strconv.ParseInt(string(d.Text(n)), 10, 64); err == nil { // the usual case needs no Box
		return nil
	}
	unquoted, _ := d.Box(n).(Unquoted)
	if resolver, ok := unquoted.Resolver.(IntegerResolver); ok {
		return resolver.CheckInteger(unquoted.Text)
	}
	return nil
}
