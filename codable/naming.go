package codable

import (
	"fmt"

	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/options"
)

var (
	snakeCase = &keys.Naming{KeyOf: keys.Snake}
	camelCase = &keys.Naming{KeyOf: keys.Camel}
	kebabCase = &keys.Naming{KeyOf: keys.Kebab}
)

func namingOption(n *keys.Naming) Option { return Option{func(c *options.Config) { c.Naming = n }} }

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
	return namingOption(&keys.Naming{KeyOf: f})
}
