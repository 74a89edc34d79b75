package typegen

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
)

// A layer is a way to put one value inside another.
type layer struct {
	Features
	wrapType func(reflect.Type) reflect.Type
	wrapNode func(*Node) *Node
}

var layers = []layer{
	{0, inField("k"), inMember},
	{0, func(t reflect.Type) reflect.Type { return inField("k")(reflect.PointerTo(t)) }, inMember},
	{0, reflect.SliceOf, inArray},
	{0, inMap, inMember},
	{Lossy, inField("k", "lossy"), inMember},
	{Lossy, func(t reflect.Type) reflect.Type { return inField("k", "lossy")(reflect.PointerTo(t)) }, inMember},
	{Lossy, func(t reflect.Type) reflect.Type { return inField("k", "lossy")(inMap(t)) }, func(n *Node) *Node { return inMember(inMember(n)) }},
	{Lossy, func(t reflect.Type) reflect.Type { return inField("k", "lossy")(reflect.SliceOf(t)) }, func(n *Node) *Node { return inMember(inArray(n)) }},
	{Paths, inField("", "path=k[0]"), func(n *Node) *Node { return inMember(inArray(n)) }},
	{Rest, func(t reflect.Type) reflect.Type { return inField("", "rest")(inMap(t)) }, inMember},
	{Tuples, func(t reflect.Type) reflect.Type { return structOf([]field{tupleMarker, fieldOf(t, "")}).goType }, inArray},
	{Embedding, func(t reflect.Type) reflect.Type { return inField("", "inline")(reflect.PointerTo(inField("k")(t))) }, inMember},
	{Embedding | Lossy, func(t reflect.Type) reflect.Type { return inField("", "inline", "lossy")(inField("k")(t)) }, inMember},
}

// recursions are the layers that lead back to the struct behind the proxies.
// They ignore the type that they are given.
var recursions = []layer{
	{Methods, fixed[*ViaSingleValue], same},
	{Methods, fixed[*ViaFields], same},
	{Methods, fixed[*ViaKeyedBy], same},
	{Methods | Embedding, func(reflect.Type) reflect.Type { return inField("", "inline")(reflect.PointerTo(viaFields)) }, same},
	{Methods | Embedding | Lossy, func(reflect.Type) reflect.Type { return inField("", "inline", "lossy")(reflect.PointerTo(viaFields)) }, same},
	{Unions, fixed[InternalUnion], func(n *Node) *Node { return object(append(n.Children, scalar("random").as("type"))...) }},
	{Unions, fixed[AdjacentUnion], func(n *Node) *Node { return object(n.as("data"), scalar("random").as("type")) }},
	{Unions, fixed[ExternalUnion], func(n *Node) *Node { return object(n.as("random")) }},
	{Unions, fixed[UntaggedUnion], same},
}

func fieldOf(t reflect.Type, key string, options ...string) field {
	return field{randomType: randomType{goType: t}, name: "Inner", key: key, options: options}
}

func inField(key string, options ...string) func(reflect.Type) reflect.Type {
	return func(t reflect.Type) reflect.Type { return structOf([]field{fieldOf(t, key, options...)}).goType }
}

func inMap(t reflect.Type) reflect.Type      { return reflect.MapOf(reflect.TypeFor[string](), t) }
func fixed[T any](reflect.Type) reflect.Type { return reflect.TypeFor[T]() }
func inMember(n *Node) *Node                 { return object(n.as("k")) }
func inArray(n *Node) *Node                  { return array(n) }
func same(n *Node) *Node                     { return n }

// Nested returns a scenario whose type nests the same random layers depth times,
// and two documents of that depth: a good one, and one that is bad at its bottom.
// The layers and options depend only on the seed. The scenario has no Value.
func Nested(seed uint64, features Features, depth int) (s *Scenario, good, bad *Node) {
	s = emptyScenario(seed, features&^Layout)
	s.drawOptions()
	// Each level is a struct, as the proxies need one.
	level := []layer{oneOf(s, allowed(layers, features)...), oneOf(s, allowed(layers, features)...), {0, inField("k", "optional"), inMember}}
	wrap := func(t reflect.Type) reflect.Type {
		for _, l := range level {
			t = l.wrapType(t)
		}
		return t
	}
	if ways := allowed(recursions, features); len(ways) > 0 && !s.oneIn(3) {
		level = append([]layer{oneOf(s, ways...)}, level...)
		s.Type = wrap(nil)
		for _, proxy := range proxyTypes {
			s.proxied[proxy] = randomType{goType: s.Type}
		}
	} else {
		s.Type = inField("k", "optional")(reflect.TypeFor[codable.Optional[int]]())
		for range depth {
			s.Type = wrap(s.Type)
		}
	}
	good, bad = object(), inMember(scalar("x"))
	for range depth {
		for _, l := range level {
			good, bad = l.wrapNode(good), l.wrapNode(bad)
		}
	}
	return s, good, bad
}
