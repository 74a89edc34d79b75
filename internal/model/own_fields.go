package model

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/shape"
)

// An OwnField is a field as its struct declares it, which is what one call on a KeyedBy container
// stands for. It covers any number of the [Struct.Fields], because the backend's tag may skip the
// field, or the field may be flattened.
type OwnField struct {
	// Key is the field's name in the container, which is the same in every format.
	Key string
	// The field covers Fields[First:End].
	First, End int

	offset    uintptr
	pointerID mem.TypeID // of a pointer to the field
}

// IsAddress reports whether v is the address of the field in the struct at base.
func (f *OwnField) IsAddress(v any, base mem.Ptr) bool {
	id, p := mem.Unpack(v)
	return id == f.pointerID && p == mem.Add(base, f.offset)
}

// FindOwnField returns the field with the given key, or nil. Most methods go through
// the fields in order, so the search starts at next, and moves it on.
func (s *Struct) FindOwnField(key string, next *int) *OwnField {
	for range s.OwnFields {
		if *next >= len(s.OwnFields) {
			*next = 0
		}
		f := &s.OwnFields[*next]
		if *next++; f.Key == key {
			return f
		}
	}
	return nil
}

// IsMember reports whether f covers just itself, and has a key or a path.
func (s *Struct) IsMember(f *OwnField) bool {
	return f.End == f.First+1 && s.Fields[f.First].Role == MemberRole && len(s.Fields[f.First].Index) == 1
}

func (s *Struct) findOwnFields(unexported []string) (own []OwnField) {
	unexported = slices.Concat(unexported, GeneratedFields(s.GoType))
	next := 0
	for i, key := range shape.ContainerKeys(shape.Reflected(s.GoType).Fields()) {
		declared := s.GoType.Field(i)
		f := OwnField{Key: key, First: next, offset: declared.Offset, pointerID: mem.IDOf(reflect.PointerTo(declared.Type))}
		for next < len(s.Fields) && s.Fields[next].Index[0] == i {
			next++
		}
		if f.End = next; declared.IsExported() || declared.Anonymous || slices.Contains(unexported, declared.Name) {
			own = append(own, f)
		}
	}
	return own
}
