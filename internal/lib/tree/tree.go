// Package tree finds values in documents, compares them, and makes changed copies
// of them. A storage.Document never changes, so each edit copies the value. What an
// edit leaves alone keeps its position.
package tree

import (
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// A Node is one value in a document.
type Node struct {
	Doc *storage.Document
	N   int
}

// Kind returns the node's kind. An empty document is null, and the zero Node invalid.
func (v Node) Kind() storage.Kind {
	switch {
	case v.Doc == nil:
		return storage.KindInvalid
	case v.Doc.IsBlank(v.N):
		return storage.KindNull
	}
	return v.Doc.Kind(v.N)
}

func (v Node) at(n int) Node { return Node{v.Doc, n} }

// Walk follows path from value n as far as there are values. It returns the last of them,
// and the steps that are left. Of a repeated key, the last counts.
func Walk(doc *storage.Document, n int, path errors.Path) (at int, left errors.Path) {
	for i, step := range path {
		next, found := 0, false
		if step.IsIndex && doc.Is(n, storage.KindArray) {
			next, found = doc.Element(n, step.Index)
		} else if !step.IsIndex && doc.Is(n, storage.KindObject) {
			key := doc.Find(n, step.Name).Last
			next, found = key+1, key != 0
		}
		if !found {
			return n, path[i:]
		}
		n = next
	}
	return n, nil
}

// Text returns a string, bytes or a number as a message would show it.
func Text(doc *storage.Document, n int) (text string, ok bool) {
	switch v, _ := doc.Scalar(n, storage.KindString); v.Kind() {
	case storage.KindString, storage.KindBytes:
		return string(v.Text()), true
	case storage.KindNumber:
		return v.Literal(), true
	}
	return "", false
}

// member returns the value of a key, or the zero Node.
func (v Node) member(name []byte) Node {
	if v.Kind() == storage.KindObject {
		if key := v.Doc.Find(v.N, string(name)).Last; key != 0 {
			return v.at(key + 1)
		}
	}
	return Node{}
}

// Equal reports whether two values hold the same data. The order of members does
// not count, nor how a number is written.
func Equal(a, b Node) bool {
	switch kind := a.Kind(); {
	case kind != b.Kind():
		return false
	case kind == storage.KindInvalid || kind == storage.KindNull:
		return true
	case kind < storage.KindArray:
		return equalScalars(a, b)
	case a.Doc.Len(a.N) != b.Doc.Len(b.N):
		return false
	case kind == storage.KindArray:
		other := b.N + 1
		for _, element := range a.Doc.Elements(a.N) {
			if !Equal(a.at(element), b.at(other)) {
				return false
			}
			other = b.Doc.Next(other)
		}
		return true
	}
	for key, value := range a.Doc.Members(a.N) {
		if !Equal(a.at(value), b.member(a.Doc.Text(key))) {
			return false
		}
	}
	return true
}

func equalScalars(a, b Node) bool {
	boxA, boxB := a.Doc.Box(a.N), b.Doc.Box(b.N)
	scalarA, errA := a.Doc.Scalar(a.N, a.Kind())
	scalarB, errB := b.Doc.Scalar(b.N, b.Kind())
	if errA != nil || errB != nil || isOpaque(boxA) || isOpaque(boxB) {
		return reflect.DeepEqual(boxA, boxB)
	}
	return scalarA.Equal(scalarB)
}

func isOpaque(b storage.Box) bool {
	_, ok := b.(storage.Opaque)
	return ok
}
