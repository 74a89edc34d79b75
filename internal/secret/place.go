// Package secret decides what errors, reports, samples and schemas may show. The rule is
// that nothing is shown of a value under a field tagged secret: not its text, the keys of its
// maps, its default, its allowed values, nor what a method says about it. The same holds for
// a value of which the type cannot tell that it is not such a one, and for the credentials in a URL.
//
// Whether a type holds a secret is a part of its description. See [shape.Secrets].
package secret

import (
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/targetaccess"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A Place is one value in the data of a type, as far as secrets are concerned.
type Place struct {
	shape target.Shape
	// Secret means that nothing of the value may be shown.
	Secret bool
	// Holds means that some part of the value may be secret.
	Holds bool
	// isUnread marks what lies under a key that no field reads, such as a misspelt "pasword".
	isUnread bool
	// distrustsInterfaces means that some interface in the Go value holds a type with a secret.
	distrustsInterfaces bool
}

// In returns the place of a whole value of type s.
func In(c *options.Config, s *shape.Shape) Place {
	return Top(target.Of(storage.Target{Options: c, Shape: s, Depth: len(c.Start)}))
}

// Top returns the place of the top value of a document.
func Top(s target.Shape) Place {
	top := Place{shape: s}
	if s.Type() != nil {
		return top.Field(target.Field{Shape: s})
	}
	for _, f := range s.Fields() { // the steps of codable.StartAt
		top.Holds = top.Holds || f.Secret || Top(f.Shape).Holds
	}
	return top
}

// Field returns the place of a field or element of the value.
func (p Place) Field(f target.Field) Place {
	inner := p
	inner.shape, inner.Secret = f.Shape, p.Secret || f.Secret
	config, declared, content := targetaccess.Description(f.Shape)
	switch {
	case declared != nil:
		secrets := config.SecretsIn(declared)
		inner.Holds = secrets.Tagged || secrets.Interface && p.distrustsInterfaces
		isOpaque := p.distrustsInterfaces && content.Kind == shape.Interface && f.Shape.Kind() != target.Union
		inner.Secret = inner.Secret || declared.IsSecret() || isOpaque
	case f.Shape.UnderlyingKind() == target.Unknown: // no field reads it, or the cases of a union disagree
		inner.Secret = inner.Secret || p.Holds
	}
	inner.Holds = inner.Holds || inner.Secret
	return inner
}

// IsField reports whether a field is itself secret, wherever its struct lies.
func IsField(f target.Field) bool { return Place{}.Field(f).Secret }

// Step returns the place that one step of a path leads to, and whether the step's name is secret.
func (p Place) Step(step errors.CodingKey) (inner Place, isNameSecret bool) {
	kind := p.shape.UnderlyingKind()
	switch {
	case !p.Holds:
		return Place{}, false
	case step.IsIndex && kind == target.Tuple && step.Index < len(p.shape.Fields()):
		return p.Field(p.shape.Fields()[step.Index]), false
	case step.IsIndex && kind == target.List:
		return p.Field(target.Field{Shape: p.shape.Elem()}), false
	case step.IsIndex:
		return p.Field(target.Field{}), false
	}
	owner := p.shape
	if kind == target.List { // one element may stand for the whole list
		p = p.Field(target.Field{Shape: owner.Elem()})
		owner = p.shape
	}
	f, isKnown := owner.Member(step.Name)
	inner = p.Field(f)
	inner.isUnread = p.isUnread || !p.Secret && !isKnown && owner.Kind() == target.Struct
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
		f, _ := p.shape.Member(step.Name)
		switch {
		case step.IsIndex:
			p.shape = p.shape.Elem()
		case f.Declared || step.Name == Mask:
			p.shape = f.Shape
		default:
			return path[:i]
		}
	}
	return path
}

// hasEnum reports whether the value's tag lists the values that it may have.
func (p Place) hasEnum() bool {
	_, declared, content := targetaccess.Description(p.shape)
	return declared != nil && (declared.Enum != nil || content.Enum != nil)
}

// ShowsDefault reports whether the default of a field of type s may be shown, unless the field
// is secret or lies in one.
func ShowsDefault(c *options.Config, s *shape.Shape, text string) bool {
	secrets := c.SecretsIn(s)
	return !secrets.Tagged && !HasCredentials(text) && (!secrets.URL || !strings.Contains(text, "@"))
}
