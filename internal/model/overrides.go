package model

import (
	"iter"
	"reflect"
	"slices"
)

// A Purpose is what an option gives a type a function for.
type Purpose uint8

// The purposes. Each names the type of the function, whose package stands above this one.
const (
	ForDecoding   = Purpose(Decoding) // a decode.Func
	ForEncoding   = Purpose(Encoding) // an encode.Func
	ForValidating = ForEncoding + 1   // a check.Hook
	ForDescribing = ForEncoding + 2   // a StatedSchema
)

// A Func is a function that an option gives to a type.
type Func struct {
	GoType  reflect.Type
	Purpose Purpose
	Func    any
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
	ref     FuncRef
}

func (o override) equals(other override) bool {
	return o.goType == other.goType && o.purpose == other.purpose && o.ref == other.ref && o.union.equals(other.union)
}

// AddFunc gives a type a function, which comes before those that it has.
func (c *Config) AddFunc(f *Func) {
	ref := FuncRef{own: f}
	if c.owner == nil {
		ref, c.funcs = FuncRef{index: len(c.funcs)}, append(slices.Clip(c.funcs), f)
	}
	c.addOverride(override{goType: f.GoType, purpose: f.Purpose, ref: ref})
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

// overridesFor returns those that serve a purpose for t, with the latest last.
func (s *Set) overridesFor(t reflect.Type, purpose Purpose) (found []override) {
	for _, o := range s.overrides {
		if o.goType == t && (o.union == nil && o.purpose == purpose || o.union != nil && purpose <= ForEncoding) {
			found = append(found, o)
		}
	}
	return found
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
