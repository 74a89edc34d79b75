package shape

import (
	"net/url"
	"reflect"
)

// A GoType is what the rules of layout need to know of a type. This package
// implements it for reflect.Type, and the generator for go/types. Two GoTypes
// of the same type must be equal.
type GoType interface {
	Kind() reflect.Kind
	// Elem returns what a pointer points to. For a reflect.Type it also serves a slice.
	Elem() GoType
	// Fields returns the fields of a struct, as declared.
	Fields() []GoField
	// Methods returns those that the type or its pointer declares itself.
	Methods() Methods
	// IsOpaque reports whether the type is a struct that the engine reads as one
	// value, whatever its fields and methods: a url.URL, a codable.Value, a
	// codable.Optional or a storage.Box.
	IsOpaque() bool
	String() string
}

// A GoField is one declared field of a struct.
type GoField struct {
	Name               string
	Type               GoType
	Tag                reflect.StructTag
	Embedded, Exported bool
	Offset             uintptr
}

// A reflected is the GoType of a reflect.Type.
type reflected struct {
	// The field is not embedded. That would give this type a method named Method,
	// which stops the linker from dropping any unused method of the program.
	t reflect.Type
}

// Reflected returns t as a GoType.
func Reflected(t reflect.Type) GoType { return reflected{t} }

func (r reflected) Kind() reflect.Kind { return r.t.Kind() }
func (r reflected) Elem() GoType       { return reflected{r.t.Elem()} }
func (r reflected) Methods() Methods   { return declaredMethods(r.t) }
func (r reflected) String() string     { return r.t.String() }

func (r reflected) IsOpaque() bool {
	return r.t == reflect.TypeFor[url.URL]() || IsValue(r.t) || isOptional(r.t) || isBox(r.t)
}

func (r reflected) Fields() (fields []GoField) {
	for f := range r.t.Fields() {
		fields = append(fields, GoField{f.Name, reflected{f.Type}, f.Tag, f.Anonymous, f.IsExported(), f.Offset})
	}
	return fields
}

func reflectType(t GoType) reflect.Type { return t.(reflected).t }

// indirect returns what t points to, or t if it is not a pointer.
func indirect(t GoType) GoType {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
