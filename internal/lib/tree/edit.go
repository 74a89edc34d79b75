package tree

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// An editor writes the changed copy. The first error of a Builder sticks, and Finish
// returns it, so the editor ignores the result of each single call.
type editor struct {
	b *storage.Builder
}

// rebuild returns what write writes, as a document that has the path of v.
func rebuild(settings *storage.Settings, v Node, write func(editor)) (*storage.Document, error) {
	b := new(storage.Builder)
	b.Reset(settings, -1)
	b.InheritPath(v.Doc, v.N)
	write(editor{b})
	return b.Finish()
}

func (e editor) copy(v Node) { _ = e.b.Copy(v.Doc, v.N) }

// copyHead copies a key, or the beginning of a container.
func (e editor) copyHead(v Node) { _ = e.b.CopyHead(v.Doc, v.N) }

func (e editor) end(isArray bool) {
	if isArray {
		_ = e.b.EndArray()
	} else {
		_ = e.b.EndObject()
	}
}

// copyChildren begins a copy of container v, and has write write each value in it
// that is kept, after its key.
func (e editor) copyChildren(v Node, keep func(child int) bool, write func(child Node)) {
	e.copyHead(v)
	hasKeys := v.Doc.Is(v.N, storage.KindObject)
	for child := v.N + 1; child < v.Doc.Next(v.N); child = v.Doc.Next(child) {
		if hasKeys {
			child++
		}
		if !keep(child) {
			continue
		}
		if hasKeys {
			e.copyHead(v.at(child - 1))
		}
		write(v.at(child))
	}
}

// replace copies v with what write writes in the place of node n, or without n if
// write is nil.
func (e editor) replace(v Node, n int, write func()) {
	switch {
	case v.N == n:
		write()
	case n < v.N || n >= v.Doc.Next(v.N):
		e.copy(v)
	default:
		keep := func(child int) bool { return child != n || write != nil }
		e.copyChildren(v, keep, func(child Node) { e.replace(child, n, write) })
		e.end(v.Doc.Is(v.N, storage.KindArray))
	}
}

// Set returns a copy of v with leaf at a path from node n. If the path is not empty,
// n is a container that lacks its first step, or a null.
func Set(settings *storage.Settings, v Node, n int, path errors.Path, leaf Node) (*storage.Document, error) {
	return rebuild(settings, v, func(e editor) {
		e.replace(v, n, func() { e.extend(v.at(n), path, leaf) })
	})
}

// extend writes a container with leaf at a path that is not in it yet. If v is no
// container, it starts a new one.
func (e editor) extend(v Node, path errors.Path, leaf Node) {
	switch {
	case len(path) == 0:
		e.copy(leaf)
		return
	case v.Doc != nil && v.Doc.Kind(v.N) >= storage.KindArray:
		e.copyChildren(v, func(int) bool { return true }, e.copy)
	case path[0].IsIndex:
		_ = e.b.BeginArray()
	default:
		_ = e.b.BeginObject()
	}
	if !path[0].IsIndex {
		_ = e.b.Key(path[0].Name)
	}
	e.extend(Node{}, path[1:], leaf)
	e.end(path[0].IsIndex)
}

// Delete returns a copy of v without node n, which lies inside it.
func Delete(settings *storage.Settings, v Node, n int) (*storage.Document, error) {
	return rebuild(settings, v, func(e editor) { e.replace(v, n, nil) })
}

// Merge returns target with patch applied as RFC 7396 has it.
func Merge(settings *storage.Settings, target, patch Node) (*storage.Document, error) {
	return rebuild(settings, target, func(e editor) { e.merge(target, patch) })
}

// merge takes the zero Node for a target that is absent.
func (e editor) merge(target, patch Node) {
	if patch.Kind() != storage.KindObject {
		e.copy(patch)
		return
	}
	if target.Kind() == storage.KindObject {
		changeTo := func(value int) Node { return patch.member(target.Doc.Text(value - 1)) }
		e.copyChildren(target, func(value int) bool { return changeTo(value).Kind() != storage.KindNull }, func(value Node) {
			if change := changeTo(value.N); change.Doc == nil {
				e.copy(value)
			} else {
				e.merge(value, change)
			}
		})
	} else {
		e.copyHead(patch)
	}
	for key, value := range patch.Doc.Members(patch.N) {
		if change := patch.at(value); change.Kind() != storage.KindNull && target.member(patch.Doc.Text(key)).Doc == nil {
			e.copyHead(patch.at(key))
			e.merge(Node{}, change)
		}
	}
	e.end(false)
}

// WithLastKeys returns a copy of value n with only the last of each repeated key.
func WithLastKeys(settings *storage.Settings, doc *storage.Document, n int) *storage.Document {
	// The copy is no larger than the original, so it cannot pass a limit.
	copied, _ := rebuild(settings, Node{doc, n}, func(e editor) { e.copyLastKeys(Node{doc, n}) })
	return copied
}

func (e editor) copyLastKeys(v Node) {
	if v.Kind() < storage.KindArray {
		e.copy(v)
		return
	}
	isArray := v.Kind() == storage.KindArray
	isLast := func(value int) bool { return isArray || v.member(v.Doc.Text(value-1)).N == value }
	e.copyChildren(v, isLast, e.copyLastKeys)
	e.end(isArray)
}
