package schema

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// cases calls use with each case that the schema shows, and its shape. A model is
// offered only those that have a tag, since the others are for data that is not as expected.
func (s scope) cases(u *model.Union, use func(c *model.Case, t *model.Type)) {
	for i := range u.Cases {
		if c := &u.Cases[i]; !s.portable || c.Role == model.TaggedCase || len(u.Tags) == 0 {
			t := s.Of(c.GoType, s.direction)
			s.checkDeclarations(t)
			use(c, t)
		}
	}
}

// union returns the schema of a union that has a value to itself.
func (s scope) union(u *model.Union) node {
	s.patching = false // its value is replaced as a whole
	var choices []node
	s.cases(u, func(c *model.Case, t *model.Type) {
		switch {
		case u.Style == model.Untagged && s.output, c.Role == model.FallbackCase && s.output:
			choices = append(choices, s.value(t))
		case u.Style == model.Untagged:
			choices = append(choices, s.content(t))
		case u.Style == model.InternalTag && c.Role == model.TaggedCase:
			choices = append(choices, s.internalCase(u, c, t))
		case u.Style != model.ExternalTag || c.Role == model.FallbackCase || s.portable:
			choices = append(choices, s.renderAll(s.caseObjects(u, c, t)))
		}
	})
	if u.Style == model.ExternalTag && !s.portable {
		choices = slices.Concat([]node{s.render(s.externalCases(u))}, choices, s.bareTags(u))
	}
	// Tools for OpenAPI know a tagged union by oneOf, which needs choices that exclude each other.
	excludeEachOther := u.Style != model.Untagged && (u.Fallback == nil || !s.output)
	if choices = slices.DeleteFunc(choices, nothing.is); excludeEachOther && len(choices) > 1 && !s.portable {
		return node{OneOf: choices, Discriminator: s.discriminator(u, choices)}
	}
	return anyOf(choices...)
}

// discriminator returns nil unless OpenAPI can say what the union does: each choice must be
// a reference, and have a string for its tag.
func (s scope) discriminator(u *model.Union, choices []node) *discriminator {
	if !s.isForOpenAPI() || u.Style != model.InternalTag || u.TagKind != storage.KindString || len(choices) != len(u.Cases) {
		return nil
	}
	d := &discriminator{PropertyName: u.TagKey, Mapping: map[string]any{}}
	for i, c := range u.Cases {
		if d.Mapping[c.Tag] = choices[i].Ref; c.Role != model.TaggedCase || choices[i].Ref == nil {
			return nil
		}
	}
	return d
}

// internalCase defines a case together with its tag.
func (s scope) internalCase(u *model.Union, c *model.Case, t *model.Type) node {
	key := definitionKey{scope: s, typ: t.Bare(), tagged: c}
	n := s.define(key, t.Bare().Struct() != nil, func() node { return s.renderAll(s.caseObjects(u, c, t)) })
	if def := n.onlyReference(); def != nil {
		s.unionOf[def] = u.GoType
	}
	return n
}

// unionObjects returns the forms of a union whose members lie in an object among others.
func (s scope) unionObjects(u *model.Union) (forms []object) {
	s.patching = false
	if u.Style == model.ExternalTag && !s.portable {
		forms = append(forms, s.externalCases(u))
	}
	s.cases(u, func(c *model.Case, t *model.Type) {
		if u.Style != model.ExternalTag || c.Role == model.FallbackCase || s.portable {
			forms = append(forms, s.caseObjects(u, c, t)...)
		}
	})
	return forms
}

// caseObjects returns the forms of the object that holds one case and its tag.
func (s scope) caseObjects(u *model.Union, c *model.Case, t *model.Type) []object {
	switch {
	case u.Style == model.Untagged, c.Role == model.FallbackCase && s.output:
		return s.objects(t)
	case u.Style == model.InternalTag || c.Role == model.FallbackCase:
		return product([]object{s.tagOf(u, c)}, s.objects(t))
	case u.Style == model.ExternalTag:
		return []object{{members: []member{{path: keyPath(c.Tag), schema: s.caseContent(c, t), required: true}}}}
	case c.IsUnit() && s.portable:
		return []object{s.tagOf(u, c)}
	}
	content := member{path: keyPath(u.ContentKey), schema: s.caseContent(c, t), required: !c.IsUnit() || s.output}
	return product([]object{s.tagOf(u, c)}, []object{{members: []member{content}}})
}

// tagOf returns what an object must have, or lack, for the case to be chosen.
func (s scope) tagOf(u *model.Union, c *model.Case) object {
	switch {
	case c.Role == model.MissingTagCase && s.portable: // whose objects are closed
		return object{}
	case c.Role == model.MissingTagCase:
		return object{conditions: []node{lacks(u.TagKey)}}
	case u.Style == model.ExternalTag:
		return object{conditions: []node{{MinProperties: 1}, lacks(u.Tags...)}}
	}
	tag := ofType(typeString)
	switch u.TagKind {
	case storage.KindNumber:
		tag = ofType(typeNumber)
	case storage.KindBool:
		tag = ofType(typeBoolean)
	}
	if tag = s.coercible(tag); c.Role == model.FallbackCase {
		if known := among(tag, u.Tags); !known.isFalse {
			tag = both(tag, not(node{Enum: known.Enum}))
		}
	} else if tag = among(tag, []string{c.Tag}); len(tag.Enum) == 1 {
		tag.Const, tag.Enum = tag.Enum[0], nil
	}
	return object{members: []member{{path: keyPath(u.TagKey), schema: tag, required: true, isTag: true}}}
}

// tagKeys returns the keys of which one shows that an object holds the union.
func tagKeys(u *model.Union) []string {
	if u.Style == model.ExternalTag {
		return u.Tags
	}
	return []string{u.TagKey}
}

// caseContent returns the schema of a case that lies under a key of its own.
func (s scope) caseContent(c *model.Case, t *model.Type) node {
	switch {
	case c.IsUnit() && s.isLenient():
		return orNull(s.content(t))
	case c.GoType.Kind() == reflect.Pointer && s.output:
		return s.value(t.Elem())
	case c.GoType.Kind() == reflect.Pointer && !s.portable:
		return without(s.content(t), typeNull)
	case c.GoType.Kind() == reflect.Pointer:
		return s.content(t)
	}
	return s.value(t)
}

// externalCases returns one object for all the cases with an external tag, of which it has one.
func (s scope) externalCases(u *model.Union) object {
	o := object{conditions: []node{{OneOf: hasEach(u.Tags)}}}
	if len(u.Tags) == 0 {
		o.conditions = []node{nothing}
	}
	s.cases(u, func(c *model.Case, t *model.Type) {
		if c.Role == model.TaggedCase {
			o.members = append(o.members, member{path: keyPath(c.Tag), schema: s.caseContent(c, t)})
		}
	})
	return o
}

// bareTags returns the schemas of the strings that stand for an externally tagged case.
func (s scope) bareTags(u *model.Union) (choices []node) {
	if !s.isLenient() {
		return nil
	}
	var units []string
	for i := range u.Cases {
		if c := &u.Cases[i]; c.Role == model.TaggedCase && c.IsUnit() {
			units = append(units, c.Tag)
		}
	}
	if u.Fallback != nil {
		if fallback := s.content(s.Of(u.Fallback.GoType, s.direction)); fallback.mayTake(typeString, 0) {
			choices = append(choices, both(fallback, node{Types: types{typeString}, Not: &node{Enum: stringLiterals(u.Tags)}}))
		}
	}
	return append(choices, among(ofType(typeString), units))
}
