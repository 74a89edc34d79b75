package shape

import "reflect"

// Generated is what codablegen says of a type, by the method CodingGenerated that it writes.
// That method says nothing once the user has taken the code over.
type Generated struct {
	// Methods are those of DecodeFrom and EncodeTo that stand as the generator wrote them. A
	// struct's do just what the engine does without them, so they are not among its own.
	Methods Methods
	// Unexported names the unexported fields of a struct that are coded too.
	Unexported []string
	// Values is a slice of the values that an enum allows, or nil.
	Values any
}

type generatedType interface {
	CodingGenerated() (methods, unexported []string, values any)
}

// GeneratedOf returns the zero Generated for a type that the generator has not marked.
func GeneratedOf(t reflect.Type) (g Generated) {
	lookup := func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CodingGenerated") }
	v, ok := OwnMethod[generatedType](t, lookup)
	if !ok {
		return g
	}
	var names []string
	names, g.Unexported, g.Values = v.CodingGenerated()
	for _, name := range names {
		g.Methods |= MethodNamed(name)
	}
	return g
}

// generatedFields returns the [Generated.Unexported] of a struct. The generator has its own
// request for them, which it gives as a [Variant].
func generatedFields(t GoType) []string {
	if r, isReflected := t.(reflected); isReflected {
		return GeneratedOf(r.t).Unexported
	}
	return nil
}
