package config

import (
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage/target"
)

// A variableTarget is the value that a variable's name leads to.
type variableTarget struct {
	target.Field
	isSecret bool
	// secretEnd is the end of the name, if that is the key of a secret map.
	secretEnd string
}

// targetOf follows the name of a variable through fields, aliases and maps.
func (y *layer) targetOf(variable string) (variableTarget, bool) {
	name, ok := y.cutPrefix(variable)
	if !ok {
		return variableTarget{}, false
	}
	return nameSearch{}.inside(variableTarget{Field: target.Field{Shape: y.shape}}, name)
}

// hideInVariable masks the key of a secret map in a variable's name.
func (y *layer) hideInVariable(variable string) string {
	name, suffix := variable, ""
	if own, ok := y.fieldOfFile(variable); ok {
		name, suffix = own.Variable, variable[len(own.Variable):]
	}
	if found, ok := y.targetOf(name); ok && found.secretEnd != "" {
		return strings.TrimSuffix(name, found.secretEnd) + secret.Mask + suffix
	}
	return variable
}

// A nameSearch has the dead ends so far. Without them, a type that holds itself would
// make the search take exponential time.
type nameSearch map[nameInType]bool

type nameInType struct {
	name   string
	goType reflect.Type
}

// inside returns the part of outer that has a name.
func (s nameSearch) inside(outer variableTarget, name string) (variableTarget, bool) {
	t := outer.Shape
	if t.Type() != nil && s[nameInType{name, t.Type()}] {
		return variableTarget{}, false
	}
	found, ok := s.amongFields(outer, name)
	if !ok {
		found, ok = outer.entry(name)
	}
	s[nameInType{name, t.Type()}] = !ok
	return found, ok
}

func (s nameSearch) amongFields(outer variableTarget, name string) (found variableTarget, ok bool) {
	for _, f := range outer.Shape.Fields() {
		for _, spelling := range envvars.NamesOf(f) {
			if keys.EqualFold(name, spelling) {
				return outer.part(f), true
			}
			// A field's own name comes before the entry of a map that happens to be spelled so.
			if rest, isInside := cutPrefixFold(name, envvars.PrefixOf(f, spelling)); isInside && !found.Declared {
				if inner, isPart := s.inside(outer.part(f), rest); isPart {
					found, ok = inner, true
				}
			}
		}
	}
	return found, ok
}

// entry returns the entry of a map, or of a rest field, whose key is all of name.
func (outer variableTarget) entry(name string) (variableTarget, bool) {
	f, ok := outer.Shape.Member(name)
	if !ok || f.Declared {
		return variableTarget{}, false
	}
	entry := outer.part(f)
	if entry.isSecret {
		entry.secretEnd = name
	}
	return entry, true
}

func (outer variableTarget) part(f target.Field) variableTarget {
	return variableTarget{Field: f, isSecret: outer.isSecret || secret.IsField(memberOf(f))}
}

// cutPrefix returns the name of a variable without the layer's prefix, in either of its forms.
func (y *layer) cutPrefix(variable string) (rest string, ok bool) {
	if rest, ok = cutPrefixFold(variable, y.prefix); ok {
		return rest, true
	}
	return cutPrefixFold(variable, y.givenPrefix)
}

func cutPrefixFold(text, prefix string) (rest string, ok bool) {
	if len(text) < len(prefix) || !keys.EqualFold(text[:len(prefix)], prefix) {
		return "", false
	}
	return text[len(prefix):], true
}
