package envvars

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/options"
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
	// Prefix is what their names start with.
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
func Arrange(variables []Variable, t storage.Target, rules Rules) (*Tree, error) {
	root := &node{shape: target.Of(t), isObject: true, prefix: rules.Prefix}
	if _, err := Names(root.shape, rules.Prefix); err != nil {
		return nil, err
	}
	a := arranger{variables: variables, isRead: make([]bool, len(variables)), objects: map[string]*node{}, maxDepth: storage.DefaultSettings().MaxDepth}
	if config, ok := t.Options.(*options.Config); ok {
		a.exactNames, a.maxDepth = config.Tolerance == keys.Exact, config.MaxDepth
	}
	a.isPartial = rules.Partial
	a.index(rules.Prefix)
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
	// entries has the variables with the prefix, sorted by folded name.
	entries []entry
	// objects has the nodes that are objects, by folded prefix.
	objects map[string]*node
	// longestPrefix is the length of the longest of those.
	longestPrefix int
}

type entry struct {
	folded string
	index  int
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

func (a *arranger) index(prefix string) {
	prefix = a.fold(prefix)
	for i, v := range a.variables {
		if folded := a.fold(v.Name); strings.HasPrefix(folded, prefix) && folded != prefix {
			a.entries = append(a.entries, entry{folded, i})
		}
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
		if spelled := a.variables[e.index].Name; spelled == name {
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
		name := object.prefix + NameOf(f)
		a.addField(object, f.Key, name, f.Shape, depth)
		for _, alias := range f.Aliases {
			if aliasName := object.prefix + nameOfKey(alias); a.fold(aliasName) != a.fold(name) {
				a.addField(object, alias, aliasName, f.Shape, depth)
			}
		}
	}
	if !a.isPartial {
		a.addRequiredObjects(object)
	}
}

// addField adds what is set for one key of an object: its variable, or those of its parts.
func (a *arranger) addField(object *node, key, name string, s target.Shape, depth int) {
	assignments := a.find(name)
	// Two cases of a union may spell one name. If both got its parts, a recursive union would
	// double the work at each level.
	if HasParts(s) && a.anyStartsWith(name+separator) && a.objects[a.fold(name+separator)] == nil {
		parts := &node{key: key, shape: s, isObject: true, prefix: name + separator, first: len(a.variables)}
		a.fill(parts, depth+1)
		if len(assignments) == 0 || parts.hasVariables() || s.Kind() == target.Map {
			object.add(parts)
			a.addToParts(object, parts, assignments)
			return
		}
		delete(a.objects, a.fold(parts.prefix))
	}
	for _, i := range assignments {
		a.addValue(object, key, s, i)
	}
}

func (a *arranger) addValue(object *node, key string, s target.Shape, i int) {
	object.add(&node{key: key, shape: s, variable: &a.variables[i], first: i})
	a.isRead[i] = true
}

// addToParts deals with the variable of a whole object whose parts are set too. It has
// further members as JSON, or the shorthand field. Any other text in it is probably for
// another program, as USER is beside USER_ID.
func (a *arranger) addToParts(object, parts *node, assignments []int) {
	fields := parts.shape.Fields()
	shorthand := slices.IndexFunc(fields, func(f target.Field) bool { return f.Shorthand })
	for _, i := range assignments {
		switch members := jsonMembers(a.variables[i].Value); {
		case members != nil && parts.variable == nil:
			parts.variable, parts.jsonKeys, parts.first, a.isRead[i] = &a.variables[i], members, i, true
		case members != nil || parts.shape.Kind() == target.Map:
			a.addValue(object, parts.key, parts.shape, i)
		case shorthand >= 0:
			a.addValue(parts, fields[shorthand].Key, fields[shorthand].Shape, i)
		}
	}
}

// addRequiredObjects adds an empty object for each required struct that has no variable.
// A fault then names each variable that is missing, and not just their common prefix.
func (a *arranger) addRequiredObjects(object *node) {
	for _, f := range object.shape.Fields() {
		if f.Optional || f.Shape.Nullable() || f.Shape.Kind() != target.Struct {
			continue
		}
		inner := object.byKey[f.Key]
		if inner == nil {
			inner = &node{key: f.Key, shape: f.Shape, isObject: true, prefix: object.prefix + NameOf(f) + separator, first: len(a.variables)}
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
		key := a.variables[e.index].Name[end:]
		f, isMember := object.shape.Member(key)
		switch {
		case f.Declared && (object.byKey[key] != nil || HasParts(f.Shape)):
		case isMember || object.shape.Kind() == target.Unknown:
			a.addValue(object, key, f.Shape, e.index)
		case end > len(rules.Prefix) && !object.hasVariables():
			continue // an unknown key must not bring an optional struct into being
		case !rules.Partial && (!rules.Shared || rules.Prefix != ""):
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
		return !m.hasVariables() && (!m.isRequired || isSetOtherwise(m))
	})
	clear(n.byKey)
	for _, m := range n.members {
		m.settle()
		n.first, n.byKey[m.key] = min(n.first, m.first), m
	}
	slices.SortStableFunc(n.members, func(x, y *node) int { return cmp.Compare(x.first, y.first) })
}
