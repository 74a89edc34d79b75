package formcodec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// This file writes a tree to the Builder. A Builder's first error sticks, so the calls
// in between need no check, and its limit on depth ends the recursion.

func (t *tree) write() error { return t.writeObject(t.top, t.root) }

// A place is what the target has for a node.
type place struct {
	target.Shape
	// isRead is false for a key that the target ignores.
	isRead bool
	// separator, unless empty, stands between the elements of a list in one value.
	separator string
}

func (t *tree) writeObject(n *node, s target.Shape) error {
	if s.Kind() == target.List { // of this one object
		s = s.Elem()
	}
	b := t.builder
	if err := b.At(int(n.KeyOrigin)).BeginObject(); err != nil {
		return err
	}
	for child := range t.Children(n) {
		if isPlain(child) && !t.maySplit(child) {
			_ = b.At(int(child.KeyOrigin)).Key(child.Key)
			_ = b.At(int(child.Origin)).PlainText(child.Data.text)
			continue
		}
		field, isRead := s.Member(child.Key)
		if child.Data.isList && !field.Declared {
			if bracketed, _ := s.Member(child.Key + "[]"); bracketed.Declared { // the brackets are a part of the field's key
				field, isRead, child.Key, child.Data.isList = bracketed, true, bracketed.Key, false
			}
		}
		if n == t.top && s.Kind() == target.Map && field.Shape.Kind() == target.List && child.Data.text == "" {
			child.Data.isList = true // as in url.Values, where a= is one empty string
		}
		p := place{Shape: field.Shape, isRead: isRead || s.Kind() == target.Unknown}
		if t.maySplit(child) {
			p.separator = separatorOf(field)
		}
		if err := t.writeMember(child, p); err != nil {
			return err
		}
	}
	return b.EndObject()
}

// isPlain reports whether n has just one value, which is written alike for every target.
func isPlain(n *node) bool { return n.Len() == 0 && n.Data.isSingle() && n.Data.text != "" }

func (p *pairs) isSingle() bool { return !p.isList && p.more == nil }

// writeMember repeats the key for values that cannot be one, so that the engine refuses
// them or takes the last.
func (t *tree) writeMember(n *node, p place) error {
	b := t.builder
	if ticked := t.tickedCheckbox(n, p); ticked != nil {
		_ = b.At(int(ticked.Data.valueKeyAt)).Key(n.Key)
		_ = b.At(int(ticked.Origin)).PlainText(ticked.Data.text)
	} else if n.Data.hasValue && !n.Data.isList && p.Kind().IsScalar() {
		for v := range t.values(n) {
			_ = b.At(int(v.Data.valueKeyAt)).Key(n.Key)
			_ = b.At(int(v.Origin)).PlainText(v.Data.text)
		}
	} else if n.Data.hasValue {
		_ = b.At(int(n.Data.valueKeyAt)).Key(n.Key)
		if err := t.writeValues(n, p); err != nil {
			return err
		}
	}
	if n.Len() == 0 {
		return nil
	}
	_ = b.At(int(t.Element(n, 0).KeyOrigin)).Key(n.Key)
	return t.writeChildren(n, p)
}

// tickedCheckbox returns the value that is true, if a bool has that and one that is false or empty.
// A form has such a hidden twin, before or after a checkbox, so that it sends the key in any case.
func (t *tree) tickedCheckbox(n *node, p place) *node {
	if n.Data.more == nil || n.Data.more.Len() != 1 || p.Kind() != target.Bool || target.OptionsAt(t.builder.Target(), p.Shape).LastKeyWins {
		return nil
	}
	is := func(v *node, truth bool) bool {
		scalar, _ := storage.PlainTextResolver{}.Resolve(cmp.Or(v.Data.text, "false"), storage.KindBool)
		return scalar.Kind() == storage.KindBool && scalar.Bool() == truth
	}
	switch second := t.Element(n.Data.more, 0); {
	case is(n, true) && is(second, false):
		return n
	case is(n, false) && is(second, true):
		return second
	}
	return nil
}

// writeValues writes the values whose keys end at n.
func (t *tree) writeValues(n *node, p place) error {
	b, first := t.builder, &n.Data
	isSingle := first.isSingle()
	switch b.At(int(n.Origin)); {
	case n.Data.isAmbiguous && p.isRead:
		return t.refuse(first.valueKeyAt, p, "[] can only end a key; give each element an index, as in rows[0].name")
	case isSingle && first.text == "" && p.Kind() == target.Map:
		_ = b.BeginObject()
		return b.EndObject()
	case isSingle && first.text == "" && p.Kind() == target.List:
		_ = b.BeginArray()
		return b.EndArray()
	case isSingle && (p.separator == "" || !strings.Contains(first.text, p.separator)):
		return b.PlainText(first.text)
	}
	_ = b.BeginArray()
	for v := range t.values(n) {
		if b.At(int(v.Origin)); p.separator == "" {
			_ = b.PlainText(v.Data.text)
			continue
		}
		for element := range strings.SplitSeq(v.Data.text, p.separator) {
			_ = b.PlainText(element)
		}
	}
	return b.EndArray()
}

// writeChildren writes the object or array of the keys that go on from n.
func (t *tree) writeChildren(n *node, p place) error {
	if !t.isArray(n, p) {
		return t.writeObject(n, p.Shape)
	}
	start := len(t.elements)
	t.elements = slices.Grow(t.elements, n.Len())[:start+n.Len()]
	defer func() { t.elements = t.elements[:start] }()
	switch missing := t.orderElements(n, t.elements[start:]); {
	case missing >= 0 && !p.isRead:
		return t.writeObject(n, p.Shape)
	case missing >= 0:
		return t.refuse(n.KeyOrigin, p, fmt.Sprintf("the indexes must count from 0, and %d is missing", missing))
	}
	if err := t.builder.At(int(n.KeyOrigin)).BeginArray(); err != nil {
		return err
	}
	element := place{Shape: p.Elem(), isRead: p.isRead}
	var tuple []target.Field
	if p.UnderlyingKind() == target.Tuple {
		tuple = p.Fields()
	}
	for i := range n.Len() {
		if i < len(tuple) {
			element.Shape = tuple[i].Shape
		}
		if err := t.writeElement(t.elements[start+i], element); err != nil {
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
	for child := range t.Children(n) {
		if child.Data.style != indexed && (!wantsList || !isIndex(child.Key)) {
			return false
		}
	}
	return kind != target.Map && p.Kind() != target.Struct
}

// orderElements puts each child of n at its index. It returns the first index that has none, or -1.
func (t *tree) orderElements(n *node, elements []*node) (missing int) {
	clear(elements)
	for child := range t.Children(n) {
		if index, err := strconv.Atoi(child.Key); err == nil && uint(index) < uint(len(elements)) {
			elements[index] = child
		}
	}
	return slices.Index(elements, nil)
}

func (t *tree) writeElement(n *node, p place) error {
	switch {
	case n.Len() == 0:
		return t.writeValues(n, p)
	case n.Data.hasValue && p.isRead:
		return t.builder.Fault(int(n.KeyOrigin), errors.ErrDuplicateKey, "an element has both a value and members")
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
