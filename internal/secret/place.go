// Package secret decides what errors, reports, samples and schemas may show. The rule is
// that nothing is shown of a value under a field tagged secret: not its text, the keys of its
// maps, its default, its allowed values, nor what a method says about it. The same holds for
// a value of which the type cannot tell that it is not such a one, and for the credentials in a URL.
//
// Whether a type holds a secret is a part of its description. See [model.Secrets].
package secret

import (
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
)

// A Place is one value in the data of a type, as far as secrets are concerned.
type Place struct {
	data model.Place
	// Secret means that nothing of the value may be shown.
	Secret bool
	// Holds means that some part of the value may be secret.
	Holds bool
	// isUnread marks what lies under a key that no field reads, such as a misspelt "pasword".
	isUnread bool
	// distrustsInterfaces means that some interface in the Go value holds a type with a secret.
	distrustsInterfaces bool
}

// Top returns the place of the top value of a document.
func Top(s model.Place) Place {
	top := Place{data: s}
	if s.Declared() != nil {
		return top.Field(model.Member{Place: s})
	}
	for _, f := range s.Members() { // the steps of codable.StartAt
		top.Holds = top.Holds || f.Secret || Top(f.Place).Holds
	}
	return top
}

// Field returns the place of a field or element of the value.
func (p Place) Field(f model.Member) Place {
	inner := p
	inner.data, inner.Secret = f.Place, p.Secret || f.Secret
	switch declared := f.Place.Declared(); {
	case declared != nil:
		secrets := declared.Secrets()
		inner.Holds = secrets.Tagged || secrets.Interface && p.distrustsInterfaces
		isOpaque := p.distrustsInterfaces && declared.Content().Kind == model.Interface && f.Place.Kind() != model.UnionData
		inner.Secret = inner.Secret || declared.IsSecret() || isOpaque
	case f.Place.UnderlyingKind() == model.UnknownData: // no field reads it, or the cases of a union disagree
		inner.Secret = inner.Secret || p.Holds
	}
	inner.Holds = inner.Holds || inner.Secret
	return inner
}

// IsField reports whether a field is itself secret, wherever its struct lies.
func IsField(f model.Member) bool { return Place{}.Field(f).Secret }

// Step returns the place that one step of a path leads to, and whether the step's name is secret.
func (p Place) Step(step errors.CodingKey) (inner Place, isNameSecret bool) {
	kind := p.data.UnderlyingKind()
	switch {
	case !p.Holds:
		return Place{}, false
	case step.IsIndex && kind == model.TupleData && step.Index < len(p.data.Members()):
		return p.Field(p.data.Members()[step.Index]), false
	case step.IsIndex && kind == model.ListData:
		return p.Field(model.Member{Place: p.data.Elem()}), false
	case step.IsIndex:
		return p.Field(model.Member{}), false
	}
	owner := p.data
	if kind == model.ListData { // one element may stand for the whole list
		p = p.Field(model.Member{Place: owner.Elem()})
		owner = p.data
	}
	f, isKnown := owner.Member(step.Name)
	inner = p.Field(f)
	inner.isUnread = p.isUnread || !p.Secret && !isKnown && owner.Kind() == model.StructData
	return inner, !f.Declared && (p.Secret || f.Secret)
}

// Follow returns the place that a path leads to, and a copy of the path without its secret names.
func (p Place) Follow(path errors.Path) (Place, errors.Path) {
	shown := append(path[:0:0], path...)
	for i, step := range path {
		var isNameSecret bool
		if p, isNameSecret = p.Step(step); isNameSecret {
			shown[i].Name = Mask
		}
		shown[i].Name = WithoutCredentials(shown[i].Name)
	}
	return p, shown
}

// declaredPart cuts a path before the first name that is neither masked nor a field's.
func (p Place) declaredPart(path errors.Path) errors.Path {
	for i, step := range path {
		f, _ := p.data.Member(step.Name)
		switch {
		case step.IsIndex:
			p.data = p.data.Elem()
		case f.Declared || step.Name == Mask:
			p.data = f.Place
		default:
			return path[:i]
		}
	}
	return path
}

// hasEnum reports whether the value's tag lists the values that it may have.
func (p Place) hasEnum() bool {
	declared := p.data.Declared()
	return declared != nil && (declared.Enum != nil || declared.Content().Enum != nil)
}

// ShowsDefault reports whether the default of a field of type t may be shown, unless the field
// is secret or lies in one.
func ShowsDefault(t *model.Type, text string) bool {
	secrets := t.Secrets()
	return !secrets.Tagged && !HasCredentials(text) && (!secrets.URL || !strings.Contains(text, "@"))
}
