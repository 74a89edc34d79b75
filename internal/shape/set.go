package shape

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"
)

// A Set makes and keeps the shapes of types under one choice of [Rules]. It is
// safe for concurrent use.
type Set struct {
	Rules Rules

	// Describing a type runs none of the user's code, so it may hold the lock. See askCodingOptions.
	mu      sync.Mutex
	shapes  map[shapeKey]*Shape
	structs map[structKey]*Struct
	masked  map[*Shape]*Shape
	// unfinished lists the structs whose fields' shapes may still be incomplete,
	// because a recursive type is being described.
	unfinished []*Struct
}

type shapeKey struct {
	t       reflect.Type
	options ValueOptions
}

var sets sync.Map // Rules to *Set

// SetFor returns the one Set that has the given rules.
func SetFor(rules Rules) *Set {
	set, ok := sets.Load(rules)
	if !ok {
		set, _ = sets.LoadOrStore(rules, &Set{Rules: rules, shapes: map[shapeKey]*Shape{}, structs: map[structKey]*Struct{}})
	}
	return set.(*Set)
}

// Of returns the shape of t without any options from a tag.
func (set *Set) Of(t reflect.Type) *Shape { return set.With(t, ValueOptions{}) }

// With returns the shape of t with the value options of a tag.
func (set *Set) With(t reflect.Type, options ValueOptions) *Shape {
	askCodingOptions(t)
	set.mu.Lock()
	defer set.mu.Unlock()
	s := set.describe(t, options)
	set.finishStructs()
	return s
}

// describe may return a Shape that is still being filled in, if t is recursive.
// Only the fields that classify sets can be relied on until With returns.
func (set *Set) describe(t reflect.Type, options ValueOptions) *Shape {
	key := shapeKey{t, options}
	if s := set.shapes[key]; s != nil {
		return s
	}
	s := set.classify(t, options)
	if options[optionNonNull] != "" && !toScalarsAndBytes(s) { // there are no elements for it to reach
		options[optionNonNull] = ""
		return set.describe(t, options)
	}
	set.shapes[key] = s

	own, passed, err := splitOptions(s, options)
	s.OptionErr = cmp.Or(err, set.Rules.methodMistake(t))
	inner := options
	for _, row := range own {
		s.OptionErr = cmp.Or(s.OptionErr, row.apply(s, row.name, options[row.slot]))
		if s.OptionErr != nil {
			break
		}
		if row.wraps {
			inner[row.slot] = ""
		}
	}
	set.describeParts(s, passed)
	if inner != options && s.OptionErr == nil {
		s.Inner = set.describe(t, inner)
	}
	return s
}

// classify returns a Shape with all that can be told without describing other types.
func (set *Set) classify(t reflect.Type, options ValueOptions) *Shape {
	s := &Shape{Type: t, Kind: KindOf(t), Options: options}
	if !IsBuiltin(t) {
		s.Declared, s.Methods = set.Rules.declaredMethods(reflected{t}), set.Rules.MethodsOf(reflected{t})
	}
	s.Foreign = set.Rules.foreignCoding(reflected{t})
	s.Methods |= s.Foreign.Methods()
	if !set.Rules.IgnoresTextForms {
		s.TextForm = textFormOf(t)
	}
	switch s.Kind {
	case Object:
		if _, _, ok := set.wrapped(s); ok {
			s.Kind = Wrapper
		}
	case Slice, Array:
		// These options speak of single elements, so they make bytes a list of numbers.
		isList := options[optionEnum] != "" || options[optionOneOrMany] != "" && s.Kind == Slice
		s.IsBytes = holdsBytes(t) && set.Rules.foreignCoding(reflected{t.Elem()}).Methods() == 0 && (!isList || s.HasCodingMethods())
	}
	return s
}

