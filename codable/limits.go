package codable

import (
	"math"

	"github.com/gocodable/gocodable/internal/model"
)

// The most that the options can ask for: a Document's nodes hold 32-bit offsets, and
// the engine recurses.
const (
	maxSizeLimit  = math.MaxInt32 / 8 * 6
	maxDepthLimit = 100_000
)

// MaxDepth limits the nesting of arrays and objects. The default is 1,000, and
// the most is 100,000.
func MaxDepth(levels int) Option {
	return limit("MaxDepth", min(levels, maxDepthLimit), func(c *model.Config) *int { return &c.MaxDepth })
}

// MaxSize limits the bytes of a document. The default is 1 GiB unless the
// backend has its own, and the most is 1.5 GiB.
func MaxSize(bytes int) Option {
	return limit("MaxSize", min(bytes, maxSizeLimit), func(c *model.Config) *int { return &c.MaxSize })
}

// MaxRecordSize limits the bytes of one record of a stream. The default is
// 64 MiB.
func MaxRecordSize(bytes int) Option {
	return limit("MaxRecordSize", min(bytes, maxSizeLimit), func(c *model.Config) *int { return &c.MaxRecordSize })
}

// MaxMemory limits the bytes that decoding takes for its result, its faults and its working
// memory: in one call, or for one record of a stream. The default is 64 MiB plus 100 times the
// size of the input. What a type's own methods allocate is not counted.
func MaxMemory(bytes int) Option {
	return limit("MaxMemory", bytes, func(c *model.Config) *int { return &c.MaxMemory })
}

// MaxDigits limits the characters of a number, and the digits that it has when
// written out in full for a big.Int or big.Rat. The default is 10,000.
func MaxDigits(digits int) Option {
	return limit("MaxDigits", digits, func(c *model.Config) *int { return &c.MaxDigits })
}

func limit(name string, value int, place func(*model.Config) *int) Option {
	return Option(model.LimitOption(name, value, place))
}
