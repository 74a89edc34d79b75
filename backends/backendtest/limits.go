package backendtest

import (
	"errors"
	"math/big"

	"github.com/gocodable/gocodable/codable"
)

// deep is more levels than the default limit.
const deep = 1100

// nested returns an object of so many levels, which wrap makes one by one.
func nested(levels int, wrap func(any) any) object {
	var v any = 1
	for range levels - 1 {
		v = wrap(v)
	}
	return object{"v", v}
}

func (k *kit) limits() []check {
	inArray, inObject := func(v any) any { return array{v} }, func(v any) any { return object{"v", v} }
	// edge checks that data passes a limit of n, and not one less.
	edge := func(data []byte, limit func(int) codable.Option, n int) error {
		return errors.Join(read[any](k, data, limit(n)), expectCause(read[any](k, data, limit(n-1)), codable.ErrLimit))
	}
	return []check{
		unless(k.NamedElements, k.on("depth of arrays", nested(12, inArray), func(data []byte) error { return edge(data, codable.MaxDepth, 12) })),
		k.on("depth of objects", nested(12, inObject), func(data []byte) error { return edge(data, codable.MaxDepth, 12) }),
		k.on("default depth", nested(deep, inArray), func(data []byte) error {
			if k.Flat { // a text that nothing reads has no depth
				return expectCause(read[holder[[]any]](k, data), codable.ErrLimit)
			}
			return expectCause(read[struct{}](k, data), codable.ErrLimit)
		}),
		unless(k.NotBytes, k.on("size", sampleTeam(), func(data []byte) error { return edge(data, codable.MaxSize, len(data)) })),
		unless(k.NoBigNumbers, k.on("digits", object{"v", new(big.Int).Lsh(big.NewInt(1), 400)}, func(data []byte) error {
			return expectCause(read[holder[*big.Int]](k, data, codable.MaxDigits(50)), codable.ErrLimit)
		})),
	}
}
