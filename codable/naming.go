package codable

import (
	"fmt"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/model"
)

var (
	snakeCase = &model.Naming{KeyOf: keys.Snake}
	camelCase = &model.Naming{KeyOf: keys.Camel}
	kebabCase = &model.Naming{KeyOf: keys.Kebab}
)

func namingOption(n *model.Naming) Option { return option(func(c *model.Config) { c.Naming = n }) }

// SnakeCaseKeys gives untagged fields keys such as user_id and html_body.
func SnakeCaseKeys() Option { return namingOption(snakeCase) }

// CamelCaseKeys gives untagged fields keys such as userId and htmlBody.
func CamelCaseKeys() Option { return namingOption(camelCase) }

// KebabCaseKeys gives untagged fields keys such as user-id and html-body.
func KebabCaseKeys() Option { return namingOption(kebabCase) }

// KeysFunc gives each untagged field the key that f makes of its Go name. The
// Option remembers the keys, so make it once and keep it.
func KeysFunc(f func(goName string) string) Option {
	if f == nil {
		return badOption(fmt.Errorf("KeysFunc needs a function, not nil"))
	}
	return namingOption(&model.Naming{KeyOf: f})
}
