package shape

import (
	"net/url"
	"reflect"
	"sync"
)

// Secrets says in which ways a value of a type can hold a secret. It is the library's only
// answer to that question; package secret decides what is hidden because of it.
//
// A type's methods see more than the engine does, so unexported and skipped fields count too.
type Secrets struct {
	// Tagged means that a field somewhere in the type is tagged secret.
	Tagged bool
	// URL means that the type holds a URL, which may have a password.
	URL bool
	// Interface means that the type holds an interface, so that only a value can tell for sure.
	Interface bool
}

// Any reports whether the type declares a secret of either kind.
func (s Secrets) Any() bool { return s.Tagged || s.URL }

// SecretsIn returns the ways in which t can hold a secret. Unions come from options, so
// the caller supplies them: casesIn returns the cases of an interface, and for a type with a
// CodingOptions method those of the unions that it declares. It may be nil.
func SecretsIn(t reflect.Type, casesIn func(reflect.Type) []reflect.Type) (all Secrets) {
	seen := map[reflect.Type]bool{t: true}
	for pending := []reflect.Type{t}; len(pending) > 0; pending = pending[1:] {
		own := searchForSecrets(pending[0])
		all = Secrets{all.Tagged || own.Tagged, all.URL || own.URL, all.Interface || own.Interface}
		for i := 0; casesIn != nil && i < len(own.mayHaveCases); i++ {
			for _, c := range casesIn(own.mayHaveCases[i]) {
				if !seen[c] {
					seen[c], pending = true, append(pending, c)
				}
			}
		}
	}
	return all
}

// A secretSearch is what can be told of a type without any options.
type secretSearch struct {
	Secrets
	// mayHaveCases lists the interfaces in the type, and the types with a CodingOptions method.
	mayHaveCases []reflect.Type
	// hasReadOnly means that a field somewhere in the type is readonly.
	hasReadOnly bool
}

var secretSearches sync.Map // reflect.Type to *secretSearch

func searchForSecrets(t reflect.Type) *secretSearch {
	if known, ok := secretSearches.Load(t); ok {
		return known.(*secretSearch)
	}
	s := new(secretSearch)
	s.add(t, map[reflect.Type]bool{})
	secretSearches.Store(t, s)
	return s
}

func (s *secretSearch) add(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] || IsValue(t) { // a Value holds only data, which has no tags
		return
	}
	seen[t] = true
	if t.Kind() == reflect.Interface || declaredMethods(t).Has(CodingOptions) {
		s.mayHaveCases = append(s.mayHaveCases, t)
	}
	switch t.Kind() {
	case reflect.Interface:
		s.Interface = true
	case reflect.Map:
		s.add(t.Key(), seen)
		s.add(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		s.add(t.Elem(), seen)
	case reflect.Struct:
		s.URL = s.URL || t == reflect.TypeFor[url.Userinfo]()
		for field := range t.Fields() {
			// A tag that cannot be read may have been meant to say secret.
			tag, err := ParseTag(field.Tag, JSONRules)
			s.Tagged = s.Tagged || err != nil || tag.Secret
			tag.readHTTPMarks(field.Tag)
			s.hasReadOnly = s.hasReadOnly || tag.ReadOnly && !tag.Skip
			s.add(field.Type, seen)
		}
	}
}
