package typegen

import (
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"net/url"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// A randomType is a type and the way to make its values.
type randomType struct {
	goType reflect.Type
	fill   filler
}

// A filler sets a zero value to a random one.
type filler func(v reflect.Value, n nullability)

// A nullability says whether a value may be one that is written as null. Behind a
// pointer it may not, as it would read back as a nil pointer.
type nullability bool

const (
	mayBeNull nullability = true
	notNull   nullability = false
)

// A leaf is a type that is not put together at random.
type leaf struct {
	Features
	goType reflect.Type
	// draw returns a value that is not written as null.
	draw func(*Scenario) reflect.Value
}

func leafOf[T any](needs Features, draw func(*Scenario) T) leaf {
	return leaf{needs, reflect.TypeFor[T](), func(s *Scenario) reflect.Value { return reflect.ValueOf(new(draw(s))).Elem() }}
}

// constants returns the leaf of a type whose values hold no memory that decoding could change.
func constants[T any](needs Features, values ...T) leaf {
	return leafOf(needs, func(s *Scenario) T { return oneOf(s, values...) })
}

// The times are at midnight, so that every format keeps them.
var leapDay, epoch = time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), time.Unix(0, 0).UTC()

// plainLeaves are drawn more often than the others, as most tag options are for them.
var plainLeaves = []leaf{
	constants(0, 0, 1, -7, 80),
	constants(0, "", "a", "12", "true", "null", "é \"x\"\n"),
	constants(0, false, true),
	constants(0, 0, 1.5, -2, 1e21),
}

var leaves = []leaf{
	constants[int8](0, 0, math.MinInt8, math.MaxInt8),
	constants[uint16](0, 0, math.MaxUint16),
	constants[int64](0, 0, math.MinInt64),
	constants[uint64](0, 1, math.MaxUint64),
	constants[float32](0, 0, 0.1),
	constants(0, [2]byte{}, [2]byte{1, 0xff}),
	leafOf(0, func(s *Scenario) []byte { return oneOf(s, []byte{}, []byte{0xfb, 0xff}) }),
	leafOf(Lossy, drawTree),

	constants(Standard, leapDay, epoch),
	constants(Standard, 0, 90*time.Second, -time.Millisecond),
	constants(Standard, url.URL{Scheme: "https", Host: "example.com", Path: "/a"}),
	constants(Standard, netip.MustParseAddr("192.0.2.1")),
	constants[json.Number](Standard, "12", "-2.5"),
	leafOf(Standard, func(s *Scenario) *big.Int { return new(big.Int).Lsh(big.NewInt(-3), oneOf[uint](s, 0, 70)) }),
	leafOf(Standard, func(s *Scenario) *big.Rat { return big.NewRat(1, oneOf[int64](s, 3, 8)) }),

	leafOf(Dynamic, drawAny),
	leafOf(Dynamic, func(s *Scenario) codable.Value { return codable.ValueOf(drawAny(s)) }),

	constants(Optionals, codable.Some(0), codable.Some(5)),
	constants(Optionals, codable.Some(""), codable.Some("a")),
	constants(Optionals, codable.Some(Circle{2})),
	constants(Optionals|Standard, codable.Some(leapDay)),
	leafOf(Optionals, func(s *Scenario) codable.Optional[[]int] { return codable.Some(oneOf(s, []int{}, []int{1, 2})) }),

	constants(Methods, Account{User: "ada"}, Account{"bo", 7}),
	constants(Methods, Span{}, Span{1, 2}),
	constants(Methods, Login{"ada", "x"}),
	constants(Methods, Version{1, 26}),
	constants(Methods, Celsius{-4}),
	constants[Level](Methods, "low", "high"),
	constants(Methods, IntOrText{Int: 3}, IntOrText{Text: "a"}),
	constants(Methods|Embedding, EmbedsValue{Account{"ada", 1}, 2}),
	constants(Methods|Embedding, EmbedsOnly{Login{"ada", "x"}}),
	leafOf(Methods|Embedding, func(s *Scenario) EmbedsPointer { return EmbedsPointer{oneOf(s, nil, &Login{"ada", "x"}), 3} }),
	leafOf(Methods|Embedding|Lossy, func(s *Scenario) EmbedsLossy { return EmbedsLossy{oneOf(s, nil, &Login{"ada", "x"}), "h"} }),
	leafOf(Methods, func(s *Scenario) ViaSingleValue { return ViaSingleValue{s.behind(viaSingleValue)} }),
	leafOf(Methods, func(s *Scenario) ViaFields { return ViaFields{s.behind(viaFields)} }),
	leafOf(Methods, func(s *Scenario) ViaKeyedBy { return ViaKeyedBy{s.behind(viaKeyedBy)} }),

	constants(Hooks, Interval{}, Interval{1, 7}),
	constants(Hooks|Embedding, EmbedsHook{Interval{1, 2}, 3}),
	constants(Shorthands, Build{Context: "."}, Build{"dir", 3}),
	constants(TypeOptions|Unions, Published{MainShape: Circle{1}}, Published{Stop{}, time.Second}),
	constants(TypeOptions|Constraints|Defaults|Enums, Ticket{1, "first"}, Ticket{7, "second"}),
	leafOf(Rest, func(s *Scenario) Extended { return Extended{1, oneOf(s, nil, map[string]int{"x-a": 2})} }),

	leafOf(Unions, func(s *Scenario) NumberedUnion {
		return oneOf[NumberedUnion](s, Circle{1}, &Square{2, "blue"}, Interval{1, 2})
	}),
	leafOf(Unions, drawInternal),
	leafOf(Unions, drawAdjacent),
	leafOf(Unions, drawExternal),
	leafOf(Unions, drawUntagged),
}

