package formcodec

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// This file writes a tree to the Builder. A Builder's first error sticks, so the calls
// in between need no check, and its limit on depth ends the recursion.

func (t *tree) write() error { return t.writeObject(&t.nodes[0], t.root) }

// A place is what the target has for a node.
type place struct {
	target.Shape
	// isRead is false for a key that the target ignores.
	isRead bool
}

func (t *tree) writeObject(n *node, s target.Shape) error {
	if s.Kind() == target.List { // of this one object
		s = s.Elem()
	}
	b := t.builder
	if err := b.At(int(n.keyAt)).BeginObject(); err != nil {
		return err
	}
	for i := n.firstChild; i != 0; i = t.nodes[i].nextSibling {
		child := &t.nodes[i]
		if v := &t.values[child.firstValue]; child.isPlain() && v.text != "" {
			_ = b.At(int(child.keyAt)).Key(child.name)
			_ = b.At(int(v.at)).PlainText(v.text)
			continue
		}
		field, isRead := s.Member(child.name)
		if n == &t.nodes[0] && s.Kind() == target.Map && field.Shape.Kind() == target.List {
			child.isList = true // as in url.Values, where a= is one empty string
		}
		if err := t.writeMember(child, place{field.Shape, isRead || s.Kind() == target.Unknown}); err != nil {
			return err
		}
	}
	return b.EndObject()
}

// isPlain reports whether n has just one value, which is written alike for every target.
func (n *node) isPlain() bool { return n.childCount == 0 && !n.isList && n.firstValue == n.lastValue }

// writeMember repeats the key for values that cannot be one, so that the engine refuses
// them or takes the last.
func (t *tree) writeMember(n *node, p place) error {
	b := t.builder
	if n.firstValue != 0 && !n.isList && p.Kind().IsScalar() {
		for i := n.firstValue; i != 0; i = t.values[i].next {
			v := &t.values[i]
			_ = b.At(int(v.keyAt)).Key(n.name)
			_ = b.At(int(v.at)).PlainText(v.text)
		}
	} else if n.firstValue != 0 {
		_ = b.At(int(t.values[n.firstValue].keyAt)).Key(n.name)
		if err := t.writeValues(n, p); err != nil {
			return err
		}
	}
	if n.childCount == 0 {
		return nil
	}
	_ = b.At(int(t.nodes[n.firstChild].keyAt)).Key(n.name)
	return t.writeChildren(n, p)
}

// writeValues writes the values whose keys end at n.
func (t *tree) writeValues(n *node, p place) error {
	b, first := t.builder, &t.values[n.firstValue]
	isSingle := !n.isList && n.firstValue == n.lastValue
	switch b.At(int(first.at)); {
	case n.isAmbiguous && p.isRead:
		return t.refuse(first.keyAt, p, "[] can only end a key; give each element an index, as in rows[0].name")
	case isSingle && first.text == "" && p.Kind() == target.Map:
		_ = b.BeginObject()
		return b.EndObject()
	case isSingle && first.text == "" && p.Kind() == target.List:
		_ = b.BeginArray()
		return b.EndArray()
	case isSingle:
		return b.PlainText(first.text)
	}
	_ = b.BeginArray()
	for i := n.firstValue; i != 0; i = t.values[i].next {
		_ = b.At(int(t.values[i].at)).PlainText(t.values[i].text)
	}
	return b.EndArray()
}

// writeChildren writes the object or array of the keys that go on from n.
func (t *tree) writeChildren(n *node, p place) error {
	if !t.isArray(n, p) {
		return t.writeObject(n, p.Shape)
	}
	start := len(t.elements)
	t.elements = slices.Grow(t.elements, int(n.childCount))[:start+int(n.childCount)]
	defer func() { t.elements = t.elements[:start] }()
	switch missing := t.orderElements(n, t.elements[start:]); {
	case missing >= 0 && !p.isRead:
		return t.writeObject(n, p.Shape)
	case missing >= 0:
		return t.refuse(n.keyAt, p, fmt.Sprintf("the indexes must count from 0, and %d is missing", missing))
	}
	if err := t.builder.At(int(n.keyAt)).BeginArray(); err != nil {
		return err
	}
	element := place{p.Elem(), p.isRead}
	var tuple []target.Field
	if p.UnderlyingKind() == target.Tuple {
		tuple = p.Fields()
	}
	for i := range int(n.childCount) {
		if i < len(tuple) {
			element.Shape = tuple[i].Shape
		}
		if err := t.writeElement(&t.nodes[t.elements[start+i]], element); err != nil {
			return err
		}
	}
	return t.builder.EndArray()
}

// isArray reports whether the steps from n are indexes. Where the target does not tell, they
// are if all of them are numbers in brackets.
func (t *tree) isArray(n *node, p place) bool {
	kind := p.Kind()
	if kind == target.Unknown {
		kind = p.UnderlyingKind()
	}
	wantsList := kind == target.List || kind == target.Tuple
	for i := n.firstChild; i != 0; i = t.nodes[i].nextSibling {
		if child := &t.nodes[i]; child.style != indexed && (!wantsList || !isIndex(child.name)) {
			return false
		}
	}
	return kind != target.Map && p.Kind() != target.Struct
}

// orderElements puts each child of n at its index. It returns the first index that has none, or -1.
func (t *tree) orderElements(n *node, elements []int32) (missing int) {
	clear(elements)
	for i := n.firstChild; i != 0; i = t.nodes[i].nextSibling {
		if index, err := strconv.Atoi(t.nodes[i].name); err == nil && uint(index) < uint(len(elements)) {
			elements[index] = i
		}
	}
	return slices.Index(elements, 0)
}

func (t *tree) writeElement(n *node, p place) error {
	switch {
	case n.childCount == 0:
		return t.writeValues(n, p)
	case n.firstValue != 0 && p.isRead:
		return t.builder.Fault(int(n.keyAt), errors.ErrDuplicateKey, "an element has both a value and members")
	}
	return t.writeChildren(n, p)
}

// refuse reports keys that make no list. For a target that wants a list, it writes a value
// that will give the fault, so that the form's other faults are found too.
func (t *tree) refuse(at int32, p place, detail string) error {
	if p.Kind() == target.List || p.Kind() == target.Tuple {
		return t.builder.At(int(at)).Unquoted(storage.Unquoted{Text: detail, Default: storage.KindString, Resolver: brokenList{}})
	}
	return t.builder.Fault(int(at), errors.ErrInvalidValue, detail)
}

// A brokenList is the Resolver of a text that says why there is no list.
type brokenList struct{ storage.PlainTextResolver }

// Split implements [storage.Splitter].
func (brokenList) Split(detail string, b *storage.Builder) error {
	return b.Fault(0, errors.ErrInvalidValue, detail)
}
