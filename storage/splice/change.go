// Package splice is what a backend needs to take part in package edit. The editor hands
// the backend a [Change], which says what becomes of the values of a document, and a
// [Text]. The backend finds those values in the text and spells the new ones. The rules
// that formats share are here: who owns a comment, where commas go, and how lines end.
//
// A backend need not be right about every corner of its grammar. The editor parses the
// result, and refuses one that does not hold exactly the intended data.
package splice

import (
	"iter"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Value is one node of a Document. The zero Value stands for one that is absent.
type Value struct {
	Doc  *storage.Document
	Node int
}

// At returns another node of the same Document.
func (v Value) At(node int) Value { return Value{v.Doc, node} }

// Kind returns the value's kind. An empty document is null, and the zero Value invalid.
func (v Value) Kind() storage.Kind {
	switch {
	case v.Doc == nil:
		return storage.KindInvalid
	case v.Doc.IsBlank(v.Node):
		return storage.KindNull
	}
	return v.Doc.Kind(v.Node)
}

// IsContainer reports whether the value is an array or an object.
func (v Value) IsContainer() bool { return v.Kind() >= storage.KindArray }

// Len returns the number of elements or members, and 0 for any other value.
func (v Value) Len() int {
	if !v.IsContainer() {
		return 0
	}
	return v.Doc.Len(v.Node)
}

// Children yields the elements of an array, or the values of an object's members.
func (v Value) Children() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		keyNodes := 0
		if v.Kind() == storage.KindObject {
			keyNodes = 1
		}
		for i, count, n := 0, v.Len(), v.Node+1; i < count && yield(i, v.At(n+keyNodes)); i++ {
			n = v.Doc.Next(n + keyNodes)
		}
	}
}

// Last returns the last of the Children, or the zero Value.
func (v Value) Last() (last Value) {
	for _, last = range v.Children() {
	}
	return last
}

// Key returns the key of a value that is a member of an object.
func (v Value) Key() string { return string(v.Doc.Text(v.Node - 1)) }

// Offset returns where the value starts in its text.
func (v Value) Offset() int { return int(v.Doc.Offset(v.Node)) }

// KeyOffset returns where the key of a member starts in its text.
func (v Value) KeyOffset() int { return int(v.Doc.Offset(v.Node - 1)) }

// Emit sends the value to w.
func (v Value) Emit(w storage.Writer) error {
	_, err := v.Doc.Emit(v.Node, w)
	return err
}

// EmitKey sends the key of a member to w.
func (v Value) EmitKey(w storage.Writer) error {
	if v.Doc.IsIntKey(v.Node - 1) {
		return w.IntKey(v.Key())
	}
	return w.Key(v.Key())
}

// A Change says what becomes of one value of the text: it is removed, it is replaced, or
// it is a container with changes inside. A nil *Change leaves the value as it is.
type Change struct {
	// Old is the value in the text.
	Old Value
	// Removed means that the member or element goes.
	Removed bool
	// New replaces the value, unless it is zero.
	New Value

	// Inner has the changes to the children of a container, by their nodes.
	Inner map[int]*Change
	// Added has the container's new children, in order.
	Added []Addition
}

// An Addition is a new member or element.
type Addition struct {
	// Value is the only child of the top value of its Document, unless it has moved.
	Value
	// Before is the index of the old child that it precedes. At the end of the container,
	// where all new members go, it is the number of old children.
	Before int
	// HasMoved means that Value is element From of the same array, which is removed there.
	HasMoved bool
	From     int
}

// Of returns the change to a child of the container, or nil.
func (c *Change) Of(child Value) *Change { return c.Inner[child.Node] }

// Removes reports whether a child of the container is removed.
func (c *Change) Removes(child Value) bool { return c.Of(child) != nil && c.Of(child).Removed }

// Replaces reports whether the change puts a new value in place of the old.
func (c *Change) Replaces() bool { return c.New.Doc != nil }

// Len returns the number of children that the container has after the change.
func (c *Change) Len() int {
	count := c.Old.Len() + len(c.Added)
	for _, inner := range c.Inner {
		if inner.Removed {
			count--
		}
	}
	return count
}

// AddsOrRemoves reports whether the container itself gains or loses a child.
func (c *Change) AddsOrRemoves() bool { return len(c.Added) > 0 || c.Len() != c.Old.Len() }

// Children yields the children that the container has after the change, each with the
// change that is still to be made to it.
func (c *Change) Children() iter.Seq2[Value, *Change] {
	return func(yield func(Value, *Change) bool) {
		added := c.Added
		for i, child := range c.Old.Children() {
			for ; len(added) > 0 && added[0].Before == i; added = added[1:] {
				if !yield(added[0].Value, nil) {
					return
				}
			}
			if inner := c.Of(child); (inner == nil || !inner.Removed) && !yield(child, inner) {
				return
			}
		}
		for _, a := range added {
			if !yield(a.Value, nil) {
				return
			}
		}
	}
}

// Path returns the path of the value that changes.
func (c *Change) Path() errors.Path { return c.Old.Doc.Path(c.Old.Node) }

// Emit sends w the whole value as it is after the change.
func (c *Change) Emit(w storage.Writer) error {
	if c.Replaces() {
		return c.New.Emit(w)
	}
	if tags, ok := w.(storage.TagWriter); ok && c.Old.Doc.Tag(c.Old.Node) != "" {
		if err := tags.Tag(c.Old.Doc.Tag(c.Old.Node)); err != nil {
			return err
		}
	}
	isObject, begin, end := c.Old.Kind() == storage.KindObject, w.BeginArray, w.EndArray
	if isObject {
		begin, end = w.BeginObject, w.EndObject
	}
	err := begin()
	for child, inner := range c.Children() {
		if err == nil && isObject {
			err = child.EmitKey(w)
		}
		switch {
		case err != nil:
			return err
		case inner != nil:
			err = inner.Emit(w)
		default:
			err = child.Emit(w)
		}
	}
	if err != nil {
		return err
	}
	return end()
}

// Result returns the whole value as it is after the change, with its key if isMember is set.
// It is for a value that its format cannot change in parts.
func (t *Text) Result(c *Change, isMember bool) Value {
	doc, err := storage.Build(t.Settings, func(w storage.Writer) error {
		if !isMember {
			return c.Emit(w)
		}
		_, _, _ = w.BeginObject(), c.Old.EmitKey(w), c.Emit(w) // a Builder's first error sticks
		return w.EndObject()
	})
	switch {
	case err != nil:
		t.Fail(c.Path(), err)
		return c.Old
	case isMember:
		return Value{doc, 2}
	}
	return Value{doc, 0}
}
