package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage/target"
)

// An entry is one field as flags and samples describe it to a person.
type entry struct {
	target.Field
	path errors.Path
	// names has each step of the path as it is in the name of a variable.
	names []string
	// variable is the name of the field's variable, and partsPrefix what those inside it start with.
	variable, partsPrefix string
	// declared is nil if there is no Go field, as for the tag of a union.
	declared *model.Field
	doc      string
	// allowed has the values of an enum, or the tags of a union.
	allowed []string
	// isSecret is also set inside a secret, and mayBeLeftOut inside an optional struct.
	isSecret, mayBeLeftOut bool
	// parts are the fields of a struct or union. elementParts are those of each element
	// of a list or map.
	parts, elementParts []entry
}

// outline returns the fields of s. It does not go into a type again that holds itself, nor
// into any struct once it has [model.MaxSpreadFields] entries.
func outline(s target.Shape) []entry { return new(outliner).fields(s, entry{}, nil) }

type outliner struct{ count int }

// fields returns the entries inside outer, whose type is s.
func (o *outliner) fields(s target.Shape, outer entry, enclosing []reflect.Type) (entries []entry) {
	hasFields := isSection(s) || s.Kind() == target.Union || s.Kind() == target.Unknown && s.UnderlyingKind() == target.Struct
	if !hasFields || o.count >= model.MaxSpreadFields || s.Type() != nil && slices.Contains(enclosing, s.Type()) {
		return nil
	}
	enclosing = append(enclosing, s.Type())
	for _, f := range s.Fields() {
		o.count++
		e := entry{
			Field: f, path: outer.path.Key(f.Key), names: append(slices.Clip(outer.names), envvars.NameOf(f)),
			isSecret: outer.isSecret || secret.IsField(memberOf(f)), mayBeLeftOut: outer.mayBeLeftOut || f.Optional,
		}
		e.variable, e.partsPrefix = outer.partsPrefix+envvars.NameOf(f), outer.partsPrefix+envvars.PrefixOf(f, envvars.NameOf(f))
		if e.declared = memberOf(f).Field; e.declared != nil {
			e.doc, e.allowed = e.declared.Description(), allowedValues(e.declared.Type)
		} else if u := unionOf(s); u != nil && f.Key == u.TagKey {
			e.allowed = u.Tags
		}
		// A default for a whole struct is shown as one value.
		if e.declared == nil || !e.declared.HasDefault {
			e.parts = o.fields(f.Shape, e, enclosing)
			element := e
			element.mayBeLeftOut = true
			e.elementParts = o.fields(f.Shape.Elem(), element, enclosing)
		}
		entries = append(entries, e)
	}
	return entries
}

// levels returns s and what it holds, down to the first struct or scalar.
func levels(s *model.Type) (all []*model.Type) {
	for ; s != nil && !slices.Contains(all, s); s = s.Elem() {
		all = append(all, s)
	}
	return all
}

func allowedValues(s *model.Type) []string {
	for _, level := range levels(s) {
		if level.Enum != nil {
			return level.Enum
		}
	}
	return nil
}

// leaves returns the entries that hold one value each.
func leaves(entries []entry) (all []entry) {
	for _, e := range entries {
		if e.parts == nil {
			all = append(all, e)
		}
		all = append(all, leaves(e.parts)...)
	}
	return all
}

// defaultText returns the default as its tag spells it, unless that may hold a secret.
func (e entry) defaultText() (text string, ok bool) {
	if e.declared == nil || !e.declared.HasDefault || e.isSecret || !secret.ShowsDefault(e.declared.Type, e.declared.Default) {
		return "", false
	}
	return e.declared.Default, true
}

// limits returns the allowed values and the constraints, in words.
func (e entry) limits() (limits []string) {
	if e.allowed != nil && !e.isSecret {
		limits = append(limits, "one of "+strings.Join(e.allowed, ", "))
	}
	var constraints []string
	for _, level := range levels(placeOf(e.Shape).Declared()) {
		for _, c := range level.Constraints {
			if c.Values == nil || !e.isSecret {
				constraints = append(constraints, strings.TrimSuffix(c.Rule+"="+c.Limit, "="))
			}
		}
	}
	if constraints != nil {
		limits = append(limits, "limits: "+strings.Join(constraints, ", "))
	}
	return limits
}
