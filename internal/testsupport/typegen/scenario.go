package typegen

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// A Scenario is a random struct type and the options to code it with. It goes on
// drawing from its seed for each value and each damage, so it serves one goroutine.
type Scenario struct {
	// Type is the struct type.
	Type reflect.Type

	seed     uint64
	features Features
	untagged Features // whose tag options are drawn, but left out of the tags
	random   *rand.Rand
	fill     filler
	options  []callOption
	proxied  map[reflect.Type]randomType // the struct behind each proxy type
	names    int                         // how many names have been given out
}

// New returns the scenario of a seed, which uses only the given features.
func New(seed uint64, features Features) *Scenario { return newScenario(seed, features, 0) }

// Without returns the same scenario, but without the tag options of some
// features in its random structs. Hand-written types keep theirs.
func (s *Scenario) Without(tags Features) *Scenario { return newScenario(s.seed, s.features, tags) }

func newScenario(seed uint64, features, untagged Features) *Scenario {
	s := emptyScenario(seed, features)
	s.untagged = untagged
	s.drawOptions()
	s.drawProxied()
	root := s.structType(features, s.random.IntN(3))
	s.Type, s.fill = root.goType, root.fill
	return s
}

func emptyScenario(seed uint64, features Features) *Scenario {
	return &Scenario{seed: seed, features: features, random: rand.New(rand.NewPCG(seed, 0)), proxied: map[reflect.Type]randomType{}}
}

// Target returns a pointer to a new zero value of the type.
func (s *Scenario) Target() any { return reflect.New(s.Type).Interface() }

// Value returns a pointer to a new random value of the type, which shares no
// memory with any other. The value can be written, and reads back as itself but
// for the difference between a nil slice or map and an empty one. With [Awkward],
// the library may refuse it instead.
func (s *Scenario) Value() any {
	v := reflect.New(s.Type)
	s.fill(v.Elem(), notNull)
	return v.Interface()
}

// Codec returns a Codec with the scenario's options.
func (s *Scenario) Codec(backend codable.Backend) *codable.Codec {
	return codable.New(backend, s.Options()...)
}

// Declarations returns the options without which the scenario's type cannot be coded.
func (s *Scenario) Declarations() []codable.Option {
	return append(slices.Clone(unionOptions), codable.WithContext(context.WithValue(context.Background(), scenarioKey{}, s)))
}

// Options returns the options of the scenario's calls.
func (s *Scenario) Options() []codable.Option {
	opts := s.Declarations()
	for _, o := range s.options {
		opts = append(opts, o.options...)
	}
	return opts
}

// String returns the seed, the type and the options, for the report of a failure.
func (s *Scenario) String() string {
	text := fmt.Sprintf("seed %d\ntype %s", s.seed, declaration(s.Type, ""))
	for _, proxy := range proxyTypes {
		if behind, ok := s.proxied[proxy]; ok && (strings.Contains(text, proxy.Name()) || strings.Contains(text, "Union")) {
			text += fmt.Sprintf("\n%s stands for %s", proxy.Name(), declaration(behind.goType, ""))
		}
	}
	for _, o := range s.options {
		text += "\noption " + o.name
	}
	return text
}

// declaration returns t as it would be written in Go, at an indentation.
func declaration(t reflect.Type, indent string) string {
	if t.Name() != "" {
		return strings.ReplaceAll(t.String(), reflect.TypeFor[Scenario]().PkgPath(), "typegen")
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return strings.TrimSuffix(t.String(), t.Elem().String()) + declaration(t.Elem(), indent)
	case reflect.Struct:
		text := "struct {"
		for f := range t.Fields() {
			text += "\n" + indent + "\t" + f.Name + " " + declaration(f.Type, indent+"\t")
			if f.Tag != "" {
				text += " `" + string(f.Tag) + "`"
			}
			if f.Anonymous {
				text += " // embedded"
			}
		}
		return text + "\n" + indent + "}"
	}
	return t.String()
}

// oneIn returns true once in n times.
func (s *Scenario) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// oneOf returns one of the choices.
func oneOf[T any](s *Scenario, choices ...T) T { return choices[s.random.IntN(len(choices))] }
