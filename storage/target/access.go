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
}