var awkwardStrings = []string{
	"", " ", " a ", "a,b", "a\nb", "a\r\nb", "\tx", `C:\dir\`, `it's "q"`, "$HOME ${X}", "a #b", "=1+2", "'=1", "007", "1e3", "0x1F", "no", "~",
	"null", "[1]", `{"a":1}`, "<a>&amp;]]>", "2024-02-29", "!tag", "a=b&c", "%41+", "\u00a0\u2028", "\ufeff", "\x00", "😀",
}

var awkwardLeaves = []leaf{
	constants(0, awkwardStrings...),
	leafOf(0, func(s *Scenario) []string {
		return []string{oneOf(s, awkwardStrings...), oneOf(s, awkwardStrings...)}[:oneOf(s, 1, 2)]
	}),
	leafOf(0, func(s *Scenario) map[string]string {
		return map[string]string{oneOf(s, awkwardStrings...): oneOf(s, awkwardStrings...)}
	}),
	constants(0, 0.1, 1.25, 1e-7, 1250.5, math.MaxFloat64, math.SmallestNonzeroFloat64),
	leafOf(Standard, func(s *Scenario) *big.Rat {
		r, _ := new(big.Rat).SetString(oneOf(s, "19.99", "-0.1", "0.12345678901234567890123", "1/1073741824", "1e30"))
		return r
	}),
	constants[json.Number](Standard, "19.99", "0.12345678901234567890123", "12345678901234567890123"),
	leafOf(Standard, func(s *Scenario) Stamp {
		zone := time.FixedZone("", oneOf(s, 0, 5*3600+1800, -(44*60+30)))
		return Stamp{leapDay.Add(oneOf(s, 0, time.Second/4, time.Nanosecond)).In(zone)}
	}),
	constants(Optionals, codable.Optional[int]{}, codable.Null[int](), codable.Some(0)),
	leafOf(Optionals, func(s *Scenario) codable.Optional[[]string] {
		return codable.Some(oneOf(s, nil, []string{}, []string{""}))
	}),
	leafOf(Optionals, func(s *Scenario) codable.Optional[*int] { return codable.Some(oneOf(s, nil, new(1))) }),
	leafOf(0, func(s *Scenario) *int { return new(1) }),
	leafOf(Dynamic, func(s *Scenario) map[string]any { return map[string]any{"k": oneOf[any](s, nil, "a")} }),
	leafOf(Dynamic, func(s *Scenario) codable.Value { return codable.ValueOf(map[string]any{"k": oneOf[any](s, nil, "a")}) }),
	leafOf(Unions, drawOverlapping),
}

