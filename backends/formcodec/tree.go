package formcodec

import (
	"fmt"
	"sync"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A tree groups the pairs of a form by the steps of their keys, as the pairs for one value
// need not stand together. Its nodes and values refer to each other by index, where 0 is none.
type tree struct {
	builder *storage.Builder
	root    target.Shape
	// mayHaveLiteralKeys is false for most targets, and saves asking about each key.
	mayHaveLiteralKeys bool

	nodes  []node // the top object is the first
	values []value
	// wideChildren finds the children of the nodes that have too many to search.
	wideChildren map[edge]int32

	// These are scratch space.
	steps      []step
	elements   []int32
	sortedKeys []string
}

// A node is all that the pairs say about one path.
type node struct {
	step
	// keyAt is the offset of the first key that leads here.
	keyAt int32

	firstChild, lastChild, nextSibling, childCount int32
	firstValue, lastValue                          int32
	// childNames has a bit for the hash of each child's name, so a new one mostly needs no search.
	childNames uint32
	// isList means that a key for the node's values ends in [].
	isList bool
	// isAmbiguous means that a key goes on after [].
	isAmbiguous bool
}

type value struct {
	text            string
	keyAt, at, next int32
}

type edge struct {
	parent int32
	name   string
}

const (
	// maxSearched is the most children that are quicker to compare than to hash.
	maxSearched = 12
	// maxParts bounds the memory for a form, in which two bytes can ask for a node.
	maxParts       = 1 << 20
	maxPooledParts = 1 << 14
)

var tooManyParts = fmt.Sprintf("the form has more than %d keys and steps", maxParts)

var trees = sync.Pool{New: func() any { return &tree{wideChildren: map[edge]int32{}} }}

func (t *tree) begin(b *storage.Builder) {
	t.builder, t.root = b, target.Of(b.Target())
	t.mayHaveLiteralKeys = t.root.HasKeysLikePaths() || t.root.Kind() == target.Map
	t.nodes, t.values = append(t.nodes, node{}), append(t.values, value{})
}

// release forgets the input, and returns t to the pool.
func (t *tree) release() {
	if cap(t.nodes)+cap(t.values)+cap(t.sortedKeys)+cap(t.steps) > maxPooledParts {
		return
	}
	clear(t.nodes)
	clear(t.values)
	if len(t.wideChildren) > 0 {
		clear(t.wideChildren)
	}
	clear(t.steps[:cap(t.steps)])
	clear(t.sortedKeys)
	t.builder, t.root = nil, target.Shape{}
	t.nodes, t.values, t.sortedKeys = t.nodes[:0], t.values[:0], t.sortedKeys[:0]
	trees.Put(t)
}

func (t *tree) addValue(n int32, v value) error {
	if len(t.nodes)+len(t.values) > maxParts {
		return t.builder.Fault(int(v.keyAt), errors.ErrLimit, tooManyParts)
	}
	owner, added := &t.nodes[n], int32(len(t.values))
	t.values = append(t.values, v)
	if owner.firstValue == 0 {
		owner.firstValue = added
	} else {
		t.values[owner.lastValue].next = added
	}
	owner.lastValue = added
	return nil
}

// reach returns the node that a key names, and adds those that are new on the way.
func (t *tree) reach(key string, at int32) (n int32, err error) {
	if nameLength(key) == len(key) || t.mayHaveLiteralKeys && isLiteralKey(t.root, key) {
		return t.child(0, step{name: key}, at), nil
	}
	maxSteps := t.builder.Settings().MaxDepth
	steps, isPath := splitKey(t.steps[:0], key, maxSteps+1)
	if t.steps = steps; !isPath {
		return t.child(0, step{name: key}, at), nil
	}
	if len(steps) > maxSteps {
		return 0, t.builder.TooDeep(int(at))
	}
	for i, s := range steps {
		if s.style == appending {
			t.nodes[n].isList = true
			t.nodes[n].isAmbiguous = t.nodes[n].isAmbiguous || i < len(steps)-1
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
func (t *tree) child(parent int32, s step, at int32) int32 {
	bit := uint32(1) << (keys.QuickHash(s.name) % 32)
	if t.nodes[parent].childNames&bit != 0 {
		if found := t.find(parent, s.name); found != 0 {
			return found
		}
	}
	added := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{step: s, keyAt: at})
	p := &t.nodes[parent]
	if p.firstChild == 0 {
		p.firstChild = added
	} else {
		t.nodes[p.lastChild].nextSibling = added
	}
	p.lastChild, p.childNames = added, p.childNames|bit
	if p.childCount++; p.childCount > maxSearched {
		t.wideChildren[edge{parent, s.name}] = added
	}
	return added
}

func (t *tree) find(parent int32, name string) int32 {
	p := &t.nodes[parent]
	if t.nodes[p.lastChild].name == name { // pairs mostly come in groups
		return p.lastChild
	}
	for i, child := 0, p.firstChild; i < maxSearched && child != 0; i, child = i+1, t.nodes[child].nextSibling {
		if t.nodes[child].name == name {
			return child
		}
	}
	if p.childCount <= maxSearched {
		return 0
	}
	return t.wideChildren[edge{parent, name}]
}
