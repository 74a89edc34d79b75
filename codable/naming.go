package codable

import (
	"fmt"
	"sync"

	"github.com/gocodable/gocodable/internal/keys"
)

// A naming is a key strategy, with the keys that it has given to each struct.
type naming struct {
	keyOf   func(goName string) string
	keySets sync.Map // *structPlan to *keySet
}

var (
	snakeCase = &naming{keyOf: keys.Snake}
	camelCase = &naming{keyOf: keys.Camel}
	kebabCase = &naming{keyOf: keys.Kebab}
)

func (n *naming) option() Option { return Option{func(c *config) { c.naming = n }} }

// SnakeCaseKeys gives untagged fields keys such as user_id and html_body.
func SnakeCaseKeys() Option { return snakeCase.option() }

// CamelCaseKeys gives untagged fields keys such as userId and htmlBody.
func CamelCaseKeys() Option { return camelCase.option() }

// KebabCaseKeys gives untagged fields keys such as user-id and html-body.
func KebabCaseKeys() Option { return kebabCase.option() }

// KeysFunc gives each untagged field the key that f makes of its Go name. The
// Option remembers the keys, so make it once and keep it.
func KeysFunc(f func(goName string) string) Option {
	if f == nil {
		return badOption(fmt.Errorf("KeysFunc needs a function, not nil"))
	}
	return (&naming{keyOf: f}).option()
}

func badOption(err error) Option { return Option{func(c *config) { c.refuse(err) }} }

func (n *naming) keySet(sp *structPlan) *keySet {
	set, ok := n.keySets.Load(sp)
	if !ok {
		set, _ = n.keySets.LoadOrStore(sp, sp.newKeySet(n.keyOf))
	}
	return set.(*keySet)
}
