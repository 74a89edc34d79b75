package schema

import (
	"reflect"
	"slices"
)

// The functions here combine schemas, and keep the result as short as they can.

// anyOf returns a schema for what any of the choices takes. Choices of different
// types become one schema with a list of types.
func anyOf(choices ...node) node {
	var list []node
	for _, choice := range choices {
		parts := []node{choice}
		if choice.AnyOf != nil && choice.is(node{AnyOf: choice.AnyOf}) {
			parts = choice.AnyOf
		}
		for _, part := range parts {
			if !part.isFalse && !slices.ContainsFunc(list, part.is) {
				list = append(list, part)
			}
		}
	}
	switch merged, ok := mergeByType(list); {
	case len(list) == 0:
		return nothing
	case len(list) == 1:
		return list[0]
	case ok:
		return merged
	}
	return node{AnyOf: list}
}

// mergeByType relies on a keyword such as minimum saying nothing about values of other types.
func mergeByType(choices []node) (merged node, ok bool) {
	for i, choice := range choices {
		if !choice.goesByType() || i > 0 && (choice.Description != "" || slices.ContainsFunc(choice.Types, merged.Types.overlap)) {
			return node{}, false
		}
		choice = choice.withoutIdleKeywords()
		choice.Types = slices.Concat(merged.Types, choice.Types)
		merged = overlay(merged, choice)
	}
	return merged, true
}

// goesByType reports whether n names its types, and has only keywords that concern one type each.
func (n node) goesByType() bool {
	combines := n.Ref != nil || n.OneOf != nil || n.AnyOf != nil || n.AllOf != nil || n.Not != nil || n.If != nil
	return n.Types != nil && !combines && n.Const == "" && n.Enum == nil && len(n.Other) == 0
}

// keywords calls visit with the field of each keyword in a, and the same one in b.
func keywords(a, b *node, visit func(inA, inB reflect.Value)) {
	for field, inA := range reflect.ValueOf(a).Elem().Fields() {
		if field.IsExported() {
			visit(inA, reflect.ValueOf(b).Elem().FieldByIndex(field.Index))
		}
	}
}

// overlay returns base with the keywords that top has.
func overlay(base, top node) node {
	keywords(&base, &top, func(inBase, inTop reflect.Value) {
		if !inTop.IsZero() {
			inBase.Set(inTop)
		}
	})
	return base
}

// both returns a schema for what n takes if it also meets a condition.
func both(n, condition node) node {
	n.AllOf = slices.Clip(n.AllOf)
	return bothInPlace(n, condition)
}

// bothInPlace is both for a schema whose list of conditions nothing else refers to.
func bothInPlace(n, condition node) node {
	if n.isFalse || condition.isFalse {
		return nothing
	}
	clashes := false
	keywords(&n, &condition, func(inN, inCondition reflect.Value) { clashes = clashes || !inN.IsZero() && !inCondition.IsZero() })
	// These keywords depend on the others beside them.
	if clashes || condition.Properties != nil || condition.AdditionalProperties != nil || condition.Items != nil || condition.PrefixItems != nil {
		n.AllOf = append(n.AllOf, condition)
		return n
	}
	return overlay(n, condition)
}

func not(n node) node { return node{Not: &n} }

func orNull(n node) node {
	withoutEnum := n
	withoutEnum.Enum = nil
	switch {
	case n.takesAnything() || slices.ContainsFunc(n.AnyOf, node.takesAnything) && n.Types == nil && n.Not == nil:
		return n
	case n.Enum != nil && withoutEnum.goesByType() && !slices.Contains(n.Enum, null):
		withoutEnum = orNull(withoutEnum)
		withoutEnum.Enum = append(slices.Clip(n.Enum), null)
		return withoutEnum
	case n.goesByType() && slices.Contains(n.Types, typeNull):
		return n
	}
	return anyOf(n, ofType(typeNull))
}

// orAnything returns a schema that takes anything, and still shows an editor what is expected.
func orAnything(n node) node {
	if n.takesAnything() {
		return n
	}
	return anyOf(n, node{})
}

// without returns n for all but the named types.
func without(n node, names ...string) node {
	if n.Types != nil {
		n.Types = slices.DeleteFunc(slices.Clone(n.Types), func(name string) bool { return slices.Contains(names, name) })
		if len(n.Types) == 0 {
			return nothing
		}
		return n.withoutIdleKeywords()
	}
	if names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !n.mayTake(name, 0) }); len(names) == 0 {
		return n
	}
	return both(n, not(ofType(names...)))
}

// withoutIdleKeywords drops the keywords for the types that n does not take.
func (n node) withoutIdleKeywords() node {
	if !n.Types.overlap(typeNumber) {
		n.Minimum, n.ExclusiveMinimum, n.Maximum, n.ExclusiveMaximum = "", "", "", ""
	}
	if !n.Types.overlap(typeString) {
		n.ContentEncoding, n.ContentMediaType, n.ContentSchema, n.Pattern, n.MinLength, n.MaxLength = "", "", nil, "", 0, nil
	}
	if !n.Types.overlap(typeArray) {
		n.PrefixItems, n.Items, n.MinItems, n.MaxItems, n.UniqueItems = nil, nil, 0, nil, false
	}
	if !n.Types.overlap(typeObject) {
		n.Properties, n.Required, n.PatternProperties, n.AdditionalProperties, n.PropertyNames = nil, nil, nil, nil, nil
		n.MinProperties, n.MaxProperties = 0, nil
	}
	return n
}

// mayTake is false only if n is sure to refuse all values of the named type.
func (n node) mayTake(name string, depth int) bool {
	const maxDepth = 8 // references may lead in a circle
	mayTake := func(inner node) bool { return depth == maxDepth || inner.mayTake(name, depth+1) }
	switch choices := slices.Concat(n.AnyOf, n.OneOf); {
	case n.isFalse || !n.Types.overlap(name):
		return false
	case n.Ref != nil && n.Ref.target != nil:
		return mayTake(n.Ref.target.schema)
	default:
		return len(choices) == 0 || slices.ContainsFunc(choices, mayTake)
	}
}
