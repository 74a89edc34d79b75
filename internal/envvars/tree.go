package envvars

import (
	"cmp"
	stderrors "errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/keytree"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A Tree is a set of variables, nested as the fields that they are for. It does not
// change once [Arrange] has returned it.
type Tree struct {
	// Prefix is the [FullPrefix], and Names has the [Names] with it.
	Prefix string
	Names  []string
	// Unread has the variables with the prefix that nothing in the target reads.
	Unread []Variable
	// FileFaults has those whose files gave no value.
	FileFaults []FileFault

	nodes keytree.Tree[*Variable, member]
	root  *node
	// given has all the variables, and isPartial is [Rules.Partial].
	given     []Variable
	isPartial bool
	// secretNames has the names that end in the key of a secret map, and how each may be shown.
	secretNames map[string]string
}

// A node is an object or a list whose parts are variables, or else the value of its Origin. The Origin of an object has further
// members as JSON, or is nil. The KeyOrigin is a variable whose name has the key.
type node = keytree.Node[*Variable, member]

type member struct {
	shape target.Shape
	// first is the index of the first variable in the node.
	first int
	// isRequired keeps an object that has no members, and isDropped marks one that is not kept.
	isRequired, isDropped bool
	// object is nil for a value.
	*object

	between *textvalue.Separators
	// content is that of the file that gave the value.
	content []byte
	// err says why the file of an env tag could not be read, or the text not be expanded.
	err error
}

type object struct {
	// prefix is what the names of its variables start with.
	prefix string
	depth  int
	// isList means that the keys are indexes, in rising order.
	isList bool
	// isKept marks an element that is there under a dialect, even if no field reads its variables.
	isKept bool
	// jsonKeys has the keys of the members that are given as JSON.
	jsonKeys map[string]bool
	isSecret bool
	// isTooDeep means that its fields were not looked for. The Builder refuses it.
	isTooDeep bool
}

// Write writes the object that the variables make up. Each value stands at its offset in
// the file, and each fault in the Document will have its variable as its Source.
func (t *Tree) Write(b *storage.Builder) error {
	b.SetOrigin(storage.Origin{Source: t.Source, SourceWithin: t.sourceWithin, NearMiss: t.nearMiss})
	if err := b.Spend(0, 0); err != nil { // Arrange may have gone past the limit
		return err
	}
	return t.write(t.root, b)
}

func (t *Tree) write(n *node, b *storage.Builder) error {
	switch v, m := n.Origin, &n.Data; {
	case m.err != nil:
		fault := b.Fault(v.ValueAt, m.err, "")
		fault.Source = v.Name
		return fault
	case m.content != nil && m.shape.Kind() == target.Bytes:
		return b.At(v.ValueAt).Bytes(m.content)
	case m.object == nil:
		return textvalue.WriteVariable(b.At(v.ValueAt), m.shape, v.Value, *m.between)
	case m.isList:
		return t.writeElements(n, b)
	}
	if err := b.BeginObject(); err != nil {
		return err
	}
	if n.Origin != nil {
		if err := writeJSONMembers(b, n.Origin); err != nil {
			return err
		}
	}
	members := slices.AppendSeq(make([]*node, 0, n.Len()), t.nodes.Children(n))
	slices.SortStableFunc(members, func(x, y *node) int { return cmp.Compare(x.Data.first, y.Data.first) })
	for _, m := range members {
		if m.Data.isDropped {
			continue
		}
		_ = b.At(cmp.Or(m.KeyOrigin, &noVariable).NameAt).Key(m.Key) // a Builder's first error sticks
		if err := t.write(m, b); err != nil {
			return err
		}
	}
	return b.EndObject()
}

var noVariable Variable

// jsonMembers returns the keys of the JSON object in text, or nil if it is not one.
func jsonMembers(text string) map[string]bool {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "{") || !textvalue.IsJSONContainer(text) {
		return nil
	}
	names, settings := map[string]bool{}, storage.DefaultSettings()
	if doc, err := parseJSON(text, &settings); err == nil { // a limit is reported when it is written
		for key := range doc.Members(0) {
			names[string(doc.Text(key))] = true
		}
	}
	return names
}

