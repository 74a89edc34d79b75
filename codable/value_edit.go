package codable

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/storage"
)

// An edit copies the value. What it leaves alone keeps its position.

// Set returns a Value with value, which is encoded unless it is a Value, at a
// path as for [Value.Get]. Objects on the way are made where a key is absent or
// null, and an index just past an array's end appends. The zero Value counts
// as null.
func (v Value) Set(value any, steps ...any) Value {
	if v.doc == nil && v.err == nil {
		v = ValueOf(nil)
	}
	path, err := pathOf(steps)
	if err = cmp.Or(v.err, err); err != nil {
		return Value{err: err}
	}
	leaf := valueOf(v.config, value)
	if leaf.err != nil {
		return leaf
	}
	// The walk stops where the value ends, and all that is left must be new.
	s := v.decoding(v.config)
	n, left, ok := s.follow(v.node, path)
	for i, step := range left {
		length := 0
		if i == 0 && s.doc.Is(n, KindArray) {
			length = s.doc.Len(n)
		}
		if ok && step.IsIndex && step.Index != length {
			s.report(s.missingFault(n, left[:i+1], nil))
			break
		}
	}
	if err := s.finish(); err != nil {
		return Value{err: err}
	}
	return v.replace(n, func(b *storage.Builder) error { return v.extend(b, n, left, leaf) })
}

// extend writes container n, with leaf at a path that is not in it yet. If n
// is -1 or null, the container is new.
func (v Value) extend(b *storage.Builder, n int, path Path, leaf Value) error {
	if len(path) == 0 {
		return b.Copy(leaf.doc, leaf.node)
	}
	// A Builder's first error sticks, so the last call returns it.
	begin, end := b.BeginObject, b.EndObject
	if path[0].IsIndex {
		begin, end = b.BeginArray, b.EndArray
	}
	if n >= 0 && v.doc.Kind(n) >= KindArray {
		_ = b.CopyHead(v.doc, n)
		_ = eachChild(b, v.doc, n, func(int) bool { return true }, func(child int) error { return b.Copy(v.doc, child) })
	} else {
		_ = begin()
	}
	if !path[0].IsIndex {
		_ = b.Key(path[0].Name)
	}
	_ = v.extend(b, -1, path[1:], leaf)
	return end()
}

// Delete returns a Value without the member or element at a path as for
// [Value.Get]. If there is none, it returns v.
func (v Value) Delete(steps ...any) Value {
	path, err := pathOf(steps)
	if err == nil && len(path) == 0 {
		err = fmt.Errorf("codable: Delete needs a path")
	}
	if err = cmp.Or(v.Err(), err); err != nil {
		return Value{err: err}
	}
	s := v.decoding(v.config)
	n, left, _ := s.follow(v.node, path)
	if err := s.finish(); err != nil {
		return Value{err: err}
	}
	if len(left) > 0 {
		return v
	}
	return v.replace(n, nil)
}

// replace copies v with what write writes in the place of n, or without n if
// write is nil.
func (v Value) replace(n int, write func(*storage.Builder) error) Value {
	return v.rebuild(func(b *storage.Builder) error {
		var walk func(at int) error
		walk = func(at int) error {
			switch {
			case at == n:
				return write(b)
			case n < at || n >= v.doc.Next(at):
				return b.Copy(v.doc, at)
			}
			return copyContainer(b, v.doc, at, func(child int) bool { return child != n || write != nil }, walk)
		}
		return walk(v.node)
	})
}

// Merge returns v with patch applied as RFC 7396 has it: an object's members
// are merged one by one, a null removes a member, and any other value replaces
// what was there. The zero Value counts as null, and an empty document as a
// patch that changes nothing.
func (v Value) Merge(patch Value) Value {
	if err := cmp.Or(v.err, patch.Err()); err != nil {
		return Value{err: err}
	}
	if v.doc == nil {
		v = valueOf(patch.config, nil)
	}
	if patch.doc.IsBlank(patch.node) {
		return v
	}
	return v.rebuild(func(b *storage.Builder) error { return merge(b, v, patch) })
}

