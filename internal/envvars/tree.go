package envvars

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A Tree is a set of variables, nested as the fields that they are for. It does not
// change once [Arrange] has returned it.
type Tree struct {
	root   *node
	unread []Variable
}

// A node is an object with members, or else the value of one variable.
type node struct {
	key   string
	shape target.Shape
	// variable has the value. In an object it has further members, as JSON, or is nil.
	variable *Variable
	// tag is that of the value's field. Under its word file, content is that of the file.
	tag     model.EnvTag
	content []byte
	// err says why the variable's file could not be read, or its text not be expanded.
	err error
	// jsonKeys has the keys of those further members.
	jsonKeys map[string]bool

	isObject bool
	// prefix is what the names of an object's variables start with.
	prefix  string
	members []*node
	byKey   map[string]*node
	// isRequired keeps an object that has no members.
	isRequired bool
	// isTooDeep marks an object whose fields were not looked for. The Builder refuses it.
	isTooDeep bool
	// first is the index of the first variable in the node.
	first int
}

// Rules say which variables are for the target.
type Rules struct {
	// Prefix is what their names start with. After a prefix such as APP, a name may have
	// an underscore or not.
	Prefix string
	// Shared means that the variables are those of a process, so that most are for other
	// programs. Without a Prefix, one that no field reads is then not an unknown key.
	Shared bool
	// Partial means that the variables are one source among several. The Tree then has
	// only what they set: no empty object for a required struct, and no unknown key.
	Partial bool
}

// Arrange finds the variables for each field of the target. A name matches in other
// letter case if no variable has it exactly. The error is that of [Names].
func Arrange(variables []Variable, t storage.Target, settings *storage.Settings, rules Rules) (*Tree, error) {
	givenPrefix := rules.Prefix
	rules.Prefix = FullPrefix(target.Of(t), givenPrefix)
	root := &node{shape: target.Of(t), isObject: true, prefix: rules.Prefix}
	if _, err := Names(root.shape, rules.Prefix); err != nil {
		return nil, err
	}
	a := arranger{
		variables: variables, isRead: make([]bool, len(variables)), objects: map[string]*node{}, filled: map[typeAtPrefix]bool{},
		maxDepth: settings.MaxDepth, maxSize: settings.MaxSize, exactNames: root.shape.MatchesExactly(), isPartial: rules.Partial,
	}
	a.index(givenPrefix, rules.Prefix)
	a.fill(root, 1)
	tree := &Tree{root: root}
	for _, e := range a.entries {
		if !a.isRead[e.index] {
			a.placeLeftover(e, rules)
		}
	}
	for _, e := range slices.SortedFunc(slices.Values(a.entries), func(x, y entry) int { return cmp.Compare(x.index, y.index) }) {
		if !a.isRead[e.index] && (!rules.Shared || rules.Prefix != "") {
			tree.unread = append(tree.unread, variables[e.index])
		}
	}
	root.settle()
	return tree, nil
}

// Unread returns the variables with the prefix that nothing in the target reads.
func (t *Tree) Unread() []Variable { return t.unread }

type arranger struct {
	variables  []Variable
	isRead     []bool
	exactNames bool
	isPartial  bool
	maxDepth   int
	maxSize    int
	// entries has the variables with the prefix, sorted by folded name.
	entries []entry
	// objects has the nodes that are objects, by folded prefix.
	objects map[string]*node
	// longestPrefix is the length of the longest of those.
	longestPrefix int
	// filled has the types that have been given the variables with a prefix.
	filled map[typeAtPrefix]bool

	// values has all the variables by name, once one is expanded. expanded counts the bytes added.
	values   map[string]string
	expanded int
}

type typeAtPrefix struct {
	goType reflect.Type
	prefix string
}

type entry struct {
	// name is the variable's, with the [FullPrefix].
	name, folded string
	index        int
}

// fold returns the form that all matching spellings of a name share. It changes only
// ASCII letters, so that offsets in it are also those in the name.
func (a *arranger) fold(name string) string {
	if a.exactNames {
		return name
	}
	folded := []byte(name)
	for i, c := range folded {
		if 'a' <= c && c <= 'z' {
			folded[i] = c - 'a' + 'A'
		}
	}
	return string(folded)
}

