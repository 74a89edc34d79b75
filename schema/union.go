package schema

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// cases calls use with each case that the schema shows, and its shape. A model is
// offered only those that have a tag, since the others are for data that is not as expected.
func (s scope) cases(u *shape.Union, use func(c *shape.Case, sh *shape.Shape)) {
	for i := range u.Cases {
		if c := &u.Cases[i]; !s.portable || c.Role == shape.TaggedCase || len(u.Tags) == 0 {
			sh := s.Shapes.Of(c.Type)
			s.checkDeclarations(sh)
			use(c, sh)
		}
	}
}

// union returns the schema of a union that has a value to itself.
func (s scope) union(u *shape.Union) node {
	s.patching = false // its value is replaced as a whole
	var choices []node
	s.cases(u, func(c *shape.Case, sh *shape.Shape) {
		switch {
		case u.Style == shape.Untagged && s.output, c.Role == shape.FallbackCase && s.output:
			choices = append(choices, s.value(sh))
		case u.Style == shape.Untagged:
			choices = append(choices, s.content(sh))
		case u.Style == shape.InternalTag && c.Role == shape.TaggedCase:
			choices = append(choices, s.internalCase(u, c, sh))
		case u.Style != shape.ExternalTag || c.Role == shape.FallbackCase || s.portable:
			choices = append(choices, s.renderAll(s.caseObjects(u, c, sh)))
		}
	})
	if u.Style == shape.ExternalTag && !s.portable {
		choices = slices.Concat([]node{s.render(s.externalCases(u))}, choices, s.bareTags(u))
	}
	// Tools for OpenAPI know a tagged union by oneOf, which needs choices that exclude each other.
	excludeEachOther := u.Style != shape.Untagged && (u.Fallback == nil || !s.output)
	if choices = slices.DeleteFunc(choices, nothing.is); excludeEachOther && len(choices) > 1 && !s.portable {
		return node{OneOf: choices}
	}
	return anyOf(choices...)
}

// internalCase defines a case together with its tag.
func (s scope) internalCase(u *shape.Union, c *shape.Case, sh *shape.Shape) node {
	key := definitionKey{scope: s, shape: sh.Bare(), tagged: c}
	n := s.define(key, sh.Bare().Struct != nil, func() node { return s.renderAll(s.caseObjects(u, c, sh)) })
	if def := n.onlyReference(); def != nil {
		s.unionOf[def] = u.Type
	}
	return n
}

// unionObjects returns the forms of a union whose members lie in an object among others.
func (s scope) unionObjects(u *shape.Union) (forms []object) {
	s.patching = false
	if u.Style == shape.ExternalTag && !s.portable {
		forms = append(forms, s.externalCases(u))
	}
	s.cases(u, func(c *shape.Case, sh *shape.Shape) {
		if u.Style != shape.ExternalTag || c.Role == shape.FallbackCase || s.portable {
			forms = append(forms, s.caseObjects(u, c, sh)...)
		}
	})
	return forms
}

// caseObjects returns the forms of the object that holds one case and its tag.
func (s scope) caseObjects(u *shape.Union, c *shape.Case, sh *shape.Shape) []object {
	switch {
	case u.Style == shape.Untagged, c.Role == shape.FallbackCase && s.output:
		return s.objects(sh)
	case u.Style == shape.InternalTag || c.Role == shape.FallbackCase:
		return product([]object{s.tagOf(u, c)}, s.objects(sh))
	case u.Style == shape.ExternalTag:
		return []object{{members: []member{{path: keyPath(c.Tag), schema: s.caseContent(c, sh), required: true}}}}
	case c.IsUnit() && s.portable:
		return []object{s.tagOf(u, c)}
	}
	content := member{path: keyPath(u.ContentKey), schema: s.caseContent(c, sh), required: !c.IsUnit() || s.output}
	return product([]object{s.tagOf(u, c)}, []object{{members: []member{content}}})
}

// tagOf returns what an object must have, or lack, for the case to be chosen.
func (s scope) tagOf(u *shape.Union, c *shape.Case) object {
	switch {
	case c.Role == shape.MissingTagCase && s.portable: // whose objects are closed
		return object{}
	case c.Role == shape.MissingTagCase:
		return object{conditions: []node{lacks(u.TagKey)}}
	case u.Style == shape.ExternalTag:
		return object{conditions: []node{{MinProperties: 1}, lacks(u.Tags...)}}
	}
	tag := ofType(typeString)
	switch u.TagKind {
	case storage.KindNumber:
		tag = ofType(typeNumber)
	case storage.KindBool:
		tag = ofType(typeBoolean)
	}
	if tag = s.coercible(tag); c.Role == shape.FallbackCase {
		if known := among(tag, u.Tags); !known.isFalse {
			tag = both(tag, not(node{Enum: known.Enum}))
		}
	} else if tag = among(tag, []string{c.Tag}); len(tag.Enum) == 1 {
		tag.Const, tag.Enum = tag.Enum[0], nil
	}
	return object{members: []member{{path: keyPath(u.TagKey), schema: tag, required: true, isTag: true}}}
}

// tagKeys returns the keys of which one shows that an object holds the union.
func tagKeys(u *shape.Union) []string {
	if u.Style == shape.ExternalTag {
		return u.Tags
	}
	return []string{u.TagKey}
}

// caseContent returns the schema of a case that lies under a key of its own.
func (s scope) caseContent(c *shape.Case, sh *shape.Shape) node {
	switch {
	case c.IsUnit() && s.isLenient():
		return orNull(s.content(sh))
	case c.Type.Kind() == reflect.Pointer && s.output:
		return s.value(sh.Elem)
	case c.Type.Kind() == reflect.Pointer && !s.portable:
		return without(s.content(sh), typeNull)
	case c.Type.Kind() == reflect.Pointer:
		return s.content(sh)
	}
	return s.value(sh)
}

// externalCases returns one object for all the cases with an external tag, of which it has one.
func (s scope) externalCases(u *shape.Union) object {
	o := object{conditions: []node{{OneOf: hasEach(u.Tags)}}}
	if len(u.Tags) == 0 {
		o.conditions = []node{nothing}
	}
	s.cases(u, func(c *shape.Case, sh *shape.Shape) {
		if c.Role == shape.TaggedCase {
			o.members = append(o.members, member{path: keyPath(c.Tag), schema: s.caseContent(c, sh)})
		}
	})
	return o
}

// bareTags returns the schemas of the strings that stand for an externally tagged case.
func (s scope) bareTags(u *shape.Union) (choices []node) {
	if !s.isLenient() {
		return nil
	}
	var units []string
	for i := range u.Cases {
		if c := &u.Cases[i]; c.Role == shape.TaggedCase && c.IsUnit() {
			units = append(units, c.Tag)
		}
	}
	if u.Fallback != nil {
		if fallback := s.content(s.Shapes.Of(u.Fallback.Type)); fallback.mayTake(typeString, 0) {
			choices = append(choices, both(fallback, node{Types: types{typeString}, Not: &node{Enum: stringLiterals(u.Tags)}}))
		}
	}
	return append(choices, among(ofType(typeString), units))
}
