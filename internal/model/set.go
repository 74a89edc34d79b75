package model

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gocodable/gocodable/storage/policy"
)

// A Direction says whether a [Type] describes what is read or what is written.
type Direction uint8

// The directions.
const (
	Decoding Direction = iota
	Encoding
)

// A Set makes and keeps the Types for one choice of options. It is safe for concurrent use.
//
// No lock is held while a Type is resolved, because that may call a CodingOptions method, which
// may use the library. Two goroutines may then resolve the same part, and the first result stays.
type Set struct {
	Options
	overrides []override

	// Plans is where the decoder and the encoder keep what they need for each Set.
	Plans [2]Cache // by Direction

	types sync.Map // typeKey to *Type
	// lastChange is the Set that was last made from this one. Most programs give the same options
	// to every call, so it spares them the search.
	lastChange atomic.Pointer[Set]
	forTags    lazy[Set]
}

type typeKey struct {
	goType    reflect.Type
	options   ValueOptions
	direction Direction
	// replaced is the number of the latest overrides for the type that are passed over.
	replaced int
}

// Of returns the Type of t without any options from a tag.
func (s *Set) Of(t reflect.Type, direction Direction) *Type {
	return s.With(t, ValueOptions{}, direction)
}

// With returns the Type of t with the value options of a tag.
func (s *Set) With(t reflect.Type, options ValueOptions, direction Direction) *Type {
	return s.typeFor(typeKey{goType: t, options: options, direction: direction})
}

func (s *Set) typeFor(key typeKey) *Type {
	known, ok := s.types.Load(key)
	if !ok {
		known, _ = s.types.LoadOrStore(key, s.resolve(key))
	}
	return known.(*Type)
}

// ForTags returns the Set in which a value that a tag spells is read, such as a default. Of the
// options it has only those that say how a type is read at all, so that a tag means one thing.
func (s *Set) ForTags() *Set {
	return s.forTags.get(func() *Set {
		options := defaultOptions(s.Rules, s.Caller)
		options.InValidatedStruct, options.SkipsValidatorRules = s.InValidatedStruct, s.SkipsValidatorRules
		return findSet(&options, s.overrides)
	})
}

// forParameters returns the Set for the value of a request's parameter. That is read as in a
// form, whatever the format of the body, and has no unknown keys.
func (s *Set) forParameters() *Set {
	options := s.Options
	options.Policies = Policies{SingleIsList: true, EmptyIsAbsent: true, AbsentIsFalse: true, HasOnlyText: true}
	options.IsJSON, options.UnknownKeys = false, IgnoreUnknown
	rules := &options.Rules
	rules.Types, rules.Tag, rules.FormatMethods, rules.Library, rules.XML = policy.Types{}, "form", nil, nil, nil
	return findSet(&options, s.overrides)
}

// changedTo returns the Set for options that were made from those of s.
func (s *Set) changedTo(options *Options, overrides []override) *Set {
	if s.isFor(options, overrides) {
		return s
	}
	changed := s.lastChange.Load()
	if changed == nil || !changed.isFor(options, overrides) {
		changed = findSet(options, overrides)
		s.lastChange.Store(changed)
	}
	return changed
}

func (s *Set) isFor(options *Options, overrides []override) bool {
	return s.Options == *options && slices.EqualFunc(s.overrides, overrides, override.equals)
}

// A Naming is a key strategy. It keeps the Sets that have it, so they are freed along with it.
type Naming struct {
	KeyOf func(goName string) string
	sets  registry
}

// keyOf returns the key strategy, or nil.
func (s *Set) keyOf() func(goName string) string {
	if s.Naming == nil {
		return nil
	}
	return s.Naming.KeyOf
}

// A registry has one Set for each choice of options.
type registry struct {
	mu   sync.RWMutex
	sets map[Options][]*Set // which differ in their overrides
}

var setsWithoutNaming registry

func findSet(options *Options, overrides []override) *Set {
	r := &setsWithoutNaming
	if options.Naming != nil {
		r = &options.Naming.sets
	}
	r.mu.RLock()
	set := r.find(options, overrides)
	r.mu.RUnlock()
	if set != nil {
		return set
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if set = r.find(options, overrides); set == nil {
		if r.sets == nil {
			r.sets = map[Options][]*Set{}
		}
		set = &Set{Options: *options, overrides: overrides}
		r.sets[*options] = append(r.sets[*options], set)
	}
	return set
}

func (r *registry) find(options *Options, overrides []override) *Set {
	for _, set := range r.sets[*options] {
		if slices.EqualFunc(set.overrides, overrides, override.equals) {
			return set
		}
	}
	return nil
}
