package codable

import (
	"fmt"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
)

var (
	snakeCase = useNaming(keys.Snake)
	camelCase = useNaming(keys.Camel)
	kebabCase = useNaming(keys.Kebab)
)

// SnakeCaseKeys gives untagged fields keys such as user_id and html_body.
func SnakeCaseKeys() Option { return namedOption("SnakeCaseKeys", snakeCase) }

// CamelCaseKeys gives untagged fields keys such as userId and htmlBody.
func CamelCaseKeys() Option { return namedOption("CamelCaseKeys", camelCase) }

// KebabCaseKeys gives untagged fields keys such as user-id and html-body.
func KebabCaseKeys() Option { return namedOption("KebabCaseKeys", kebabCase) }

// KeysFunc gives each untagged field the key that f makes of its Go name. The
// Option remembers the keys, so make it once and keep it.
func KeysFunc(f func(goName string) string) Option {
	if f == nil {
		return badOption(fmt.Errorf("KeysFunc needs a function, not nil"))
	}
	return option(useNaming(f))
}

func useNaming(keyOf func(goName string) string) func(*model.Config) {
	naming := &model.Naming{KeyOf: keyOf}
	return func(c *model.Config) { c.Naming = naming }
}
