package model

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/shape"
)

// A Purpose is what an option gives a type a function for.
type Purpose uint8

// The purposes. Each names the type of the function, whose package stands above this one.
const (
	ForDecoding   = Purpose(Decoding) // a decode.Func
	ForEncoding   = Purpose(Encoding) // an encode.Func
	ForValidating = ForEncoding + 1   // a check.Hook
	ForDescribing = ForEncoding + 2   // a StatedSchema
	ForRule       = ForEncoding + 3   // a check.Rule
)

// A Func is a function that an option gives to a type.
type Func struct {
	GoType  reflect.Type
	Purpose Purpose
	// Name is that of a rule.
	Name string
	Func any
}

// A FuncRef names a function without holding it, unless it is from a type's CodingOptions. So calls
// that each make their own closure share a Set, and the Set keeps none of those closures alive.
type FuncRef struct {
	index int   // in Call.funcs
	own   *Func // if it is from CodingOptions, which are made once
}

// Func returns the function that ref names in this call.
func (c *Call) Func(ref FuncRef) any {
	if ref.own != nil {
		return ref.own.Func
	}
	return c.funcs[ref.index].Func
}

// HasFuncsOf reports whether each [FuncRef] names the same function in both calls.
func (c *Call) HasFuncsOf(other *Call) bool { return slices.Equal(c.funcs, other.funcs) }

// An override is a union or a function for one type. A union serves both directions.
type override struct {
	goType  reflect.Type
	union   *Union
	purpose Purpose
	name    string
	ref     FuncRef
}

func (o override) equals(other override) bool {
	return o.goType == other.goType && o.purpose == other.purpose && o.name == other.name && o.ref == other.ref && o.union.equals(other.union)
}

// AddFunc gives a type a function, which comes before those that it has.
func (c *Config) AddFunc(f *Func) {
	ref := FuncRef{own: f}
	if c.owner == nil {
		ref, c.funcs = FuncRef{index: len(c.funcs)}, append(slices.Clip(c.funcs), f)
	}
	c.addOverride(override{goType: f.GoType, purpose: f.Purpose, name: f.Name, ref: ref})
}

// AddUnion gives an interface type its cases.
func (c *Config) AddUnion(u *Union) { c.addOverride(override{goType: u.GoType, union: u}) }

// addOverride keeps each override once, and those of one type together. Otherwise each way
// through types with CodingOptions that hold each other would lead to another Set.
func (c *Config) addOverride(o override) {
	list := make([]override, 0, len(c.overrides)+1)
	place, name := 0, o.goType.String()
	for _, earlier := range c.overrides {
		if !earlier.equals(o) {
			if list = append(list, earlier); earlier.goType.String() <= name {
				place = len(list)
			}
		}
	}
	c.overrides = slices.Insert(list, place, o)
}

// overridesFor returns those that serve a purpose for t, with the latest last. A function that
// decodes an interface also serves the types that have it, but ranks below their own.
func (s *Set) overridesFor(t reflect.Type, purpose Purpose) (found []override) {
	for _, o := range s.overrides {
		if purpose == ForDecoding && o.purpose == purpose && o.union == nil && hasOwnInterface(t, o.goType) {
			found = append(found, o)
		}
	}
	for _, o := range s.overrides {
		if o.goType == t && (o.union == nil && o.purpose == purpose || o.union != nil && purpose <= ForEncoding) {
			found = append(found, o)
		}
	}
	return found
}

// hasOwnInterface reports whether a pointer to t has an interface with methods. If an embedded field
// has it, it is that field's, and the struct's other fields must not be lost to it.
func hasOwnInterface(t, wanted reflect.Type) bool {
	has := func(t reflect.Type) bool { return t.Implements(wanted) || reflect.PointerTo(t).Implements(wanted) }
	return wanted.Kind() == reflect.Interface && wanted.NumMethod() > 0 && reflect.PointerTo(t).Implements(wanted) && !shape.Embeds(t, has)
}

// findRule returns the latest rule with the name that takes a t. One for just that type comes first.
func (s *Set) findRule(name string, t reflect.Type) (rule override, isKnown bool) {
	for _, o := range s.overrides {
		if o.purpose != ForRule || o.name != name {
			continue
		}
		isKnown = true
		isUnderlying := o.goType.PkgPath() == "" && o.goType.Kind() == t.Kind() && t.ConvertibleTo(o.goType)
		isInterface := o.goType.Kind() == reflect.Interface && (t.Implements(o.goType) || reflect.PointerTo(t).Implements(o.goType))
		if o.goType == t || rule.goType != t && (isUnderlying || isInterface) {
			rule = o
		}
	}
	return rule, isKnown
}

// ruleFinder takes any rule for known when encoding, which checks nothing and so needs no options for it.
func (s *Set) ruleFinder(direction Direction) shape.RuleFinder {
	return func(name string, t reflect.Type) (isKnown, fits bool) {
		rule, isKnown := s.findRule(name, t)
		return isKnown || direction == Encoding, rule.goType != nil || direction == Encoding
	}
}

// Rule returns the function for a Constraint that IsNamed.
func (t *Type) Rule(name string) FuncRef {
	rule, _ := t.Set.findRule(name, t.GoType)
	return rule.ref
}

// HasUnions reports whether the options give cases to any interface.
func (s *Set) HasUnions() bool {
	return slices.ContainsFunc(s.overrides, func(o override) bool { return o.union != nil })
}

// Unions yields the union of each interface that has one.
func (s *Set) Unions() iter.Seq[*Union] {
	return func(yield func(*Union) bool) {
		for i, o := range s.overrides {
			replacesIt := func(later override) bool { return later.union != nil && later.goType == o.goType }
			if o.union != nil && !slices.ContainsFunc(s.overrides[i+1:], replacesIt) && !yield(o.union) {
				return
			}
		}
	}
}
