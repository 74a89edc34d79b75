package foreign

import (
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Retyping is a library's choice of Go types for what an any gets.
type Retyping struct {
	// Scalar returns the library's value for v, which was read from key or value n.
	Scalar func(v any, doc *storage.Document, n int) any
	// HasAnyKeys reports whether object n becomes a map[any]any. If it is nil, none does.
	HasAnyKeys func(doc *storage.Document, n int) bool
}

// apply returns v, which was read from n, in those types. It may change v in place.
func (r Retyping) apply(v any, doc *storage.Document, n int) any {
	switch v := v.(type) {
	case []any:
		for i, element := range doc.Elements(n) {
			v[i] = r.apply(v[i], doc, element)
		}
		return v
	case map[string]any:
		return r.applyToMembers(v, doc, n)
	}
	return r.Scalar(v, doc, n)
}

func (r Retyping) applyToMembers(members map[string]any, doc *storage.Document, n int) any {
	var byAnyKey map[any]any
	if r.HasAnyKeys != nil && r.HasAnyKeys(doc, n) {
		byAnyKey = make(map[any]any, len(members))
	}
	hasRepeats := len(members) < doc.Len(n)
	for key, value := range doc.Members(n) {
		name := string(doc.Text(key))
		if hasRepeats && doc.Find(n, name).Last != key {
			continue
		}
		if member := r.apply(members[name], doc, value); byAnyKey == nil {
			members[name] = member
		} else {
			byAnyKey[r.Scalar(model.KeyAsGoValue(doc, key), doc, key)] = member
		}
	}
	if byAnyKey != nil {
		return byAnyKey
	}
	return members
}
