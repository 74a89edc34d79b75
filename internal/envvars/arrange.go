package envvars

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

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
	// Files means that a value may be given as a file. See [FileSuffix].
	Files bool
	// ReadFile, unless nil, reads all files. It stops one byte beyond the limit.
	ReadFile func(path string, limit int) ([]byte, error)
}

// About what a variable and an object take in a Tree, and while that is arranged.
const arrangedBytes, objectBytes = 320, 480

// Arrange finds the variables for each field of b's target. A name matches in other
// letter case if no variable has it exactly. The error is that of [Names]. Past the limit on
// memory it leaves variables out, and b then refuses the Tree.
func Arrange(variables []Variable, b *storage.Builder, rules Rules) (*Tree, error) {
	if !b.Budget().Spend(int64(len(variables)) * arrangedBytes) {
		variables = nil
	}
	t, settings, givenPrefix := b.Target(), b.Settings(), prefixInCase(target.Of(b.Target()), rules.Prefix)
	rules.Prefix = FullPrefix(target.Of(t), givenPrefix)
	names, err := Names(target.Of(t), rules.Prefix)
	if err != nil {
		return nil, err
	}
	a := arranger{
		Tree: &Tree{Names: names, Prefix: rules.Prefix, secretNames: map[string]string{}}, rules: rules, variables: variables, budget: b.Budget(),
		isPlaced: make([]bool, len(variables)), objects: map[string]*node{}, filled: map[typeAtPrefix]bool{},
	}
	a.maxDepth, a.maxSize, a.exactNames = settings.MaxDepth, settings.MaxSize, target.Of(t).MatchesExactly()
	a.dialect, a.declared = DialectOf(target.Of(t)), InUpperCase(names)
	if rules.Files {
		a.variables = slices.Clone(variables)
	}

	a.root = a.nodes.NewRoot()
	a.root.Data = member{shape: target.Of(t), object: &object{prefix: rules.Prefix, depth: 1}}
	a.index(givenPrefix, rules.Prefix)
	a.fill(a.root)
	for _, e := range a.entries {
		for !a.isPlaced[e.index] && a.openEntry(e) {
		}
	}
	for _, e := range a.entries {
		if !a.isPlaced[e.index] {
			a.placeLeftover(e)
		}
	}
	for i, v := range variables {
		if !a.isPlaced[i] && rules.areAllForTarget() {
			a.Unread = append(a.Unread, v)
		}
	}
	a.given, a.isPartial = variables, rules.Partial
	a.settle(a.root)
	return a.Tree, nil
}

// areAllForTarget reports whether a variable with the prefix cannot be meant for another program.
func (r Rules) areAllForTarget() bool { return !r.Shared || r.Prefix != "" }

