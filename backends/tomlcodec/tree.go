package tomlcodec

import (
	"math"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A tree holds a document until it has been read to its end, since any later
// line may add to an earlier table.
type tree struct {
	nodes []node
	text  []byte // keys, strings and float literals
	boxes []storage.Box
	index index
}

// A ref is a node's place in the tree. The root is nobody's child, so in a
// link 0 means none.
type ref int32

const root ref = 0

// A form is what a node is, and for a table or array how it was defined. That
// decides what may still be added to it.
type form uint8

const (
	pending      form = iota // a value that is about to be read
	impliedTable             // a in [a.b]
	headedTable              // [a], or an element of [[a]]
	dottedTable              // a in a.b = 1
	inlineTable
	tableArray
	inlineArray

	// Scalars, by what their bits are.
	boolValue      // 0 or 1
	integerValue   // an int64
	nonFiniteValue // a float64
	literalValue   // a span
	stringValue    // a span
	timeValue      // an index into boxes
)

func (f form) isTable() bool { return f >= impliedTable && f <= inlineTable }
func (f form) isArray() bool { return f == tableArray || f == inlineArray }

type node struct {
	bits                      uint64
	key                       span
	at, keyAt                 int32 // offsets in the input
	parent, first, last, next ref
	length                    int32
	form                      form
}

// A span is the start and the end of a part of tree.text.
type span uint64

func (t *tree) reset() {
	clear(t.boxes)
	t.nodes, t.text, t.boxes = append(t.nodes[:0], node{form: headedTable}), t.text[:0], t.boxes[:0]
	t.index = index{slots: t.index.slots[:0]}
}

func (t *tree) store(text []byte) span {
	start := len(t.text)
	t.text = append(t.text, text...)
	return span(start)<<32 | span(len(t.text))
}

// view is valid until the tree is reset.
func (t *tree) view(s span) string { return mem.View(t.text[s>>32 : uint32(s)]) }

// add gives parent a new last child.
func (t *tree) add(parent ref, f form, at int) ref {
	n := ref(len(t.nodes))
	t.nodes = append(t.nodes, node{form: f, at: int32(at), parent: parent})
	p := &t.nodes[parent]
	if p.first == 0 {
		p.first = n
	} else {
		t.nodes[p.last].next = n
	}
	p.last, p.length = n, p.length+1
	return n
}

// path returns the coding path of n, which is the newest of any array it is in.
func (t *tree) path(n ref) errors.Path {
	if n == root {
		return nil
	}
	parent := t.nodes[n].parent
	step := errors.CodingKey{Name: strings.Clone(t.view(t.nodes[n].key))}
	if t.nodes[parent].form.isArray() {
		step = errors.CodingKey{Index: int(t.nodes[parent].length) - 1, IsIndex: true}
	}
	return append(t.path(parent), step)
}

// emit writes n to b.
func (t *tree) emit(n *node, b *storage.Builder) error {
	switch b.At(int(n.at)); n.form {
	case boolValue:
		return b.Bool(n.bits != 0)
	case integerValue:
		return b.Int(int64(n.bits))
	case nonFiniteValue:
		return b.Float(math.Float64frombits(n.bits), 64)
	case literalValue:
		return b.Number(t.view(span(n.bits)))
	case stringValue:
		return b.String(t.view(span(n.bits)))
	case timeValue:
		return storage.EmitBox(t.boxes[n.bits], b)
	case tableArray, inlineArray:
		return t.emitContainer(n, b, b.BeginArray, b.EndArray)
	}
	return t.emitContainer(n, b, b.BeginObject, b.EndObject)
}

func (t *tree) emitContainer(n *node, b *storage.Builder, begin, end func() error) error {
	if err := begin(); err != nil {
		return err
	}
	for next := n.first; next != 0; next = t.nodes[next].next {
		child := &t.nodes[next]
		if n.form.isTable() {
			_ = b.At(int(child.keyAt)).Key(t.view(child.key)) // the next call returns it too
		}
		if err := t.emit(child, b); err != nil {
			return err
		}
	}
	return end()
}
