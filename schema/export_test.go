package schema

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
)

// LikeType is Like, for a type that a test has made at run time.
func LikeType(t, other reflect.Type) codable.Option {
	return stating(model.StatedSchema{Type: t, Like: other})
}