type arranger struct {
	*Tree
	rules     Rules
	budget    *storage.Budget
	variables []Variable
	// isPlaced marks the variables that a field reads, and those without the prefix.
	isPlaced          []bool
	dialect           *model.EnvDialect
	exactNames        bool
	maxDepth, maxSize int

	// entries has the variables with the prefix, sorted by folded name.
	entries []entry
	// objects has the nodes that are objects, by folded prefix.
	objects map[string]*node
	// longestPrefix is the length of the longest of those.
	longestPrefix int
	// filled has the types that have been given the variables with a prefix.
	filled map[typeAtPrefix]bool
	// declared has the variables of the fields in upper case.
	declared map[string]bool

	// values has all the variables by name, once one is expanded.
	values map[string]string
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
	a.entries = make([]entry, 0, len(a.variables))
	for i, v := range a.variables {
		name, folded := v.Name, a.fold(v.Name)
		if !strings.HasPrefix(folded, given) || folded == given || folded == full {
			a.isPlaced[i] = true
			continue
		}
		if !strings.HasPrefix(folded, full) {
			name = name[:len(given)] + separator + name[len(given):]
			folded = a.fold(name)
		}
		a.entries = append(a.entries, entry{name, folded, i})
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
func (a *arranger) fill(object *node) {
	prefix := object.Data.prefix
	a.objects[a.fold(prefix)], a.longestPrefix = object, max(a.longestPrefix, len(prefix))
	const copiesOfPrefix = 8
	if object.Data.depth > a.maxDepth || !a.budget.Spend(objectBytes+copiesOfPrefix*int64(len(prefix))) {
		object.Data.isTooDeep = true
		return
	}
	fields := object.Data.shape.Fields()
	a.eachName(fields, func(key, name string, f target.Field) { a.addField(object, key, name, f) })
	if a.rules.Files {
		a.eachName(fields, func(key, name string, f target.Field) { a.addFiles(object, key, prefix+name, f) })
	}
	if !a.rules.Partial {
		a.addRequiredObjects(object)
	}
}

// eachName calls visit for the key and the aliases of each field, with their part of a variable's name.
func (a *arranger) eachName(fields []target.Field, visit func(key, name string, f target.Field)) {
	for _, f := range fields {
		name := NameOf(f)
		visit(f.Key, name, f)
		for _, alias := range f.Aliases {
			if aliasName := nameOfKey(alias); a.fold(aliasName) != a.fold(name) {
				visit(alias, aliasName, f)
			}
		}
	}
}

// addField adds what is set for one key of an object: its variable, or those of its parts.
func (a *arranger) addField(object *node, key, name string, f target.Field) {
	assignments, prefix := a.assignmentsTo(object.Data.prefix+name, f), object.Data.prefix+PrefixOf(f, name)
	if !f.Declared { // an element or an entry
		prefix = object.Data.prefix + name + separator
		if a.rules.Partial && len(a.Names) < model.MaxSpreadFields {
			names, _ := Names(f.Shape, prefix) // they serve only to suggest one for a misspelling
			a.Names = append(a.Names, names...)
		}
	}
	if keyed, isSQLNull := f.Shape.AsFields(); isSQLNull && len(assignments) == 0 { // stored data has NAME_STRING and NAME_VALID
		isUnset := func(part target.Field) bool {
			return !a.anyStartsWith(prefix + NameOf(part))
		}
		if !slices.ContainsFunc(keyed.Fields(), isUnset) {
			f.Shape = keyed
		}
	}
	switch {
	case a.dialect != nil && f.Declared && hasOwnVariable(f): // to other libraries that is the only one
	case f.Shape.Kind() == target.List:
		a.addElements(object, key, prefix, f, assignments)
	case a.dialect != nil && HasParts(f.Shape):
		a.addNested(object, key, prefix, f)
	case HasParts(f.Shape) && a.anyStartsWith(prefix) && a.claimPrefix(prefix, f):
		parts := a.addObject(object, key, prefix, f)
		a.fill(parts)
		if len(assignments) == 0 || a.hasVariables(parts) || f.Shape.Kind() == target.Map || jsonMembers(a.variables[assignments[0]].Value) != nil {
			a.addToParts(object, parts, f, assignments)
			return
		}
		a.nodes.Walk(parts, func(inner *node) {
			if inner.Data.object != nil {
				delete(a.objects, a.fold(inner.Data.prefix))
			}
		})
	}
	for _, i := range assignments {
		a.addValue(object, key, f, i)
	}
}

// assignmentsTo returns the indexes of the assignments to the variable of a field.
func (a *arranger) assignmentsTo(name string, f target.Field) (assignments []int) {
	if hasOwnVariable(f) {
		assignments = a.find(name)
	}
	if bare := TagOf(f).BareName; assignments == nil && bare != "" {
		for i, v := range a.variables {
			if v.Name == bare {
				assignments = append(assignments, i)
			}
		}
	}
	return assignments
}

// addNested adds a struct under a dialect, where any number of them may share a prefix. Only one
// that holds itself is refused the prefix, as it would never end.
func (a *arranger) addNested(object *node, key, prefix string, f target.Field) {
	if claim := (typeAtPrefix{f.Shape.Type(), prefix}); !a.filled[claim] && (a.dialect.HasBareNames || a.anyStartsWith(prefix)) {
		a.filled[claim] = true
		nested := a.addObject(object, key, prefix, f)
		nested.Data.isKept = object.Data.isList
		a.fill(nested)
		delete(a.filled, claim)
		if prefix == object.Data.prefix { // an unknown variable must not bring the nested struct into being
			a.objects[prefix] = object
		}
	}
}

func (a *arranger) addObject(outer *node, key, prefix string, f target.Field) *node {
	n := a.nodes.Add(outer, key)
	n.Data = member{shape: f.Shape, first: len(a.variables), object: &object{prefix: prefix, depth: outer.Data.depth + 1, isSecret: isSecret(outer, f)}}
	return n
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

func (a *arranger) addValue(object *node, key string, f target.Field, i int) *node {
	n := a.nodes.Add(object, key)
	n.Origin, n.Data, a.isPlaced[i] = &a.variables[i], member{shape: f.Shape, first: i, between: &textvalue.Usual}, true
	if between := SeparatorsOf(f); between != textvalue.Usual {
		n.Data.between = new(between)
	}
	if tag := TagOf(f); tag.Expand || tag.File {
		a.resolve(n, f)
	}
	if n.Data.err == nil && n.Origin.Value == "" && a.countsAsUnset(f) {
		n.Origin = nil
	}
	return n
}

// addToParts deals with the variable of a whole object whose parts are set too. It has
// further members as JSON, or the shorthand field. Any other text in it is probably for
// another program, as USER is beside USER_ID.
func (a *arranger) addToParts(object, parts *node, f target.Field, assignments []int) {
	fields := parts.Data.shape.Fields()
	shorthand := slices.IndexFunc(fields, func(f target.Field) bool { return f.Shorthand })
	for _, i := range assignments {
		switch members := jsonMembers(a.variables[i].Value); {
		case members != nil && parts.Origin == nil:
			parts.Origin, parts.Data.jsonKeys, parts.Data.first, a.isPlaced[i] = &a.variables[i], members, i, true
		case members != nil || parts.Data.shape.Kind() == target.Map:
			a.addValue(object, parts.Key, f, i)
		case shorthand >= 0:
			a.addValue(parts, fields[shorthand].Key, fields[shorthand], i)
		}
	}
}

// addRequiredObjects adds an empty object for each required struct that has no variable.
// A fault then names each variable that is missing, and not just their common prefix.
func (a *arranger) addRequiredObjects(object *node) {
	for _, f := range object.Data.shape.Fields() {
		if !NeedsObject(object.Data.shape, f) {
			continue
		}
		inner := a.nodes.Find(object, f.Key)
		if inner == nil || inner.Origin == nil && inner.Data.object == nil {
			inner = a.addObject(object, f.Key, object.Data.prefix+PrefixOf(f, NameOf(f)), f)
			a.addRequiredObjects(inner)
		}
		inner.Data.isRequired = true
	}
}

// placeLeftover gives a variable that is no field's to the innermost object whose prefix
// it has. There it is an entry of a map, a key for hand-written code, or an unknown key.
func (a *arranger) placeLeftover(e entry) {
	for end := min(len(e.folded)-1, a.longestPrefix); end >= len(a.rules.Prefix); end-- {
		object := a.objects[e.folded[:end]]
		if object == nil {
			continue
		}
		s, key := object.Data.shape, e.name[end:]
		f, isMember := s.Member(key)
		switch known := a.nodes.Find(object, f.Key); {
		case f.Declared && a.dialect != nil: // its key is not the name of its variable
		case f.Declared && HasParts(f.Shape) && (known == nil || !a.hasVariables(known)):
			a.addValue(object, f.Key, f, e.index)
		case f.Declared && (a.nodes.Find(object, key) != nil || HasParts(f.Shape)): // a better spelling has set the field
		case !f.Declared && !f.Shape.Kind().IsScalar() && (isMember || a.rules.areAllForTarget()) && s.SharesKeysWithMethods():
			a.addEntry(object, key, target.Field{Secret: isSecret(object, f)}, e) // that code may want one value where a rest field has lists
		case isMember && !f.Declared:
			a.addEntry(object, key, f, e)
		case isMember || s.Kind() == target.Unknown:
			a.addValue(object, key, f, e.index)
		case end > len(a.rules.Prefix) && !a.hasVariables(object):
			continue // an unknown key must not bring an optional struct into being
		case !a.rules.Partial && a.rules.areAllForTarget():
			unknown := a.variables[e.index]
			if a.rules.Prefix == "" && unknown.MayBeBase64() {
				key, unknown.Name = secret.Mask, ""
			}
			unknown.Value = ""
			n := a.nodes.Add(object, key)
			n.Origin, n.Data = &unknown, member{first: e.index, between: &textvalue.Usual}
		}
		return
	}
}

// addEntry adds a key that the type does not name. In a secret map, that key is a secret too.
func (a *arranger) addEntry(object *node, key string, f target.Field, e entry) {
	name, suffix := a.variables[e.index].Name, ""
	if own, ok := CutFileSuffix(key); ok && a.takesFile(object, f) {
		key, suffix = own, key[len(own):]
		a.addFile(object, key, strings.TrimSuffix(e.name, suffix), f, e.index)
	} else {
		a.addValue(object, key, f, e.index)
	}
	if isSecret(object, f) {
		a.secretNames[name] = strings.TrimSuffix(name, key+suffix) + secret.Mask + suffix
	}
}

func (t *Tree) hasVariables(n *node) bool {
	for m := range t.nodes.Children(n) {
		if t.hasVariables(m) {
			return true
		}
	}
	return n.Origin != nil || n.Data.object != nil && (n.Data.isTooDeep || n.Data.isKept)
}

// settle drops the members that nothing is set for, and finds the first variable in the others.
func (t *Tree) settle(n *node) {
	n.KeyOrigin = n.Origin
	for m := range t.nodes.Children(n) {
		m.Data.isDropped = !t.hasVariables(m) && (!m.Data.isRequired || t.isSetOtherwise(n, m))
		if m.Data.isDropped {
			continue
		}
		if t.settle(m); m.Data.first < n.Data.first {
			n.Data.first, n.KeyOrigin = m.Data.first, cmp.Or(n.Origin, m.KeyOrigin)
		}
	}
}

// isSetOtherwise reports whether the field of member m has a value under another key, or in JSON.
func (t *Tree) isSetOtherwise(object, m *node) bool {
	f, _ := object.Data.shape.Member(m.Key)
	for key := range object.Data.jsonKeys {
		if other, ok := object.Data.shape.Member(key); ok && other.Key == f.Key {
			return true
		}
	}
	return t.nodes.Find(object, m.Key) != m || slices.ContainsFunc(f.Aliases, func(alias string) bool {
		other := t.nodes.Find(object, alias)
		return other != nil && t.hasVariables(other)
	})
}
