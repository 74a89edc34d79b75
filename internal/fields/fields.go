// Package fields works out a struct's table of fields from its type and tags,
// once. Decoding, encoding and the mirror all read that table.
package fields

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Table is the coded fields of a struct, with those of embedded and inline
// structs flattened in, in declared order.
type Table struct {
	Fields []Field
	// Tuple means that the struct is an array, with its fields by position.
	Tuple bool
	// Flattened is the embedded and inline structs whose fields stand for them.
	Flattened []Field
}

// A Role is the way in which a field's value lies in its struct's object.
type Role uint8

const (
	// Member is a value under a key or a path.
	Member Role = iota
	// Shared is a value that codes itself in the very same object.
	Shared
	// Rest is a map of the keys that no other field takes.
	Rest
)

// A Field is one row of a [Table].
type Field struct {
	Tag
	GoName string
	Type   reflect.Type
	Role   Role
	// Index leads to the field, as for reflect.Value.FieldByIndex.
	Index []int
	// Offset is from the start of the Section, or without one of the struct.
	Offset  uintptr
	Section *Section

	inlined bool // it lies in a struct that a tag made inline
}

// A Section is an embedded or inline pointer to a struct.
type Section struct {
	Parent *Section
	// Offset is the pointer's, from the start of Parent or of the outer struct.
	Offset uintptr
	// Type is the struct that it points to.
	Type reflect.Type
}

// Key returns the field's key, unless a key strategy renames it. For a field
// with a path, that is the first step.
func (f *Field) Key() string {
	if f.Path != nil {
		return f.Path[0].Name
	}
	return cmp.Or(f.Name, f.GoName)
}

// Place names the field among all that are in its outermost struct.
func (f *Field) Place() string { return fmt.Sprint(f.Index) }

// Untagged reports whether the field's key comes from its Go name.
func (f *Field) Untagged() bool { return f.Name == "" && f.Path == nil }

// MayBeAbsent reports whether the field's tags or kind make it optional.
func (f *Field) MayBeAbsent() bool {
	kind := f.Type.Kind()
	return !f.Required && (f.Optional || f.OmitEmpty || f.OmitZero || f.HasDefault ||
		kind == reflect.Pointer || kind == reflect.Interface || IsOptional(f.Type))
}

// IsOptional reports whether t is a codable.Optional, or is defined as one and
// has no methods to be coded by.
func IsOptional(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() != 2 {
		return false
	}
	state := t.Field(1).Type
	return state.Name() == "Presence" && (isOurs(t) || !codesItself(t, allMethods...))
}

// A Query names a table.
type Query struct {
	Type reflect.Type
	// Backend is the name of the backend's own tag.
	Backend string
	// Unexported is the names, with spaces between them, of those of the
	// struct's own unexported fields that count too.
	Unexported string
	// Sharing is the [Field.Place] of each struct that is to be [Shared] rather
	// than flattened.
	Sharing string
}

var cache sync.Map // Query to func() (*Table, error)

// Of returns the table of a struct type. The error names the type and field.
func Of(q Query) (*Table, error) {
	build, ok := cache.Load(q)
	if !ok {
		build, _ = cache.LoadOrStore(q, sync.OnceValues(q.build))
	}
	return build.(func() (*Table, error))()
}

func (q Query) build() (*Table, error) {
	c := collector{Query: q}
	if err := c.collect(q.Type, Field{}, nil); err != nil {
		return nil, err
	}
	table := &Table{Fields: c.fields, Tuple: c.tuple, Flattened: c.flattened}
	if !c.tuple { // whose fields have no keys to clash
		table.Fields = dominant(c.fields)
	}
	return table, table.check(q.Type)
}

// A Mistake is the error for a field that is declared wrongly.
type Mistake struct {
	Type  reflect.Type
	Field string
	Err   error
}

func (m *Mistake) Error() string {
	return fmt.Sprintf("codable: %v, field %s: %v", m.Type, m.Field, m.Err)
}

// Blame makes err the [Mistake] of a field, unless it is another's already.
func Blame(t reflect.Type, field string, err error) error {
	if _, named := errors.AsType[*Mistake](err); named {
		return err
	}
	return &Mistake{t, field, err}
}

type collector struct {
	Query
	fields, flattened []Field
	tuple             bool
}