func (a *arranger) index(givenPrefix, fullPrefix string) {
	given, full := a.fold(givenPrefix), a.fold(fullPrefix)
	for i, v := range a.variables {
		name, folded := v.Name, a.fold(v.Name)
		if !strings.HasPrefix(folded, given) || folded == given || folded == full {
			continue
		}
		if !strings.HasPrefix(folded, full) {
			name = name[:len(given)] + separator + name[len(given):]
		}
		a.entries = append(a.entries, entry{name, a.fold(name), i})
	}
	slices.SortStableFunc(a.entries, func(x, y entry) int { return strings.Compare(x.folded, y.folded) })
}

// from returns the entries from the first that does not sort before folded.
func (a *arranger) from(folded string) []entry {
	i, _ := slices.BinarySearchFunc(a.entries, folded, func(e entry, name string) int { return strings.Compare(e.folded, name) })
	return a.entries[i:]
}

func (a *arranger) anyStartsWith(prefix string) bool {
	entries := a.from(a.fold(prefix))
	return len(entries) > 0 && strings.HasPrefix(entries[0].folded, a.fold(prefix))
}

// find returns the indexes of the assignments to a name.
func (a *arranger) find(name string) []int {
	var exact, other []int
	folded := a.fold(name)
	lower := strings.ToLower(name)
	for _, e := range a.from(folded) {
		if e.folded != folded {
			break
		}
		if e.name == name {
			exact = append(exact, e.index)
		} else {
			other = append(other, e.index)
		}
	}
	if exact == nil && other == nil && !a.exactNames && a.fold(lower) != folded { // it has letters beyond ASCII
		return a.find(lower)
	}
	if exact != nil {
		return exact
	}
	return other
}

// fill gives an object the variables of its fields.
func (a *arranger) fill(object *node, depth int) {
	a.objects[a.fold(object.prefix)] = object
	a.longestPrefix = max(a.longestPrefix, len(object.prefix))
	if depth > a.maxDepth {
		object.isTooDeep = true
		return
	}
	for _, f := range object.shape.Fields() {
		name := NameOf(f)
		a.addField(object, f.Key, name, f, depth)
		for _, alias := range f.Aliases {
			if aliasName := nameOfKey(alias); a.fold(aliasName) != a.fold(name) {
				a.addField(object, alias, aliasName, f, depth)
			}
		}
	}
	if !a.isPartial {
		a.addRequiredObjects(object)
	}
}

// addField adds what is set for one key of an object: its variable, or those of its parts.
func (a *arranger) addField(object *node, key, name string, f target.Field, depth int) {
	assignments := a.find(object.prefix + name)
	if prefix := object.prefix + PrefixOf(f, name); HasParts(f.Shape) && a.anyStartsWith(prefix) && a.claimPrefix(prefix, f) {
		parts := &node{key: key, shape: f.Shape, isObject: true, prefix: prefix, first: len(a.variables)}
		a.fill(parts, depth+1)
		if len(assignments) == 0 || parts.hasVariables() || f.Shape.Kind() == target.Map {
			object.add(parts)
			a.addToParts(object, parts, f, assignments)
			return
		}
		delete(a.objects, a.fold(parts.prefix))
	}
	for _, i := range assignments {
		a.addValue(object, key, f, i)
	}
}

// claimPrefix reports whether f is to get the variables with a prefix. Two cases of a union may
// spell one name, and if both got its parts, a recursive union would double the work at each
// level. Only structs of different types may share a prefix, by their envPrefix tags.
func (a *arranger) claimPrefix(prefix string, f target.Field) bool {
	claim := typeAtPrefix{f.Shape.Type(), a.fold(prefix)}
	isFree := a.objects[claim.prefix] == nil || TagOf(f).Prefix != "" && !a.filled[claim]
	a.filled[claim] = true
	return isFree
}

func (a *arranger) addValue(object *node, key string, f target.Field, i int) {
	value := &node{key: key, shape: f.Shape, tag: TagOf(f), variable: &a.variables[i], first: i}
	if a.isRead[i] = true; value.tag.Expand || value.tag.File {
		a.resolve(value)
	}
	if value.err != nil || value.variable.Value != "" || !countsAsUnset(f) {
		object.add(value)
	}
}