// drawAny draws what decoding puts in an any under every dialect, which leaves out integers.
func drawAny(s *Scenario) any {
	return oneOf[any](s, "a", 2.5, true, []any{nil, "b"}, map[string]any{"k": []any{0.5}, "j": false})
}

// mapKeys has two keys of each type that a map may have.
var mapKeys = []struct {
	Features
	keys [2]any
}{
	{0, [2]any{"k", "Other.key"}},
	{0, [2]any{"1", "true"}},
	{0, [2]any{-1, 10}},
	{Methods, [2]any{Level("low"), Level("high")}},
	{Methods, [2]any{Version{1, 0}, Version{2, 3}}},
}

// anyType returns a type in which structs nest at most depth levels.
func (s *Scenario) anyType(features Features, depth int) randomType {
	if features.Has(Awkward) && s.oneIn(3) {
		return s.leafType(oneOf(s, allowed(awkwardLeaves, features)...))
	}
	switch choice := s.random.IntN(16); {
	case choice < 2:
		return s.pointerTo(s.anyType(features, depth))
	case choice < 4:
		return s.sliceOf(s.anyType(features, depth))
	case choice < 5:
		return s.mapOf(s.anyType(features, depth), oneOf(s, allowed(mapKeys, features)...).keys)
	case choice < 6 && s.oneIn(2):
		return arrayOf(s.anyType(features, depth))
	case choice < 9 && depth > 0:
		return s.structType(features, depth-1)
	case choice < 12:
		return s.leafType(oneOf(s, plainLeaves...))
	}
	return s.leafType(oneOf(s, allowed(leaves, features)...))
}

// drawsNull decides whether a value that can be nil stays so.
func (s *Scenario) drawsNull(n nullability) bool { return n == mayBeNull && s.oneIn(5) }

func (s *Scenario) leafType(l leaf) randomType {
	kind := l.goType.Kind()
	canBeNil := kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice
	return randomType{l.goType, func(v reflect.Value, n nullability) {
		if !canBeNil || !s.drawsNull(n) {
			v.Set(l.draw(s))
		}
	}}
}

func (s *Scenario) pointerTo(elem randomType) randomType {
	return randomType{reflect.PointerTo(elem.goType), func(v reflect.Value, n nullability) {
		if !s.drawsNull(n) {
			v.Set(reflect.New(elem.goType))
			elem.fill(v.Elem(), nullability(s.features.Has(Awkward)))
		}
	}}
}

func (s *Scenario) sliceOf(elem randomType) randomType {
	return randomType{reflect.SliceOf(elem.goType), func(v reflect.Value, n nullability) {
		if !s.drawsNull(n) {
			length := oneOf(s, 0, 1, 2, 2)
			v.Set(reflect.MakeSlice(v.Type(), length, length))
			fillElements(v, elem)
		}
	}}
}

func arrayOf(elem randomType) randomType {
	return randomType{reflect.ArrayOf(2, elem.goType), func(v reflect.Value, _ nullability) { fillElements(v, elem) }}
}

func fillElements(list reflect.Value, elem randomType) {
	for i := range list.Len() {
		elem.fill(list.Index(i), mayBeNull)
	}
}

func (s *Scenario) mapOf(elem randomType, keys [2]any) randomType {
	return randomType{reflect.MapOf(reflect.TypeOf(keys[0]), elem.goType), func(v reflect.Value, n nullability) {
		if s.drawsNull(n) {
			return
		}
		v.Set(reflect.MakeMap(v.Type()))
		for _, key := range keys[:oneOf(s, 0, 1, 2, 2)] {
			entry := reflect.New(elem.goType).Elem()
			elem.fill(entry, mayBeNull)
			v.SetMapIndex(reflect.ValueOf(key), entry)
		}
	}}
}