// collect adds the fields of t, which lies at outer inside the given structs.
func (c *collector) collect(t reflect.Type, outer Field, enclosing []reflect.Type) error {
	for sf := range t.Fields() {
		embedsStruct := sf.Anonymous && indirect(sf.Type).Kind() == reflect.Struct
		visible := sf.IsExported() || embedsStruct || enclosing == nil && slices.Contains(strings.Fields(c.Unexported), sf.Name)
		if !visible && sf.Name != "_" {
			continue
		}
		tag, err := ParseTag(sf.Tag, c.Backend)
		if err == nil && tag.Tuple && sf.Name != "_" {
			err = fmt.Errorf("tuple goes on a blank field: _ struct{} `codable:\",tuple\"`")
		}
		if err != nil {
			return Blame(t, sf.Name, err)
		}
		if tag.Skip || sf.Name == "_" {
			c.tuple = c.tuple || tag.Tuple && enclosing == nil
			continue
		}
		tag.Optional = tag.Optional || outer.Optional && !tag.Required
		tag.Secret, tag.Coerce, tag.Lossy = tag.Secret || outer.Secret, tag.Coerce || outer.Coerce, tag.Lossy || outer.Lossy
		f := Field{
			Tag: tag, GoName: sf.Name, Type: sf.Type, Index: slices.Concat(outer.Index, sf.Index),
			Offset: outer.Offset + sf.Offset, Section: outer.Section, inlined: outer.inlined || outer.Inline,
		}
		if err := c.add(t, f, sf.Anonymous, append(enclosing, t)); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) add(owner reflect.Type, f Field, embedded bool, enclosing []reflect.Type) error {
	inner, how := indirect(f.Type), named
	if f.Inline || embedded && f.Untagged() {
		how = embeddingOf(inner)
	}
	switch {
	case f.Rest || f.Inline && f.Type.Kind() == reflect.Map && how == named:
		if f.Role = Rest; f.Type.Kind() != reflect.Map {
			return Blame(owner, f.GoName, fmt.Errorf("rest needs a map, not %v", f.Type))
		}
	case how != named && slices.Contains(enclosing, inner):
		return nil // all its fields are hidden by themselves
	case how == flattened && (f.Format != "" || f.Enum != "" || f.OneOrMany):
		return Blame(owner, f.GoName, fmt.Errorf("format, enum and oneormany go on the fields of an embedded or inline struct"))
	case how == sharing, f.Inline && f.Type.Kind() == reflect.Interface, how == flattened && strings.Contains(c.Sharing, f.Place()):
		f.Role = Shared
	case how == flattened:
		c.flattened = append(c.flattened, f)
		if f.Type.Kind() == reflect.Pointer {
			f.Section, f.Offset = &Section{Parent: f.Section, Offset: f.Offset, Type: inner}, 0
		}
		return c.collect(inner, f, enclosing)
	case f.Inline:
		return Blame(owner, f.GoName, fmt.Errorf("inline needs a struct, a map or a union, not %v", f.Type))
	}
	c.fields = append(c.fields, f)
	return nil
}

// dominant applies encoding/json's rule to fields with one key: the shallowest
// wins, then the tagged one, and a tie among embedded fields hides them all.
// A tie among the struct's own fields or inline ones is kept, to be reported.
func dominant(all []Field) []Field {
	rivals := map[string][]int{}
	for i, f := range all {
		if f.Role == Member && f.Path == nil {
			rivals[f.Key()] = append(rivals[f.Key()], i)
		}
	}
	var kept []Field
	for i, f := range all {
		hidden := f.Role == Member && f.Path == nil && slices.ContainsFunc(rivals[f.Key()], func(j int) bool {
			g := all[j]
			if len(g.Index) != len(f.Index) {
				return len(g.Index) < len(f.Index)
			}
			if f.Untagged() != g.Untagged() {
				return len(f.Index) > 1 && f.Untagged()
			}
			return i != j && len(f.Index) > 1 && !f.inlined && !g.inlined
		})
		if !hidden {
			kept = append(kept, f)
		}
	}
	return kept
}

func (t *Table) check(owner reflect.Type) error {
	hasRest := false
	for _, f := range t.Fields {
		switch {
		case t.Tuple && (f.Role != Member || f.Path != nil || f.Aliases != nil):
			return Blame(owner, f.GoName, fmt.Errorf("a tuple's fields have no keys to share, alias or follow"))
		case f.Role == Rest && hasRest:
			return Blame(owner, f.GoName, fmt.Errorf("another field already takes the rest"))
		}
		hasRest = hasRest || f.Role == Rest
	}
	return nil
}
