// Package backendtest checks that a backend behaves like all the others.
//
//	func TestBackend(t *testing.T) {
//		backendtest.Run(t, Backend(), backendtest.Traits{NoLines: true})
//	}
//
// It knows no format: every input is written by the backend's own Encode, and then read back
// whole, cut off or damaged. The subtests are:
//
//   - values: round trips of extreme numbers, awkward strings and keys, bytes, times, nulls
//     and empty containers.
//   - faults: the kinds, paths and order of errors, and that they quote no value.
//   - duplicates: repeated keys, with and without LastKeyWins.
//   - positions: offsets, lines and columns, also after a byte-order mark and with CRLF.
//   - limits: depth, size and digits.
//   - damage: input cut off at every byte, with each byte changed, with invalid UTF-8 and with
//     trailing bytes.
//   - contract: the input is neither changed nor kept, Encode appends, and concurrent use works.
package backendtest

import (
	"fmt"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/gocodable/gocodable/codable"
)

// Traits states what a format lacks. The zero Traits is a text format that
// holds every value.
//
// A value that the format cannot hold must be refused with
// [codable.ErrUnsupported], not changed.
type Traits struct {
	// ObjectOnTop means that a document is always an object, as in TOML.
	ObjectOnTop bool
	// NoNull means that there is no null. A null member may be left out.
	NoNull bool
	// NoEmpty means that there are no empty arrays and objects.
	NoEmpty bool
	// NoBigNumbers means that only the integers of an int64 are sure to fit.
	NoBigNumbers bool
	// WholeSeconds means that a time loses the fraction of its second, as in an
	// XML property list.
	WholeSeconds bool
	// Untyped means that every scalar is text, which the target gives a type,
	// as in a query string.
	Untyped bool
	// Flat means that a document is one level of names and texts, as environment
	// variables are. Deeper values lie in joined names or inside a text, so only a target
	// that says what it wants gets them back, and they have no positions of their own.
	Flat bool
	// NoDuplicates means that the grammar has no objects with a repeated key,
	// so that [codable.LastKeyWins] has no say.
	NoDuplicates bool
	// RepeatsAreLists means that a repeated key makes a list, unless the target is a scalar.
	RepeatsAreLists bool
	// NamedElements means that values are named elements, as in XML. A key must be a name.
	// A list is only its key, repeated: so it is no level of its own, an empty one is
	// read back as nil, and a scalar that is given one finds a duplicate key.
	NamedElements bool
	// OpenEnded means that nothing marks a document's end, so that one that is
	// cut off may still be valid, as in YAML.
	OpenEnded bool
	// NoLines means that positions are offsets alone, as in a binary format.
	NoLines bool
	// NotBytes means that the real source is not bytes, and that the backend
	// under test is a stand-in whose documents only name one. There are then no
	// checks of positions, key order, repeated keys or damaged input.
	NotBytes bool
}

// Run checks b, which must be a [codable.EncodingBackend], in subtests of t:
// values and round trips, the kinds, paths and positions of errors, repeated
// keys, limits, and input that is cut off or damaged.
func Run(t *testing.T, b codable.Backend, traits Traits) {
	t.Helper()
	encoder, ok := b.(codable.EncodingBackend)
	if !ok {
		t.Fatalf("backendtest: %T has no Encode method to write the inputs with", b)
	}
	for _, c := range newKit(encoder, traits).checks() {
		t.Run(c.name, func(t *testing.T) {
			if err := c.outcome(); err != nil {
				t.Error(err)
			}
		})
	}
}

// A kit is the backend under test.
type kit struct {
	Traits
	backend codable.EncodingBackend
	codec   *codable.Codec
}

func newKit(b codable.EncodingBackend, traits Traits) *kit {
	return &kit{traits, b, codable.New(b)}
}

func (k *kit) checks() []check {
	return slices.Concat(
		group("values", k.values()),
		group("faults", k.faults()),
		group("duplicates", k.duplicates()),
		group("positions", k.positions()),
		group("limits", k.limits()),
		group("damage", k.damage()),
		group("contract", k.contract()),
	)
}

// unless returns c, or if the trait is set a check that does not run.
func unless(trait bool, c check) check {
	if trait {
		c.run = nil
	}
	return c
}

// A check is one subtest.
type check struct {
	name string
	run  func() error
}

func group(name string, checks []check) []check {
	checks = slices.DeleteFunc(checks, func(c check) bool { return c.run == nil })
	for i := range checks {
		checks[i].name = name + "/" + checks[i].name
	}
	return checks
}

func (c check) outcome() (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	return c.run()
}
