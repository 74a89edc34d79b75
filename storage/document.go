package storage

import (
	"bytes"
	"iter"
	"math"
	"sync/atomic"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/internal/decimal"
)

// Padding is the spare capacity behind every text that a [Document] returns,
// so that short texts can be read a word at a time.
const Padding = 32

// A Document is a parsed input. Its values are numbered in document order:
// the top one is 0, a container's first child follows it, and a member's value
// follows its key.
//
// A Document is safe for concurrent use. It and the texts that it returns are
// read-only, and valid until its [Builder] is reset.
type Document struct {
	nodes []Node
	text  []byte
	refs  []any // times and Boxes, which a node cannot hold
	notes []note

	target Target
	origin Origin
	// prefix has the steps from origin.Path to the top value, in a copy of part of a Document.
	prefix *pathLink
	// isNested means that the Document was the content of one scalar, at origin.Position.
	isNested        bool
	hasInternedKeys bool
	// open lists the values that are still arriving, from the top one.
	open   []int
	source []byte            // the input, if it is text
	binary []byte            // the input, if it is not text and the backend has kept it
	places []errors.Position // by node, for those that were copied from elsewhere
	// takenEnd, unless 0, is the node after those that Builder.Take has written. Only they lie in the source.
	takenEnd int

	lazyTables atomic.Pointer[tables] // see Document.tables
}

// Kind returns the kind of value n.
func (d *Document) Kind(n int) Kind { return d.nodes[n].kind() }

// Is reports whether n is held as the given kind. No [Box] is, except an
// [Unquoted] whose text needed no resolving.
func (d *Document) Is(n int, kind Kind) bool { return Kind(d.nodes[n].form()>>4) == kind }

// IsOmitted reports whether n comes from [Builder.Omitted].
func (d *Document) IsOmitted(n int) bool {
	return d.nodes[n].form() == formNull && d.nodes[n].aux() == auxOmitted
}

// IsBlank reports whether n stands for an empty document. See [Builder.Blank].
func (d *Document) IsBlank(n int) bool {
	return d.nodes[n].form() == formObject && d.nodes[n].aux() == auxBlank
}

// Len returns the number of elements or members of container n.
func (d *Document) Len(n int) int { return d.nodes[n].high() }

// Next returns what follows value n and all its descendants.
func (d *Document) Next(n int) int {
	if node := d.nodes[n]; node.form() >= formArray {
		return n + node.low()
	}
	return n + 1
}

// Elements yields the index and the value of each element of array n.
func (d *Document) Elements(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, element := 0, n+1; i < d.Len(n) && yield(i, element); i++ {
			element = d.Next(element)
		}
	}
}

// Members yields the key and the value of each member of object n.
func (d *Document) Members(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for key, end := n+1, d.Next(n); key < end && yield(key, key+1); {
			key = d.Next(key + 1)
		}
	}
}

// Element returns element i of array n, if it has one.
func (d *Document) Element(n, i int) (element int, ok bool) {
	if i < 0 || i >= d.Len(n) {
		return 0, false
	}
	if d.Len(n) > wide {
		return int(d.elementTable(n)[i]), true
	}
	for element = n + 1; i > 0; i-- {
		element = d.Next(element)
	}
	return element, true
}

// Text returns the content of n, which is a key, a string or bytes.
func (d *Document) Text(n int) []byte { return d.textOf(d.nodes[n]) }

// Head is [Document.Text] for reading a word at a time. It returns the text's
// size, and [Padding] bytes from its start, whatever they belong to.
// Only the engine uses it.
func (d *Document) Head(n int) (head *[Padding]byte, size int) {
	node := d.nodes[n]
	return (*[Padding]byte)(d.text[node.low() : node.low()+Padding]), node.high()
}

// IsIntKey reports whether key n was given with [Writer.IntKey].
func (d *Document) IsIntKey(n int) bool { return d.nodes[n].aux() == auxIntKey }

// Bool is a shortcut past [Document.Scalar]. It fails unless n is a plain bool.
// Only the engine uses it.
func (d *Document) Bool(n int) (v, ok bool) {
	node := d.nodes[n]
	return node.bits != 0, node.form() == formBool
}

// Int is a shortcut past [Document.Scalar]. It fails unless n is held as an int64.
// Only the engine uses it.
func (d *Document) Int(n int) (v int64, ok bool) { return d.nodes[n].Int() }

// Int is [Document.Int] for a node that is in no Document.
func (n Node) Int() (v int64, ok bool) { return int64(n.bits), n.form() == formInt }

// Float is a shortcut past [Document.Scalar]. It fails unless n is a number that
// is quick to round to a float64.
// Only the engine uses it.
func (d *Document) Float(n int) (v float64, ok bool) { return d.nodes[n].Float() }

// Float is [Document.Float] for a node that is in no Document.
func (n Node) Float() (v float64, ok bool) {
	exponent := -int(n.aux() &^ auxNegative)
	switch n.form() {
	case formDecimal:
	case formScaled:
		exponent = n.exponent()
	case formFloat:
		return math.Float64frombits(n.bits), true
	default:
		return float64(int64(n.bits)), n.form() == formInt
	}
	return decimal.Nearest(n.aux()&auxNegative != 0, n.bits, exponent)
}

// Float32 is [Document.Float] for a float32, rounded once.
// Only the engine uses it.
func (d *Document) Float32(n int) (v float32, ok bool) { return d.nodes[n].Float32() }

// Float32 is [Document.Float32] for a node that is in no Document.
func (n Node) Float32() (v float32, ok bool) {
	wide, ok := n.Float()
	v, exact := decimal.Narrow(wide)
	return v, ok && exact
}

// spelled returns node n, with a number that has its text in the source as a span.
func (d *Document) spelled(n int) Node {
	node := d.nodes[n]
	if node.form() == formScaled {
		text := d.text[node.offset():]
		return NumberNode(node.offset(), len(text)-len(bytes.TrimLeft(text, "0123456789+-.eE")))
	}
	return node
}

func (d *Document) textOf(node Node) []byte { return d.text[node.low() : node.low()+node.high()] }

// Box returns the Box that n holds, or nil.
func (d *Document) Box(n int) Box {
	if node := d.nodes[n]; node.form() == formBox {
		return d.refs[node.bits].(Box)
	}
	if d.isUnquoted(n) {
		return d.unquoted(n)
	}
	return nil
}

// Scalar returns value n for a target that wants the given kind, or with
// KindInvalid for one that takes anything. Only a [Box] heeds want, and only it
// can fail; the caller checks the result's kind.
func (d *Document) Scalar(n int, want Kind) (Scalar, error) {
	switch node := d.spelled(n); {
	case len(d.notes) > 0 && d.needsResolving(n, want):
		return d.resolve(n, want)
	case node.hasText():
		return Scalar{node: node, text: d.textOf(node)}, nil
	case node.form() == formBox && want == KindInvalid:
		return unboxForAny(d.Box(n))
	case node.form() == formBox:
		return d.Box(n).Unbox(want)
	case node.form() == formTime:
		return Scalar{node: node, time: d.refs[node.bits]}, nil
	default:
		return Scalar{node: node}, nil
	}
}
