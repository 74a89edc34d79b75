package config

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A node is one value of the merged layers: an object, a list or a scalar.
type node struct {
	// origin is where the value came from. For an object that is the last file that
	// has it, or without one the last layer.
	origin origin
	kind   storage.Kind
	// shape is the value's type in the merged view.
	shape target.Shape

	// A scalar is value n of doc. That is its layer's document, unless the text has been
	// replaced, as by expanding a variable.
	doc *storage.Document
	n   int
	// fault says why a variable in the scalar could not be expanded.
	fault *errors.DecodingError

	elements []*node

	members []*member
	// byID finds a member by the key of its field, or without a field by its own key.
	byID map[string]*member
	// byWord finds a key of hand-written code in any spelling. See merger.memberFor.
	byWord map[string]*member
	// byKey is made when the first fault is traced.
	byKey map[string]*member
	// isBlank marks the top value when no layer has one.
	isBlank bool
}

// A member is one key of an object, and its value.
type member struct {
	// key is spelled as in the last layer, if the merged view reads that spelling too.
	key       string
	keyOrigin origin
	// parent is the object that has the key in that layer, and siblings is its type there.
	parent   int
	siblings target.Shape

	value *node
	// isRemoved means that the value is a null which has removed the member. It is kept
	// to say where a required key went missing.
	isRemoved bool
}

func newObject(from origin, shape target.Shape) *node {
	return &node{origin: from, kind: storage.KindObject, shape: shape, byID: map[string]*member{}}
}

func (o *node) isObject() bool { return o != nil && o.kind == storage.KindObject }

func (o *node) add(id string, m *member) *member {
	o.members, o.byID[id], o.byKey = append(o.members, m), m, nil
	return m
}

// put sets the member for a field, whose key stands in no layer.
func (o *node) put(key string, value *node) {
	if o.byID[key] == nil {
		o.add(key, new(member))
	}
	*o.byID[key], o.byKey = member{key: key, value: value}, nil
}

// get returns the value of a member, or nil.
func (o *node) get(id string) *node {
	if m := o.byID[id]; m != nil && !m.isRemoved {
		return m.value
	}
	return nil
}

func (o *node) hasMembers() bool {
	return slices.ContainsFunc(o.members, func(m *member) bool { return !m.isRemoved })
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// wordOf returns what all spellings of a name have in common.
func wordOf(name string) string { return separators.Replace(keys.Fold(name)) }

func (o *node) rememberWord(m *member) {
	if o.byWord == nil {
		o.byWord = map[string]*member{}
	}
	o.byWord[wordOf(m.key)] = m
}

// addRequiredSections gives an object an empty one for each struct that it needs and lacks.
// So the defaults in that struct apply, and a fault names each key that is missing in it.
func (o *node) addRequiredSections() {
	if o.shape.Kind() != target.Struct {
		return
	}
	for _, f := range o.shape.Fields() {
		declared := memberOf(f).Field
		if !envvars.NeedsObject(o.shape, f) || !isSection(f.Shape) || declared != nil && declared.Required {
			continue
		}
		if m := o.byID[f.Key]; m == nil {
			o.put(f.Key, newObject(origin{}, f.Shape))
		} else if m.isRemoved {
			o.put(f.Key, newObject(m.value.origin, f.Shape))
		}
	}
}

// write sends the tree to b. What came from a file keeps its position and its tag, for
// the methods that ask.
func (o *node) write(b *storage.Builder) error {
	switch {
	case o.isBlank && o.shape.Kind() != target.Struct:
		return b.Blank()
	case o.kind < storage.KindArray:
		return b.Copy(o.doc, o.n)
	case o.origin.layer != nil && o.origin.layer.doc.Is(o.origin.n, o.kind) && !o.origin.layer.doc.IsBlank(o.origin.n):
		_ = b.CopyHead(o.origin.layer.doc, o.origin.n) // a Builder's first error sticks
	case o.kind == storage.KindArray:
		_ = b.BeginArray()
	default:
		_ = b.BeginObject()
	}
	if o.isObject() {
		return o.writeMembers(b)
	}
	for _, element := range o.elements {
		if err := element.write(b); err != nil {
			return err
		}
	}
	return b.EndArray()
}

func (o *node) writeMembers(b *storage.Builder) error {
	o.addRequiredSections()
	for _, m := range o.members {
		switch from := m.keyOrigin; {
		case m.isRemoved:
			continue
		case from.layer != nil && string(from.layer.doc.Text(from.n)) == m.key:
			_ = b.CopyHead(from.layer.doc, from.n) // a Builder's first error sticks
		default:
			if err := b.Key(m.key); err != nil { // this ends sections that would go on past the limit on depth
				return err
			}
		}
		if err := m.value.write(b); err != nil {
			return err
		}
	}
	return b.EndObject()
}

// A place is as far as a path leads in the tree.
type place struct {
	node *node
	// member is the one whose value the node is, if the path ends there.
	member *member
	// rest has the steps that lead on from the node.
	rest errors.Path
	// nearest is the origin of the node, or else of the innermost value around it that has one.
	nearest origin
}

func (o *node) follow(path errors.Path) place {
	at := place{node: o, rest: path, nearest: o.origin}
	for len(at.rest) > 0 {
		step := at.rest[0]
		at.member = nil
		if step.IsIndex && step.Index < len(at.node.elements) {
			at.node = at.node.elements[step.Index]
		} else if at.member = at.node.memberNamed(step); at.member != nil {
			at.node = at.member.value
		} else {
			break
		}
		if at.rest = at.rest[1:]; at.node.origin.layer != nil {
			at.nearest = at.node.origin
		}
	}
	return at
}

func (o *node) memberNamed(step errors.CodingKey) *member {
	if step.IsIndex || !o.isObject() {
		return nil
	}
	if o.byKey == nil {
		o.byKey = make(map[string]*member, len(o.members))
		for _, m := range o.members {
			o.byKey[m.key] = m
		}
	}
	if m := o.byKey[step.Name]; m != nil {
		return m
	}
	return o.byID[step.Name]
}

// walk calls visit for o and all the values in it.
func (o *node) walk(visit func(*node)) {
	visit(o)
	for _, element := range o.elements {
		element.walk(visit)
	}
	for _, m := range o.members {
		m.value.walk(visit)
	}
}
