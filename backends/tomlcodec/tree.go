package tomlcodec

import (
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keytree"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A tree holds a document until it has been read to its end, since any later
// line may add to an earlier table.
type tree struct {
	keytree.Tree[int32, value]
	root  *node
	text  []byte // strings and float literals
	boxes []storage.Box
}

// The origins of a node are offsets in the input, of which its key is mostly a view.
type node = keytree.Node[int32, value]

type value struct {
	bits uint64
	form form
}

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

// A span is the start and the end of a part of tree.text.
type span uint64

func (t *tree) reset() {
	clear(t.boxes)
	t.Reset()
	t.root, t.text, t.boxes = nil, t.text[:0], t.boxes[:0]
}

func (t *tree) store(text []byte) span {
	start := len(t.text)
	t.text = append(t.text, text...)
	return span(start)<<32 | span(len(t.text))
}

// view is valid until the tree is reset.
func (t *tree) view(s span) string { return mem.View(t.text[s>>32 : uint32(s)]) }

func (t *tree) addElement(array *node, f form, at int) *node {
	n := t.Append(array)
	n.Data.form, n.Origin = f, int32(at)
	return n
}

func (t *tree) addMember(table *node, f form, key *unstable.Node) *node {
	n, at := t.Add(table, mem.View(key.Data)), int32(startOf(key))
	n.Data.form, n.KeyOrigin, n.Origin = f, at, at
	return n
}

// pathTo searches the tree for n, which is done only for the fault that ends a call.
func (t *tree) pathTo(n, from *node) (path errors.Path, found bool) {
	i := 0
	for child := range t.Children(from) {
		if path, found = t.pathTo(n, child); found && from.Data.form.isArray() {
			return slices.Insert(path, 0, errors.CodingKey{Index: i, IsIndex: true}), true
		} else if found {
			return slices.Insert(path, 0, errors.CodingKey{Name: strings.Clone(child.Key)}), true
		}
		i++
	}
	return nil, n == from
}

func (t *tree) path(n *node) errors.Path {
	path, _ := t.pathTo(n, t.root)
	return path
}

// emit writes n to b.
func (t *tree) emit(n *node, b *storage.Builder) error {
	switch b.At(int(n.Origin)); n.Data.form {
	case boolValue:
		return b.Bool(n.Data.bits != 0)
	case integerValue:
		return b.Int(int64(n.Data.bits))
	case nonFiniteValue:
		return b.Float(math.Float64frombits(n.Data.bits), 64)
	case literalValue:
		return b.Number(t.view(span(n.Data.bits)))
	case stringValue:
		return b.String(t.view(span(n.Data.bits)))
	case timeValue:
		return storage.EmitBox(t.boxes[n.Data.bits], b)
	case tableArray, inlineArray:
		return t.emitContainer(n, b, b.BeginArray, b.EndArray)
	}
	return t.emitContainer(n, b, b.BeginObject, b.EndObject)
}

func (t *tree) emitContainer(n *node, b *storage.Builder, begin, end func() error) error {
	if err := begin(); err != nil {
		return err
	}
	for child := range t.Children(n) {
		if n.Data.form.isTable() {
			_ = b.At(int(child.KeyOrigin)).Key(child.Key) // the next call returns it too
		}
		if err := t.emit(child, b); err != nil {
			return err
		}
	}
	return end()
}
