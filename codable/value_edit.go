package codable

import (
	"cmp"
	"errors"

	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/storage"
)

// Set returns a Value with value, which is encoded unless it is a Value, at a
// path as for [Value.Get]. Objects on the way are made where a key is absent or
// null, and an index just past an array's end appends. The zero Value counts
// as null.
//
// Each Set copies the whole Value. To build a large one in linear time, give [ValueOf]
// a map, a slice or an [Encodable]. To change many members at once, [Value.Merge] them.
func (v Value) Set(value any, steps ...any) Value {
	if v.isZero() {
		v = ValueOf(nil)
	}
	path, err := pathOf(steps)
	if err = cmp.Or(v.Err(), err); err != nil {
		return failedValue(err)
	}
	leaf := valueOf(v.content.Scope, value)
	if leaf.Err() != nil {
		return leaf
	}
	n, left, err := decode.Walk(v.content, path)
	if err = cmp.Or(err, v.checkNewIndexes(n, left)); err != nil {
		return failedValue(err)
	}
	return v.edited(tree.Set(v.settings(), v.node(), n, left, leaf.node()))
}

// checkNewIndexes takes the steps from node n that do not exist yet. An index among them
// must be the next one of its array, which is 0 in an array that is new too.
func (v Value) checkNewIndexes(n int, steps Path) error {
	for i, step := range steps {
		next := 0
		if i == 0 && v.at(n).Kind() == KindArray {
			next = v.at(n).Len()
		}
		if step.IsIndex && step.Index != next {
			return decode.Missing(v.content, n, steps[:i+1])
		}
	}
	return nil
}

// Delete returns a Value without the member or element at a path as for
// [Value.Get]. If there is none, it returns v.
func (v Value) Delete(steps ...any) Value {
	path, err := pathOf(steps)
	if err == nil && len(path) == 0 {
		err = errors.New("codable: Delete needs a path")
	}
	if err = cmp.Or(v.Err(), err); err != nil {
		return failedValue(err)
	}
	switch n, left, err := decode.Walk(v.content, path); {
	case err != nil:
		return failedValue(err)
	case len(left) > 0:
		return v
	default:
		return v.edited(tree.Delete(v.settings(), v.node(), n))
	}
}

// Merge returns v with patch applied as RFC 7396 has it: an object's members
// are merged one by one, a null removes a member, and any other value replaces
// what was there. The zero Value counts as null, and an empty document as a
// patch that changes nothing.
func (v Value) Merge(patch Value) Value {
	if err := cmp.Or(v.content.Err, patch.Err()); err != nil {
		return failedValue(err)
	}
	if v.isZero() {
		v = valueOf(patch.content.Scope, nil)
	}
	if patch.content.Doc.IsBlank(patch.content.Node) {
		return v
	}
	return v.edited(tree.Merge(v.settings(), v.node(), patch.node()))
}

func (v Value) settings() *storage.Settings { return &v.content.Scope.Settings }

// edited returns a changed copy as a Value in v's place.
func (v Value) edited(doc *storage.Document, err error) Value {
	v.content.Doc, v.content.Node, v.content.Err = doc, 0, err
	return v
}
