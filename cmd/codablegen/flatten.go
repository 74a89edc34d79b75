package main

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/keys"
)

// backendTags are the struct tags under which a struct's layout is examined.
var backendTags = []string{"json", "yaml", "toml", "cbor", "msgpack", "plist"}

// A member is a field of a struct, or of one that is flattened into it.
type member struct {
	*types.Var
	tag    fields.Tag
	parent *member
	// spread means that it is an embedded or inline struct, without a key.
	spread bool
}

// flatten returns the members of st, each before those inside it. Its own
// unexported fields count on request.
func flatten(st *types.Struct, backend string, unexported bool) (all []*member) {
	var walk func(st *types.Struct, parent *member, enclosing []*types.Struct)
	walk = func(st *types.Struct, parent *member, enclosing []*types.Struct) {
		for field, text := range tagged(st) {
			tag, err := fields.ParseTag(text, backend)
			if err != nil || tag.Skip || !isVisible(field) && (parent != nil || !unexported) {
				continue
			}
			inner := structOf(field.Type())
			m := &member{field, tag, parent, inner != nil && (tag.Inline || field.Embedded() && tag.Name == "" && tag.Path == nil)}
			all = append(all, m)
			if m.spread && !codesItself(field.Type(), slices.Concat(decodingMethods, encodingMethods)...) && !slices.Contains(enclosing, inner) {
				walk(inner, m, append(enclosing, inner))
			}
		}
	}
	walk(st, nil, []*types.Struct{st})
	return all
}

// top returns the outer struct's own field that m belongs to.
func (m *member) top() *member {
	for m.parent != nil {
		m = m.parent
	}
	return m
}

// within reports whether m, or a member that it lies in, passes the test.
func (m *member) within(test func(*member) bool) bool {
	return m != nil && (test(m) || m.parent.within(test))
}

func (m *member) isRest() bool {
	_, isMap := m.Type().Underlying().(*types.Map)
	return m.tag.Rest || m.tag.Inline && isMap
}

// keys returns the keys that m is read from.
func (m *member) keys() []keys.Entry {
	switch {
	case m.spread || m.isRest():
		return nil
	case m.tag.Path != nil:
		return []keys.Entry{{Name: m.tag.Path[0].Name, Tolerance: keys.Exact}}
	}
	entries := []keys.Entry{{Name: cmp.Or(m.tag.Name, m.Name()), Tolerance: m.tag.Tolerance}}
	for _, alias := range m.tag.Aliases {
		entries = append(entries, keys.Entry{Name: alias, Tolerance: keys.Exact})
	}
	return entries
}

// reads reports whether m would take one of the other's keys.
func (m *member) reads(other *member) bool {
	table := keys.NewTable(m.keys())
	return slices.ContainsFunc(other.keys(), func(key keys.Entry) bool {
		const spare = 16 // Find reads ahead
		return table.Find(slices.Grow([]byte(key.Name), spare)).Field >= 0
	})
}

// codesItself reports whether t has one of the methods: its own, or that of its
// sole embedded field.
func codesItself(t types.Type, methods ...string) bool {
	for seen := map[types.Type]bool{}; !seen[t]; {
		seen[t] = true
		for _, name := range methods {
			if _, ok := ownMember(indirect(t), name).(*types.Func); ok {
				return true
			}
		}
		if st := structOf(t); st != nil && st.NumFields() == 1 && st.Field(0).Embedded() {
			t = st.Field(0).Type()
		}
	}
	return false
}

func isTuple(st *types.Struct, backend string) bool {
	for field, text := range tagged(st) {
		if tag, _ := fields.ParseTag(text, backend); tag.Tuple && field.Name() == "_" {
			return true
		}
	}
	return false
}

func indirect(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	st, _ := indirect(t).Underlying().(*types.Struct)
	return st
}
