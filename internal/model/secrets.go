package model

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
)

// Secrets returns the ways in which a value of the type can hold a secret, also in the cases
// of its unions. It is the library's only answer to that question; package secret decides
// what is hidden because of it.
func (t *Type) Secrets() Secrets {
	return *t.secrets.get(func() *Secrets { return new(shape.SecretsIn(t.GoType, t.Set.casesIn)) })
}

// casesIn returns the cases of an interface, or of all the unions in a type's CodingOptions.
func (s *Set) casesIn(t reflect.Type) (cases []reflect.Type) {
	unions := slices.Collect(s.Unions())
	if t.Kind() != reflect.Interface {
		unions = ownOptionsOf(t, s.Caller).unions
	}
	for _, u := range unions {
		for i := 0; i < len(u.Cases) && (u.GoType == t || t.Kind() != reflect.Interface); i++ {
			cases = append(cases, u.Cases[i].GoType)
		}
	}
	return cases
}

// IsSecret reports whether the type is a wrapper, or points to one, whose field is tagged secret.
func (t *Type) IsSecret() bool {
	for i := 0; i < MaxIndirections && t.Bare().Kind == Wrapper; i++ {
		if t.Bare().Secret {
			return true
		}
		t = t.Bare().Elem()
	}
	return false
}
