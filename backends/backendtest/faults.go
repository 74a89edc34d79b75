package backendtest

import (
	"errors"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// marker is a value that can be found in a document, and must not be found in
// an error.
const marker = "hunter2xyzzy"

// refuses returns a check that input gives exactly the faults as a T. Its keys
// are in sorted order, for the formats that keep no other.
func refuses[T any](k *kit, name string, input object, want ...fault) check {
	return k.on(name, input, func(data []byte) error {
		err := read[T](k, data, codable.RejectUnknownKeys())
		return errors.Join(expectFaults(err, want...), discreet(err))
	})
}

func discreet(err error) error {
	if err != nil && strings.Contains(err.Error(), marker) {
		return unexpected(err, "one that quotes no value")
	}
	return nil
}

func (k *kit) faults() []check {
	mismatch, outOfRange := fault{"v", codable.ErrTypeMismatch}, fault{"v", codable.ErrRange}
	tooMany := mismatch
	if k.NamedElements {
		tooMany.is = codable.ErrDuplicateKey
	}
	return []check{
		refuses[holder[int]](k, "string for an integer", object{"v", marker}, mismatch),
		refuses[holder[bool]](k, "string for a bool", object{"v", marker}, mismatch),
		unless(k.Flat, refuses[holder[string]](k, "array for a string", object{"v", array{1, 2}}, tooMany)),
		refuses[holder[[]int]](k, "object for an array", object{"v", object{"a", 1}}, mismatch),
		refuses[holder[member]](k, "number for an object", object{"v", 1}, mismatch),
		refuses[holder[int8]](k, "too large", object{"v", 300}, outOfRange),
		refuses[holder[uint]](k, "negative", object{"v", -1}, outOfRange),
		refuses[holder[int]](k, "fraction", object{"v", 1.5}, outOfRange),
		refuses[holder[float32]](k, "too large for a float32", object{"v", 1e300}, outOfRange),
		refuses[member](k, "missing key", object{"age", 1}, fault{"name", codable.ErrKeyNotFound}),
		refuses[holder[int]](k, "unknown key", object{"v", 1, "w", marker}, fault{"w", codable.ErrUnknownKey}),
		refuses[map[string]map[string]int](k, "key with a dot", object{"a", object{"b.c", marker}}, fault{`a["b.c"]`, codable.ErrTypeMismatch}),
		refuses[holder[[]member]](k, "all in order",
			object{"v", array{object{"age", 300, "name", "a"}, object{"age", 1}, object{"age", marker, "name", "c"}}},
			fault{"v[0].age", codable.ErrRange}, fault{"v[1].name", codable.ErrKeyNotFound}, fault{"v[2].age", codable.ErrTypeMismatch}),
		unless(k.NoNull, refuses[holder[int]](k, "null", object{"v", nil}, fault{"v", codable.ErrValueNotFound})),
		unless(k.Untyped, refuses[holder[int]](k, "digits in a string", object{"v", "12"}, mismatch)),
	}
}

func (k *kit) duplicates() []check {
	checks := []check{
		// To a flat format USER_ID is the name itself, which wins.
		unless(k.Flat, k.on("two spellings", object{"user-id", 1, "user_id", 2}, func(data []byte) error {
			type user struct{ UserID int }
			return errors.Join(
				expectFaults(read[user](k, data), fault{"user_id", codable.ErrDuplicateKey}),
				expect(k, data, user{2}, codable.LastKeyWins()),
			)
		})),
	}
	if k.NotBytes {
		return checks
	}
	repeated, duplicate := object{"v", 1, "v", 2}, fault{"v", codable.ErrDuplicateKey}
	if k.NoDuplicates {
		return append(checks, k.on("refused by the grammar", repeated, func(data []byte) error {
			err := read[holder[int]](k, data, codable.LastKeyWins())
			if errors.Is(err, codable.ErrTypeMismatch) {
				return nil // to this grammar the repetition is an array
			}
			return expectCause(err, codable.ErrDuplicateKey)
		}))
	}
	return append(checks,
		refuses[holder[int]](k, "struct", repeated, duplicate),
		refuses[map[string]int](k, "map", repeated, duplicate),
		unless(k.RepeatsAreLists, refuses[any](k, "any", repeated, duplicate)),
		k.on("last key wins", repeated, func(data []byte) error { return expect(k, data, holder[int]{2}, codable.LastKeyWins()) }),
	)
}
