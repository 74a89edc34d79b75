package schema

import (
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
)

// An object is one form of a JSON object, gathered from all that shares it: the fields of
// a struct, its inline values, and the tag of a union.
type object struct {
	members []member
	rests   []rest
	// conditions are schemas that the whole object must fit too.
	conditions []node
	// hasUnknownKeys means that code of the user's may read or write any other key.
	hasUnknownKeys bool
	// isOpen means that no key is unknown, though the rests still judge theirs.
	isOpen bool
	// rejectsUnknownKeys means that a part which is always there has that option. Among a
	// type's CodingOptions, it holds for the whole object that the type shares.
	rejectsUnknownKeys bool
}

// A member is a value under a key of an object, or deeper in it.
type member struct {
	path     errors.Path
	aliases  []string
	schema   node
	required bool
	// isLossy means that a wrong value on the way along the path is dropped.
	isLossy bool
	// isTag marks the tag of a union.
	isTag bool
	// isPassedOver marks a readonly field in a request.
	isPassedOver bool
	group        *group
}

// A group is the members of an embedded pointer, or of another optional part of an object.
// Its required members are so only if any of its members is there.
type group struct {
	parent *group
	// isShared marks a value that reads the object by itself. For that, the first key
	// of a member's path is enough to be there.
	isShared bool
}

func (g *group) liesIn(outer *group) bool {
	return g != nil && (g == outer || g.parent.liesIn(outer))
}

func keyPath(key string) errors.Path { return errors.Path{{Name: key}} }

// product returns the forms of an object that has one of the first forms, and one of the second.
// It takes over the memory of the first, so that a struct is not copied for each of its fields.
func product(first, second []object) (forms []object) {
	for _, a := range first {
		if len(second) > 1 { // each form needs its own copy
			a.members, a.rests, a.conditions = slices.Clip(a.members), slices.Clip(a.rests), slices.Clip(a.conditions)
		}
		for _, b := range second {
			forms = append(forms, object{
				members: append(a.members, b.members...), rests: append(a.rests, b.rests...),
				conditions: append(a.conditions, b.conditions...),
				isOpen:     a.isOpen || b.isOpen, hasUnknownKeys: a.hasUnknownKeys || b.hasUnknownKeys,
				rejectsUnknownKeys: a.rejectsUnknownKeys || b.rejectsUnknownKeys,
			})
		}
	}
	return forms
}

// inGroup returns o as a part of an outer object, in which it has the given group.
func (o object) inGroup(outer *group, isSecret bool) object {
	o.members, o.rejectsUnknownKeys = slices.Clone(o.members), o.rejectsUnknownKeys && outer == nil
	moved := map[*group]*group{nil: outer}
	var move func(g *group) *group
	move = func(g *group) *group {
		if _, ok := moved[g]; !ok {
			moved[g] = &group{parent: move(g.parent), isShared: g.isShared}
		}
		return moved[g]
	}
	for i := range o.members {
		m := &o.members[i]
		m.group, m.schema.WriteOnly = move(m.group), m.schema.WriteOnly || isSecret
	}
	return o
}

// objectOf returns a stated schema as an object that can be shared.
func objectOf(n node) object {
	o := object{hasUnknownKeys: n.AdditionalProperties == nil || !n.AdditionalProperties.isFalse}
	for _, p := range n.Properties {
		o.members = append(o.members, member{path: keyPath(p.name), schema: p.schema, required: slices.Contains(n.Required, p.name)})
	}
	// The other keys of the object are not this schema's to judge.
	n.Properties, n.Required, n.AdditionalProperties = nil, nil, nil
	if slices.Contains(n.Types, typeObject) {
		n.Types = nil
	}
	if !n.takesAnything() {
		o.conditions = []node{n.withoutAnnotations()}
	}
	return o
}

func (s scope) renderAll(forms []object) node {
	nodes := make([]node, len(forms))
	for i, o := range forms {
		nodes[i] = s.render(o)
	}
	return anyOf(nodes...)
}

// render returns the schema of one form of an object.
func (s scope) render(o object) node {
	rejectsUnknownKeys := s.UnknownKeys == model.RejectUnknown || o.rejectsUnknownKeys
	isClosed := s.portable || rejectsUnknownKeys && !o.hasUnknownKeys && !o.isOpen
	if !isClosed && o.rests == nil { // the object takes such a key without naming it
		o.members = slices.DeleteFunc(slices.Clone(o.members), func(m member) bool { return m.isPassedOver })
	}
	n := s.objectAt(o.members, 0, isClosed)
	for _, m := range o.members {
		n = bothInPlace(n, s.aliasRule(m))
	}
	if !s.portable {
		for _, rule := range groupRules(o.members) {
			n = both(n, rule)
		}
	}
	if !o.hasUnknownKeys {
		n = withRests(n, o.rests)
	}
	for _, condition := range o.conditions {
		n = both(n, condition)
	}
	return n
}

