package shape

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Library is the part of a dialect that takes code: what another library does
// with a Go type. That code lives in the dialect's backend, so only a program that
// asks for the dialect links it. A nil function leaves this library's own rule.
type Library struct {
	// Methods returns how the library calls standard methods, such as MarshalBinary, where
	// that differs from this one. They rank after the [FormatMethods], and the contract is the same.
	Methods func(t reflect.Type) ForeignCoding
	// AdjustTag adds what only the library reads in the tags of a field of struct owner.
	AdjustTag func(tag *Tag, field reflect.StructField, owner reflect.Type)
	// IsEmpty is the test of omitempty for the value at p, whose *model.Type is t.
	IsEmpty func(t any, p mem.Ptr) bool
	// Retype is given what an any gets here for key or value n. It returns that with
	// the Go types that the library would have chosen, and may change it in place.
	Retype func(v any, doc *storage.Document, n int) any
}
