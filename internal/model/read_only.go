package model

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/shape"
)

// resolveReadOnly describes the fields that a request cannot set. Their Types are those outside
// a request, which have all the keys that a client may send back.
func (s *Struct) resolveReadOnly(layout *shape.Layout, keyOf func(string) string) {
	options := s.Set.Options
	options.Rules.Request = nil
	outside := findSet(&options, s.Set.overrides)
	s.readOnlyKeys = layout.Keys(keyOf)
	for i, p := range layout.Fields {
		f := Field{Placement: p, Type: outside.Of(p.ReflectType(), Decoding), Key: s.readOnlyKeys.Text[i], Steps: p.Path}
		if p.HasOwnKey() {
			f.Steps = errors.Path{{Name: f.Key}}
		}
		s.ReadOnly = append(s.ReadOnly, f)
	}
}

// IsReadOnlyKey reports whether one of the [Struct.ReadOnly] fields would read the key.
func (s *Struct) IsReadOnlyKey(key string) bool {
	if match := s.readOnlyKeys.Lookup(key); match.Field >= 0 && match.Tolerance <= s.Set.Tolerance {
		return true
	}
	rest := s.RestFor(key)
	return slices.ContainsFunc(s.ReadOnly, func(f Field) bool {
		if f.Role == SharedRole {
			m, isKnown := f.Type.Place().Member(key)
			return m.Declared || isKnown && rest == nil
		}
		return f.Role == RestRole && strings.HasPrefix(key, f.RestPrefix) && (rest == nil || len(rest.RestPrefix) < len(f.RestPrefix))
	})
}
