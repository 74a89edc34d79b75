package shape

import (
	"net/url"
	"reflect"
)

// Masked returns the shape of a secret that is written as a mask. Its Inner is s.
func (set *Set) Masked(s *Shape) *Shape {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.masked == nil {
		set.masked = map[*Shape]*Shape{}
	}
	if set.masked[s] == nil {
		masked := *s
		masked.Inner, masked.Masked = s, true
		set.masked[s] = &masked
	}
	return set.masked[s]
}

// MayPrintSecret reports whether a method of t, such as String, could print a secret
// field or the password of a URL. A method sees more than the engine does, so
// unexported and skipped fields count too, and an interface may hold anything.
func MayPrintSecret(t reflect.Type) bool {
	return secretSearch{seen: map[reflect.Type]bool{}, interfacesCount: true}.finds(t)
}

// HasSecretField is [MayPrintSecret] without the doubt about what an interface holds.
func HasSecretField(t reflect.Type) bool { return secretSearch{seen: map[reflect.Type]bool{}}.finds(t) }

type secretSearch struct {
	seen            map[reflect.Type]bool
	interfacesCount bool
}

func (s secretSearch) finds(t reflect.Type) bool {
	if s.seen[t] {
		return false
	}
	s.seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return s.interfacesCount
	case reflect.Map:
		return s.finds(t.Key()) || s.finds(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return s.finds(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if tag, err := ParseTag(field.Tag, JSONRules); err != nil || tag.Secret || s.finds(field.Type) {
				return true
			}
		}
	}
	return t == reflect.TypeFor[url.Userinfo]()
}