// addToParts deals with the variable of a whole object whose parts are set too. It has
// further members as JSON, or the shorthand field. Any other text in it is probably for
// another program, as USER is beside USER_ID.
func (a *arranger) addToParts(object, parts *node, f target.Field, assignments []int) {
	fields := parts.shape.Fields()
	shorthand := slices.IndexFunc(fields, func(f target.Field) bool { return f.Shorthand })
	for _, i := range assignments {
		switch members := jsonMembers(a.variables[i].Value); {
		case members != nil && parts.variable == nil:
			parts.variable, parts.jsonKeys, parts.first, a.isRead[i] = &a.variables[i], members, i, true
		case members != nil || parts.shape.Kind() == target.Map:
			a.addValue(object, parts.key, f, i)
		case shorthand >= 0:
			a.addValue(parts, fields[shorthand].Key, fields[shorthand], i)
		}
	}
}

// addRequiredObjects adds an empty object for each required struct that has no variable.
// A fault then names each variable that is missing, and not just their common prefix.
func (a *arranger) addRequiredObjects(object *node) {
	for _, f := range object.shape.Fields() {
		if !NeedsObject(object.shape, f) {
			continue
		}
		inner := object.byKey[f.Key]
		if inner == nil {
			inner = &node{key: f.Key, shape: f.Shape, isObject: true, prefix: object.prefix + PrefixOf(f, NameOf(f)), first: len(a.variables)}
			object.add(inner)
			a.addRequiredObjects(inner)
		}
		inner.isRequired = true
	}
}

// placeLeftover gives a variable that is no field's to the innermost object whose prefix
// it has. There it is an entry of a map, a key for hand-written code, or an unknown key.
func (a *arranger) placeLeftover(e entry, rules Rules) {
	for end := min(len(e.folded)-1, a.longestPrefix); end >= len(rules.Prefix); end-- {
		object := a.objects[e.folded[:end]]
		if object == nil {
			continue
		}
		key := e.name[end:]
		f, isMember := object.shape.Member(key)
		isForTarget := !rules.Shared || rules.Prefix != ""
		switch known := object.byKey[f.Key]; {
		case f.Declared && HasParts(f.Shape) && (known == nil || !known.hasVariables()):
			a.addValue(object, f.Key, f, e.index)
		case f.Declared && (object.byKey[key] != nil || HasParts(f.Shape)): // a better spelling has set the field
		case !f.Declared && !f.Shape.Kind().IsScalar() && (isMember || isForTarget) && object.shape.SharesKeysWithMethods():
			a.addValue(object, key, target.Field{}, e.index) // that code may want one value where a rest field has lists
		case isMember || object.shape.Kind() == target.Unknown:
			a.addValue(object, key, f, e.index)
		case end > len(rules.Prefix) && !object.hasVariables():
			continue // an unknown key must not bring an optional struct into being
		case !rules.Partial && isForTarget:
			unknown := a.variables[e.index]
			if rules.Prefix == "" && unknown.MayBeBase64() {
				key, unknown.Name = secret.Mask, ""
			}
			unknown.Value = ""
			object.add(&node{key: key, variable: &unknown, first: e.index})
		}
		return
	}
}

func (n *node) add(member *node) {
	if n.byKey == nil {
		n.byKey = map[string]*node{}
	}
	n.members, n.byKey[member.key] = append(n.members, member), member
}

func (n *node) hasVariables() bool {
	return n.variable != nil || n.isTooDeep || slices.ContainsFunc(n.members, (*node).hasVariables)
}

// settle drops the objects that nothing is set for, and puts members in the order of the file.
func (n *node) settle() {
	isSetOtherwise := func(m *node) bool {
		f, _ := n.shape.Member(m.key)
		for key := range n.jsonKeys {
			if other, ok := n.shape.Member(key); ok && other.Key == f.Key {
				return true
			}
		}
		return slices.ContainsFunc(f.Aliases, func(alias string) bool { return n.byKey[alias] != nil && n.byKey[alias].hasVariables() })
	}
	n.members = slices.DeleteFunc(n.members, func(m *node) bool {
		return !m.hasVariables() && (!m.isRequired || n.byKey[m.key] != m || isSetOtherwise(m))
	})
	clear(n.byKey)
	for _, m := range n.members {
		m.settle()
		n.first, n.byKey[m.key] = min(n.first, m.first), m
	}
	slices.SortStableFunc(n.members, func(x, y *node) int { return cmp.Compare(x.first, y.first) })
}