// holdsBytes reports whether a slice or array is coded as bytes. Only the methods below
// make it a list of its elements. With any other, stored data holds it as bytes.
func holdsBytes(list reflect.Type) bool {
	const makeAList = DecodeFrom | EncodeTo | UnmarshalJSON | MarshalJSON | UnmarshalText | MarshalText | Box
	return list.Elem().Kind() == reflect.Uint8 && !declaredMethods(list.Elem()).Has(makeAList)
}

// describeParts describes what s is made of, with the options that pass through s.
func (set *Set) describeParts(s *Shape, passed ValueOptions) {
	switch t := s.Type; s.Kind {
	case Pointer:
		s.Elem = set.describe(t.Elem(), passed)
		if pointsOnlyToPointers(t) {
			s.Kind, s.StructureErr = Unsupported, fmt.Errorf("%v points only to pointers", t)
		}
	case Optional:
		s.Elem = set.describe(t.Field(0).Type, passed)
	case Slice, Array:
		if holdsBytes(t) {
			passed[optionFormat] = "" // it is that of the bytes as a whole
		}
		s.Elem = set.describe(t.Elem(), passed)
	case Map:
		s.Elem, s.Key = set.describe(t.Elem(), passed), set.describeKey(t.Key())
		s.OptionErr = cmp.Or(s.OptionErr, s.Key.OptionErr)
	case Wrapper:
		field, tag, _ := set.wrapped(s)
		for slot, text := range tag.Value.WithoutLeniency() {
			if valueOption(slot) != optionOneOrMany {
				passed[slot] = cmp.Or(passed[slot], text)
			}
		}
		s.Elem, s.Coerce, s.Secret = set.describe(reflectType(field.Type), passed), tag.Coerce, tag.Secret
		if t.NumField() > 1 {
			s.Keyed, _ = set.describeStruct(t, Variant{}) // wrapped has seen that it has a layout
		}
	case Object:
		if s.Struct, s.StructureErr = set.describeStruct(t, Variant{}); s.Struct != nil && s.Struct.Tuple {
			s.Kind = Tuple
		}
	case Unsupported:
		s.StructureErr = fmt.Errorf("%v cannot be decoded or encoded", t)
	}
}

func pointsOnlyToPointers(t reflect.Type) bool {
	for i := 0; i < maxIndirections && t.Kind() == reflect.Pointer; i++ {
		t = t.Elem()
	}
	return t.Kind() == reflect.Pointer
}

func (set *Set) describeKey(t reflect.Type) *MapKey {
	key := &MapKey{Shape: set.describe(t, ValueOptions{})}
	var plain KeyCoding
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String:
		plain = KeyAsString
	case zero.CanInt() || zero.CanUint():
		plain = KeyAsInteger
	case t == reflect.TypeFor[any]() && set.Rules.AnyKeys:
		plain = KeyAsAny
	case zero.CanFloat() && set.Rules.FloatKeys:
		plain = KeyAsFloat
	}
	choose := func(text, own Methods) KeyCoding {
		switch {
		case set.hasMethodForAll(reflected{t}, text):
			return KeyByTextMethod
		case plain != NoKeyCoding && key.Methods.Has(own):
			return KeyByOwnMethod
		}
		return plain
	}
	key.Decoding, key.Encoding = choose(UnmarshalText, DecodeFrom|ForeignDecode), choose(TextEncoding, EncodeTo|ForeignEncode)
	return key
}

// hasMethodForAll reports whether the method stands for all of t. One that is
// promoted from a field beside others does not.
func (set *Set) hasMethodForAll(t GoType, method Methods) bool {
	field, _, isWrapper := Wrapped(t, set.Rules)
	return set.Rules.MethodsOf(t).Has(method) || isWrapper && set.hasMethodForAll(field.Type, method)
}

// KeyError returns the error for a map whose keys have [NoKeyCoding].
func (s *Shape) KeyError() error {
	return fmt.Errorf("the keys of %v must be strings, integers or have text methods of their own", s.Type)
}
