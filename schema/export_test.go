package schema

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
)

// ForType is For, for a type that a test has made at run time.
func ForType(t reflect.Type, opts ...codable.Option) (codable.Value, error) { return forType(t, opts) }

// LikeType is Like, for the same.
func LikeType(t, other reflect.Type) codable.Option {
	return stating(model.StatedSchema{Type: t, Like: other})
}
