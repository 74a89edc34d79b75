package options

import (
	"reflect"

	"github.com/gocodable/gocodable/internal/shape"
)

// SecretsIn is [shape.Shape.Secrets] with the unions of these options.
func (c *Config) SecretsIn(s *shape.Shape) shape.Secrets {
	return s.Secrets(func(t reflect.Type) (cases []shape.Case) {
		isInterface, overrides := t.Kind() == reflect.Interface, c.List
		if !isInterface {
			overrides = c.withOptionsOf(t).List[len(c.List):]
		}
		for _, o := range overrides {
			if o.Union != nil && (o.Type == t || !isInterface) {
				cases = append(cases, o.Union.Cases...)
			}
		}
		return cases
	})
}
