// Package targetaccess lets package config reach the engine's descriptions behind the
// values of package storage/target, whose exported API names no internal type.
//
// Package target sets both functions when it is initialized. They take an any because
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
)
