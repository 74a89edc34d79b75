// Package targetaccess lets packages config and csvcodec reach the engine's descriptions behind the
// values of package storage/target, whose exported API names no internal type.
//
// Package target sets the functions when it is initialized. They take an any because
// this package cannot import the one that imports it.
package targetaccess

import (
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

var (
	// Description returns the options in force at a target.Shape, and the engine's shapes of its
	// type: as it is declared, and without its pointers, Optionals and wrappers. Each may be nil.
	Description func(targetShape any) (config *options.Config, declared, content *shape.Shape)

	// Declaration returns the Go field of a target.Field and the struct that has it, or nils.
	Declaration func(targetField any) (*shape.Field, *shape.Struct)

	// EmbeddedPointers returns the embedded or inline pointers that a target.Field lies behind in
	// its object, from the innermost. The values serve only to tell which fields share a pointer.
	EmbeddedPointers func(targetField any) []any
)
