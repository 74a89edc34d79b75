package schema

import "slices"

// The rules here are about which keys an object has together.

func has(keys ...string) node { return node{Required: keys} }

func lacks(keys ...string) node { return not(anyOf(hasEach(keys)...)) }

func hasEach(keys []string) []node {
	choices := make([]node, len(keys))
	for i, key := range keys {
		choices[i] = has(key)
	}
	return choices
}

// isThere returns the schema of an object that has the member.
func (m member) isThere() node { return m.isReached(false) }

// isNotMissing also takes an object in which a lossy member's path meets a value of the wrong type.
func (m member) isNotMissing() node { return m.isReached(m.isLossy) }

func (m member) isReached(orBlocked bool) (n node) {
	if m.aliases != nil {
		return anyOf(hasEach(m.names())...)
	}
	for depth, step := range slices.Backward(m.path) {
		inner, container := n, typeObject
		if n = has(step.Name); step.IsIndex {
			n, container = node{MinItems: step.Index + 1}, typeArray
		}
		switch {
		case depth == len(m.path)-1:
		case step.IsIndex:
			n.PrefixItems = append(make([]node, step.Index), inner)
		default:
			n.Properties = properties{{step.Name, inner}}
		}
		if depth > 0 && orBlocked {
			n = without(n, typeNull)
		} else if depth > 0 {
			n.Types = types{container}
		}
	}
	return n
}

func (m member) names() []string { return append([]string{m.path[0].Name}, m.aliases...) }

// aliasRule says that a member goes by at most one of its names, and if it is required by one.
func (s scope) aliasRule(m member) node {
	switch names, isRequired := m.names(), m.required && m.group == nil; {
	case m.aliases == nil || s.LastKeyWins && !isRequired:
		return node{}
	case s.LastKeyWins:
		return m.isThere()
	case isRequired:
		return node{OneOf: hasEach(names)}
	case len(names) == 2:
		return not(has(names...))
	default:
		return node{OneOf: append(hasEach(names), lacks(names...))}
	}
}

// groupRules says of each group that its required members are there if any of its members is.
func groupRules(members []member) (rules []node) {
	var groups []*group
	for _, m := range members {
		if m.required && m.group != nil && !slices.Contains(groups, m.group) {
			groups = append(groups, m.group)
		}
	}
	for _, g := range groups {
		var present []node
		var required node
		for _, m := range members {
			if m.group.liesIn(g) && g.isShared {
				present = append(present, anyOf(hasEach(m.names())...))
			} else if m.group.liesIn(g) {
				present = append(present, m.isThere())
			}
			switch {
			case m.group != g || !m.required:
			case len(m.path) == 1 && m.aliases == nil:
				required.Required = append(required.Required, m.path[0].Name)
			default:
				required.AllOf = append(required.AllOf, m.isNotMissing())
			}
		}
		if len(present) > 1 || g.isShared && required.AllOf != nil {
			rules = append(rules, node{If: new(anyOf(present...)), Then: &required})
		}
	}
	return rules
}