// isAlwaysThere reports whether the member is required whatever else the object has.
func (s scope) isAlwaysThere(m member) bool {
	return s.portable || m.required && m.group == nil && m.aliases == nil
}

// byStep sorts members by one step of their paths, in the order of the first of each.
func byStep(members []member, depth int) (steps []errors.CodingKey, under map[errors.CodingKey][]member) {
	under = map[errors.CodingKey][]member{}
	for _, m := range members {
		step := m.path[depth]
		if under[step] == nil {
			steps = append(steps, step)
		}
		under[step] = append(under[step], m)
	}
	return steps, under
}

// objectAt returns the schema of the object that the members' paths reach after depth steps.
func (s scope) objectAt(members []member, depth int, isClosed bool) node {
	n := ofType(typeObject)
	steps, under := byStep(members, depth)
	for _, step := range steps {
		schema := s.valueAt(under[step], depth+1, isClosed)
		n.Properties = append(n.Properties, property{step.Name, schema})
		for _, alias := range under[step][0].aliases {
			again := schema
			again.Description, again.Default = "Another name for "+step.Name+".", ""
			n.Properties = append(n.Properties, property{alias, again})
		}
		if slices.ContainsFunc(under[step], s.isAlwaysThere) {
			n.Required = append(n.Required, step.Name)
		}
	}
	if isClosed {
		n.AdditionalProperties = &nothing
	}
	return n
}

func (s scope) arrayAt(members []member, depth int, isClosed bool) node {
	n := ofType(typeArray)
	steps, under := byStep(members, depth)
	for _, step := range steps {
		for len(n.PrefixItems) <= step.Index {
			n.PrefixItems = append(n.PrefixItems, s.gap())
		}
		element := s.valueAt(under[step], depth+1, isClosed)
		if slices.ContainsFunc(under[step], s.isAlwaysThere) {
			n.MinItems = max(n.MinItems, step.Index+1)
		} else if s.output { // a null holds its place
			element = orNull(element)
		}
		n.PrefixItems[step.Index] = element
	}
	if !s.isLenient() {
		n.MaxItems = new(len(n.PrefixItems))
	}
	return n
}

// gap returns the schema of an element that no path leads to.
func (s scope) gap() node {
	if s.isLenient() {
		return node{}
	}
	return ofType(typeNull)
}

// valueAt returns the schema of the value that the members' paths reach after depth steps.
func (s scope) valueAt(members []member, depth int, isClosed bool) (n node) {
	var byKey, byIndex []member
	for _, m := range members {
		switch {
		case m.isTag: // a field of the case may have the tag's key too, and then gets the tag
			m.schema.Description = members[len(members)-1].schema.Description
			return m.schema
		case len(m.path) == depth && n.is(node{}):
			n, isClosed = m.schema, false
		case len(m.path) == depth:
			n = s.sharedBy(m, n, m.schema)
		case m.path[depth].IsIndex:
			byIndex = append(byIndex, m)
		default:
			byKey = append(byKey, m)
		}
	}
	if byKey != nil {
		n = s.onTheWay(n, s.objectAt(byKey, depth, isClosed), byKey)
	}
	if byIndex != nil {
		n = s.onTheWay(n, s.arrayAt(byIndex, depth, isClosed), byIndex)
	}
	return n
}

// onTheWay adds to n that it is a container which the members' paths lead through.
func (s scope) onTheWay(n, container node, members []member) node {
	isStrict := func(m member) bool { return !m.isLossy }
	switch mayBeNull := s.isLenient() && !slices.ContainsFunc(members, s.isAlwaysThere); {
	case !slices.ContainsFunc(members, isStrict):
		if container.Types = nil; !mayBeNull {
			container = without(container, typeNull)
		}
	case mayBeNull: // a null on the way makes the members absent
		container = orNull(container)
	}
	if n.is(node{}) {
		return container
	}
	return s.sharedBy(members[0], n, container)
}

// sharedBy returns the schema of a value that both m and another member read.
func (s scope) sharedBy(m member, first, second node) node {
	switch {
	case first.is(second):
		return first
	case s.portable:
		return s.fail(fmt.Errorf("a portable schema cannot describe %v, as two fields read the same value", m.path))
	}
	return both(first, second)
}
