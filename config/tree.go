package config

import (
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/keytree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A tree is the merged layers.
type tree struct {
	keytree.Tree[origin, value]
	root *node
	// byWord finds a key of hand-written code in any spelling. See merger.memberFor.
	byWord map[wordIn]*node
	// lastFit has, for an object that is an untagged union, a case that reads all its keys.
	lastFit map[*node]*model.Case
}

type wordIn struct {
	object *node
	word   string
}

// A node is an object, a list or a scalar. Its Key is that of its field, or without a field the key
// as it was typed. A scalar is the value at its Origin. The Origin of an object is the last file
// that has it, or without one the last layer.
type node = keytree.Node[origin, value]

type value struct {
	// kind is KindInvalid as long as no layer has given the value.
	kind storage.Kind
	// isRemoved means that the value is a null which has removed the member. It is kept
	// to say where a required key went missing.
	isRemoved bool
	// spelling is the key as the last layer has it, if the merged view reads that spelling too.
	spelling string
	// shape is the type in the merged view. It is nil where that is a plain scalar. See shapeOf.
	shape *target.Shape
	// holder is the object that has the key in the layer of the KeyOrigin.
	holder *holder
	// replacement is nil for a scalar that is as its layer has it.
	replacement *replacement
	// fallback is the field's value in [Defaults], to which a null returns, or nil.
	fallback *origin
}

// A holder is one object in a layer, with its type there.
type holder struct {
	n     int
	shape target.Shape
}

// A replacement is the content of a scalar after its variables have been expanded, or the reason
// why they could not be.
type replacement struct {
	doc   *storage.Document
	fault *errors.DecodingError
}

// become gives n a new value without parts. It keeps its key.
func become(n *node, from origin, kind storage.Kind, s target.Shape) {
	n.Clear()
	n.Origin, n.Data.kind, n.Data.isRemoved, n.Data.shape, n.Data.replacement = from, kind, false, nil, nil
	if kind >= storage.KindArray || !s.Kind().IsScalar() {
		n.Data.shape = new(s)
	}
}

func shapeOf(n *node) target.Shape {
	if n.Data.shape == nil {
		return target.Shape{}
	}
	return *n.Data.shape
}

// isSet reports whether n, which may be nil, is a part of the merged settings.
func isSet(n *node) bool { return n != nil && n.Data.kind != storage.KindInvalid && !n.Data.isRemoved }

func isObject(n *node) bool { return isSet(n) && n.Data.kind == storage.KindObject }

// contentOf returns the place of a scalar's content.
func contentOf(n *node) (*storage.Document, int) {
	if r := n.Data.replacement; r != nil && r.doc != nil {
		return r.doc, 0
	}
	return n.Origin.layer.doc, n.Origin.n
}

// faultOf returns why the variables in a scalar could not be expanded, or nil.
func faultOf(n *node) *errors.DecodingError {
	if n.Data.replacement == nil {
		return nil
	}
	return n.Data.replacement.fault
}

// get returns a member that is set, or nil.
func (t *tree) get(object *node, key string) *node {
	if member := t.Find(object, key); isSet(member) {
		return member
	}
	return nil
}

// put returns the member for a field whose key stands in no layer.
func (t *tree) put(object *node, key string) *node {
	member := t.Find(object, key)
	if member == nil {
		member = t.Add(object, key)
	}
	member.KeyOrigin, member.Data.spelling, member.Data.holder = origin{}, key, nil
	return member
}

// wrap makes n an object or list whose only part is the value that n was.
func (t *tree) wrap(n *node, key string, from origin, kind storage.Kind, s target.Shape) {
	part := t.MoveDown(n, key)
	part.Data.spelling, part.Data.holder = key, nil
	n.Origin, n.Data.kind, n.Data.shape, n.Data.replacement = from, kind, new(s), nil
}

// alike returns the member whose key, which only hand-written code knows, is another spelling of key.
func (t *tree) alike(object *node, key string) *node {
	if member := t.byWord[wordIn{object, wordOf(key)}]; member != nil && t.Find(object, member.Key) == member {
		return member
	}
	return nil // there is none, or the object has been replaced since
}

// hasPart reports whether the test holds for a part of n that is set.
func (t *tree) hasPart(n *node, test func(part *node) bool) bool {
	for part := range t.Children(n) {
		if isSet(part) && test(part) {
			return true
		}
	}
	return false
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// wordOf returns what all spellings of a name have in common.
func wordOf(name string) string { return separators.Replace(keys.Fold(name)) }

// addRequiredSections gives an object an empty one for each struct that it needs and lacks.
// So the defaults in that struct apply, and a fault names each key that is missing in it.
func (t *tree) addRequiredSections(object *node) {
	s := shapeOf(object)
	if s.Kind() != target.Struct {
		return
	}
	for _, f := range s.Fields() {
		if envvars.NeedsObject(s, f) && isSection(f.Shape) && !f.IsTaggedRequired() && t.get(object, f.Key) == nil {
			section := t.put(object, f.Key)
			become(section, section.Origin, storage.KindObject, f.Shape) // a null that has removed it stays its origin
		}
	}
}

// writeAll sends the tree to b.
func (t *tree) writeAll(b *storage.Builder) error {
	if t.root.Origin.layer == nil && shapeOf(t.root).Kind() != target.Struct {
		return b.Blank()
	}
	keysAndValues := 0
	t.Walk(t.root, func(n *node) {
		if keysAndValues++; isObject(n) {
			keysAndValues += n.Len()
		}
	})
	b.ExpectCopies(keysAndValues)
	return t.write(t.root, b)
}

// write sends a value to b. What came from a file keeps its position and its tag, for
// the methods that ask.
func (t *tree) write(n *node, b *storage.Builder) error {
	switch kind, from := n.Data.kind, n.Origin; {
	case kind == storage.KindNull && from.layer.doc.IsBlank(from.n):
		return b.Null()
	case kind < storage.KindArray:
		return b.Copy(contentOf(n))
	case from.layer != nil && from.layer.doc.Is(from.n, kind) && !from.layer.doc.IsBlank(from.n):
		_ = b.CopyHead(from.layer.doc, from.n) // a Builder's first error sticks
	case kind == storage.KindArray:
		_ = b.BeginArray()
	default:
		_ = b.BeginObject()
	}
	if isObject(n) {
		return t.writeMembers(n, b)
	}
	for element := range t.Children(n) {
		if err := t.write(element, b); err != nil {
			return err
		}
	}
	return b.EndArray()
}

func (t *tree) writeMembers(object *node, b *storage.Builder) error {
	t.addRequiredSections(object)
	for member := range t.Children(object) {
		switch from := member.KeyOrigin; {
		case !isSet(member):
			continue
		case from.layer != nil && string(from.layer.doc.Text(from.n)) == member.Data.spelling:
			_ = b.CopyHead(from.layer.doc, from.n) // a Builder's first error sticks
		default:
			if err := b.Key(member.Data.spelling); err != nil { // this ends sections that would go on past the limit on depth
				return err
			}
		}
		if err := t.write(member, b); err != nil {
			return err
		}
	}
	return b.EndObject()
}

// A place is as far as a path leads in the tree.
type place struct {
	node *node
	// rest has the steps that lead on from the node.
	rest errors.Path
	// nearest is the origin of the node, or else of the innermost value around it that has one.
	nearest origin
}

// keyOrigin returns where the last key of the path stands, if the tree has it.
func (at place) keyOrigin() origin {
	if len(at.rest) > 0 {
		return origin{}
	}
	return at.node.KeyOrigin
}

func (t *tree) follow(path errors.Path) place {
	at := place{node: t.root, rest: path, nearest: t.root.Origin}
	for ; len(at.rest) > 0; at.rest = at.rest[1:] {
		next := t.part(at.node, at.rest[0])
		if next == nil {
			break
		}
		if at.node = next; next.Origin.layer != nil {
			at.nearest = next.Origin
		}
	}
	return at
}

// part returns an element, or the member that a key stands for in any of its spellings, or nil.
func (t *tree) part(n *node, step errors.CodingKey) *node {
	switch {
	case step.IsIndex && n.Data.kind == storage.KindArray:
		return t.Element(n, step.Index)
	case step.IsIndex || !isObject(n):
		return nil
	}
	member := t.Find(n, step.Name)
	if member == nil {
		if f, _ := fieldFor(shapeOf(n), step.Name); f.Declared {
			member = t.Find(n, f.Key)
		} else {
			member = t.alike(n, step.Name)
		}
	}
	if member == nil || member.Data.kind == storage.KindInvalid {
		return nil
	}
	return member
}