func parseJSON(text string, settings *storage.Settings) (*storage.Document, error) {
	var b storage.Builder
	b.Reset(settings, len(text))
	if err := jsonevents.Parse([]byte(strings.TrimSpace(text)), &b); err != nil {
		return nil, err
	}
	return b.Finish()
}

// writeJSONMembers adds the members of a JSON object to the object that b has open.
func writeJSONMembers(b *storage.Builder, v *Variable) error {
	doc, err := parseJSON(v.Value, b.Settings())
	if fault, ok := stderrors.AsType[*errors.DecodingError](err); ok {
		placed := b.Fault(v.ValueAt, fault.Err, fault.Detail)
		placed.Source = v.Name
		return placed
	} else if err != nil {
		return err
	}
	for key, value := range doc.Members(0) {
		_ = b.At(v.ValueAt).Key(string(doc.Text(key))) // a Builder's first error sticks
		if _, err := doc.Emit(value, b); err != nil {
			return err
		}
	}
	return nil
}

// Source returns the name of the variable that the value at a path comes from, or would
// come from if it were set. An object of several variables has a name such as APP_DB_*.
// The top object has none.
func (t *Tree) Source(path errors.Path) string {
	n, rest := t.follow(path)
	switch {
	case n.Data.object == nil || len(rest) > 0 && n.Data.jsonKeys[rest[0].Name]:
		return n.Origin.Name
	case len(rest) > 0:
		return nameOfMember(n.Data.prefix, n.Data.shape, rest[0].Name)
	case n == t.root:
		return ""
	}
	return n.Data.prefix + "*"
}

func nameOfMember(prefix string, object target.Shape, key string) string {
	f, ok := object.Member(key)
	if !ok {
		f.Key = key
	}
	return prefix + NameOf(f)
}

// A sourceFunc is [Tree.Source] for some of the paths.
type sourceFunc = func(errors.Path) string

// sourceWithin returns the Source for one value, which does not refer to the Tree.
func (t *Tree) sourceWithin(path errors.Path) sourceFunc {
	n, rest := t.follow(path)
	if len(rest) > 0 {
		return sourceNamed(t.Source(path))
	}
	source, depth := t.sourceBelow(n), len(path)
	return func(whole errors.Path) string { return source(whole[min(depth, len(whole)):]) }
}

func sourceNamed(name string) sourceFunc { return func(errors.Path) string { return name } }

// sourceBelow returns the Source for paths that start at n.
func (t *Tree) sourceBelow(n *node) sourceFunc {
	if n.Data.object == nil {
		return sourceNamed(n.Origin.Name)
	}
	members := map[string]sourceFunc{}
	for m := range t.nodes.Children(n) {
		if !m.Data.isDropped {
			members[m.Key] = t.sourceBelow(m)
		}
	}
	for key := range n.Data.jsonKeys {
		members[key] = sourceNamed(n.Origin.Name)
	}
	prefix, shape, isTop := n.Data.prefix, n.Data.shape, n == t.root
	return func(path errors.Path) string {
		switch {
		case len(path) == 0 && isTop:
			return ""
		case len(path) == 0:
			return prefix + "*"
		case members[path[0].String()] != nil: // the key of an element is its index
			return members[path[0].String()](path[1:])
		}
		return nameOfMember(prefix, shape, path[0].Name)
	}
}

// IsInJSON reports whether the last key of a path stands in the text of a variable, and not in its name.
func (t *Tree) IsInJSON(path errors.Path) bool {
	_, rest := t.follow(path)
	return len(rest) > 0
}

// follow goes along a path for as long as its keys are in the names of variables.
func (t *Tree) follow(path errors.Path) (n *node, rest errors.Path) {
	for n = t.root; len(path) > 0; path = path[1:] {
		next := t.nodes.Find(n, path[0].Name)
		if path[0].IsIndex && n.Data.object != nil && n.Data.isList {
			next = t.nodes.Find(n, strconv.Itoa(path[0].Index))
		}
		if next == nil || next.Data.isDropped || n.Data.jsonKeys[path[0].Name] {
			break
		}
		n = next
	}
	return n, path
}

// Shown returns the name of a variable with a mask for the key of a secret map. The Tree may be nil.
func (t *Tree) Shown(name string) string {
	if t == nil {
		return name
	}
	return cmp.Or(t.secretNames[name], name)
}
