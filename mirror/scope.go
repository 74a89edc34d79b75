package mirror

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// A scope has the options that hold at one place in a value.
type scope struct {
	*options.Config
	// naming is the key strategy of the types around the place. That of the call
	// does not apply to paths and labels.
	naming *keys.Naming
	// coerces means that a field around the place is tagged coerce.
	coerces     bool
	typeOptions *options.TypeOptions
}

func newScope(c *options.Config) scope {
	return scope{Config: c, typeOptions: new(options.TypeOptions)}
}

func (tag Tag) scope() scope {
	return newScope(new(options.Default(shape.Rules{Tag: string(tag)})))
}

// enter returns the scope inside a value, where its type's CodingOptions hold, and
// the value's shape under them.
func (s scope) enter(sh *shape.Shape) (scope, *shape.Shape, error) {
	if !sh.Methods.Has(shape.CodingOptions) {
		return s, sh, nil
	}
	outer := s.Config
	if s.Config = s.typeOptions.Within(outer, sh.Type); s.Err() != nil {
		return s, sh, s.Err()
	}
	if s.Naming != outer.Naming {
		s.naming = s.Naming
	}
	return s, s.Shapes.With(sh.Type, sh.Options), nil
}

func (s scope) enterType(t reflect.Type) (scope, *shape.Shape, error) { return s.enter(s.Shapes.Of(t)) }

// keyOf returns the key or the path of field i, or nothing if it has neither.
func (s scope) keyOf(st *shape.Struct, i int) string {
	switch f := &st.Fields[i]; {
	case f.Role != shape.Member:
		return ""
	case f.Path != nil:
		return f.Path.String()
	}
	return st.Keys(s.naming).Text[i]
}
