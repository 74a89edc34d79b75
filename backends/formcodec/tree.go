package formcodec

import (
	"iter"
	"sync"

	"github.com/gocodable/gocodable/internal/lib/keytree"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A tree groups the pairs of a form by the steps of their keys, as the pairs for one value
// need not stand together.
type tree struct {
	keytree.Tree[int32, pairs]
	builder *storage.Builder
	top     *node
	root    target.Shape
	// mayHaveLiteralKeys is false for most targets, and saves asking about each key.
	mayHaveLiteralKeys bool

	// These are scratch space.
	steps      []step
	elements   []*node
	sortedKeys []string
}

// A node is one path. Its KeyOrigin is the offset of the first key that leads there, and its
// Origin that of its first value.
type node = keytree.Node[int32, pairs]

// pairs is what the pairs say about one path. Its first value needs no node of its own.
type pairs struct {
	text string
	// more has the further values as its elements, or is nil.
	more *node
	// valueKeyAt is the offset of the first value's key.
	valueKeyAt int32
	style      stepStyle
	hasValue   bool
	// isList means that a key for the values ends in [].
	isList bool
	// isAmbiguous means that a key goes on after [].
	isAmbiguous bool
}

const maxPooledParts = 1 << 14

var trees = sync.Pool{New: func() any { return new(tree) }}

func (t *tree) begin(b *storage.Builder) {
	t.builder, t.root, t.top = b, target.Of(b.Target()), t.NewRoot()
	t.mayHaveLiteralKeys = t.root.HasKeysLikePaths() || t.root.Kind() == target.Map
}

// release forgets the input, and returns t to the pool.
func (t *tree) release() {
	if t.Size()+cap(t.sortedKeys)+cap(t.steps) > maxPooledParts {
		return
	}
	t.Reset()
	clear(t.steps[:cap(t.steps)])
	clear(t.sortedKeys)
	t.builder, t.root, t.sortedKeys = nil, target.Shape{}, t.sortedKeys[:0]
	trees.Put(t)
}

func (t *tree) addValue(n *node, text string, keyAt, at int) error {
	if n.Data.hasValue {
		if n.Data.more == nil {
			n.Data.more = t.NewRoot()
		}
		n = t.Append(n.Data.more)
	}
	n.Data.text, n.Data.hasValue, n.Data.valueKeyAt, n.Origin = text, true, int32(keyAt), int32(at)
	return t.builder.Spend(keyAt, t.Growth())
}

// values yields n, and then the node of each further value.
func (t *tree) values(n *node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if yield(n) && n.Data.more != nil {
			t.Children(n.Data.more)(yield)
		}
	}
}

// reach returns the node that a key names, and adds those that are new on the way.
func (t *tree) reach(key string, at int) (*node, error) {
	if nameLength(key) == len(key) || t.mayHaveLiteralKeys && isLiteralKey(t.root, key) {
		return t.child(t.top, step{name: key}, at), nil
	}
	maxSteps := t.builder.Settings().MaxDepth
	steps, isPath := splitKey(t.steps[:0], key, maxSteps+1)
	if t.steps = steps; !isPath {
		return t.child(t.top, step{name: key}, at), nil
	}
	if len(steps) > maxSteps {
		return nil, t.builder.TooDeep(at)
	}
	n := t.top
	for i, s := range steps {
		if s.style == appending {
			n.Data.isList, n.Data.isAmbiguous = true, n.Data.isAmbiguous || i < len(steps)-1
			break
		}
		n = t.child(n, s, at)
	}
	return n, nil
}

// isLiteralKey reports whether the top object takes a key as it is, dots and brackets too.
func isLiteralKey(root target.Shape, key string) bool {
	if root.Kind() != target.Map {
		field, _ := root.Member(key)
		return root.HasKeysLikePaths() && field.Declared
	}
	values := root.Elem()
	return values.Kind().IsScalar() || values.Kind() == target.List && values.Elem().Kind().IsScalar()
}

// child returns the node for a step from parent, and adds it if it is new.
func (t *tree) child(parent *node, s step, at int) *node {
	n := t.Find(parent, s.name)
	if n == nil {
		n = t.Add(parent, s.name)
		n.KeyOrigin, n.Data.style = int32(at), s.style
	}
	return n
}