// merge takes the zero Value for a target that is absent.
func merge(b *storage.Builder, target, patch Value) error {
	if patch.Kind() != KindObject {
		return b.Copy(patch.doc, patch.node)
	}
	find := func(object Value, name []byte) Value {
		if object.Kind() == KindObject {
			if key := object.doc.Find(object.node, string(name)).Last; key != 0 {
				return object.at(key + 1)
			}
		}
		return Value{}
	}
	if target.Kind() == KindObject {
		_ = b.CopyHead(target.doc, target.node)
		for key, value := range target.doc.Members(target.node) {
			switch change := find(patch, target.doc.Text(key)); change.Kind() {
			case KindNull:
			case KindInvalid:
				_ = b.CopyHead(target.doc, key)
				_ = b.Copy(target.doc, value)
			default:
				_ = b.CopyHead(target.doc, key)
				_ = merge(b, target.at(value), change)
			}
		}
	} else {
		_ = b.CopyHead(patch.doc, patch.node)
	}
	for key, value := range patch.doc.Members(patch.node) {
		if change := patch.at(value); change.Kind() != KindNull && find(target, patch.doc.Text(key)).doc == nil {
			_ = b.CopyHead(patch.doc, key)
			_ = merge(b, Value{}, change)
		}
	}
	return b.EndObject()
}

// rebuild returns what write writes, as a Value in v's place.
func (v Value) rebuild(write func(*storage.Builder) error) Value {
	b := new(storage.Builder)
	b.Reset(&v.config.Settings, -1)
	b.SetOrigin(storage.Origin{Path: v.doc.Path(v.node), Record: v.doc.Origin().Record})
	_ = write(b)
	doc, err := b.Finish()
	return Value{doc: doc, config: v.config, err: err, standstill: v.standstill}
}

// copyLastKeys copies n with only the last of each repeated key.
func copyLastKeys(b *storage.Builder, doc *storage.Document, n int) error {
	if doc.Kind(n) < KindArray {
		return b.Copy(doc, n)
	}
	isLast := func(child int) bool {
		return doc.Is(n, KindArray) || doc.Find(n, string(doc.Text(child-1))).Last == child-1
	}
	return copyContainer(b, doc, n, isLast, func(child int) error { return copyLastKeys(b, doc, child) })
}

func copyContainer(b *storage.Builder, doc *storage.Document, n int, keep func(child int) bool, write func(child int) error) error {
	_ = b.CopyHead(doc, n)
	if _ = eachChild(b, doc, n, keep, write); doc.Is(n, KindArray) {
		return b.EndArray()
	}
	return b.EndObject()
}

// eachChild has write write each value in container n that is kept, after its key.
func eachChild(b *storage.Builder, doc *storage.Document, n int, keep func(child int) bool, write func(child int) error) (err error) {
	hasKeys := doc.Is(n, KindObject)
	for child := n + 1; child < doc.Next(n) && err == nil; child = doc.Next(child) {
		if hasKeys {
			child++
		}
		if keep(child) {
			if hasKeys {
				_ = b.CopyHead(doc, child-1)
			}
			err = write(child)
		}
	}
	return err
}

// Equal reports whether two values hold the same data. The order of members
// does not count, nor how a number is written. A Value with an error equals
// nothing; two zero Values are equal.
func (v Value) Equal(w Value) bool {
	if v.Kind() != w.Kind() || v.Len() != w.Len() || v.err != nil || w.err != nil {
		return false
	}
	switch v.Kind() {
	case KindInvalid, KindNull:
		return true
	case KindArray:
		other := w.node + 1
		for _, element := range v.Elements() {
			if !element.Equal(w.at(other)) {
				return false
			}
			other = w.doc.Next(other)
		}
		return true
	case KindObject:
		for name, member := range v.Members() {
			if key := w.doc.Find(w.node, name).Last; key == 0 || !member.Equal(w.at(key+1)) {
				return false
			}
		}
		return true
	}
	boxes := []storage.Box{v.doc.Box(v.node), w.doc.Box(w.node)}
	a, errA := v.doc.Scalar(v.node, v.Kind())
	b, errB := w.doc.Scalar(w.node, w.Kind())
	if errA != nil || errB != nil || slices.ContainsFunc(boxes, isOpaque) {
		return reflect.DeepEqual(boxes[0], boxes[1])
	}
	return a.Equal(b)
}

func isOpaque(b storage.Box) bool {
	_, ok := b.(storage.Opaque)
	return ok
}
