package target

import (
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/targetaccess"
)

func init() {
	targetaccess.Description = func(targetShape any) (config *options.Config, declared, content *shape.Shape) {
		s := targetShape.(Shape)
		return s.config, s.declared, s.content
	}
	targetaccess.Declaration = func(targetField any) (*shape.Field, *shape.Struct) {
		f := targetField.(Field)
		return f.declared, f.owner
	}
	targetaccess.EmbeddedPointers = func(targetField any) []any { return targetField.(Field).embeddedPointers() }
}

func (f Field) embeddedPointers() (pointers []any) {
	for s := (&sharer{f.declared, f.sharer}); s != nil && s.field != nil; s = s.outer {
		switch isShared := s.field.Role == shape.Shared; {
		case isShared && s.field.Shape.Kind == shape.Interface:
			return nil // another case of the union may have the same key, without a pointer
		case isShared && s.field.Shape.Kind == shape.Pointer:
			pointers = append(pointers, s.field)
		}
		for section := s.field.Section; section != nil; section = section.Parent {
			pointers = append(pointers, section)
		}
	}
	return pointers
}
