package model

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
)

// inside returns the Set that holds for a value of type t, which has a CodingOptions method, and
// for all that lies in it. The options hold once, however often they are applied, so the result's
// own inside(t) is itself.
func (s *Set) inside(t reflect.Type) (*Set, error) {
	own := ownOptionsOf(t, s.Caller)
	if own.err != nil {
		return s, own.err
	}
	c := Config{Options: s.Options, overrides: s.overrides, set: s, owner: t}
	Apply(&c, own.options...)
	return c.set, nil
}

// CodeByStructure is codable.ByStructure. What a type says so of itself holds under all Rules,
// and is not added to them. If it were, each path through such types would need its own Set.
func (c *Config) CodeByStructure(t reflect.Type) {
	if t == c.owner {
		c.ownerIsByStructure = true
	} else {
		c.Rules.ByStructure = c.Rules.ByStructure.With(t)
	}
}

// An ownOptionsReader answers the one question that package shape has about CodingOptions.
type ownOptionsReader struct {
	caller Caller
}

func (r ownOptionsReader) StatesByStructure(t reflect.Type) bool {
	return ownOptionsOf(t, r.caller).isByStructure
}

// ownOptions is the result of a type's CodingOptions method.
type ownOptions struct {
	options       []Option
	isByStructure bool
	unions        []*Union
	err           error
}

var ownOptionsByType sync.Map // reflect.Type to *ownOptions

// ownOptionsOf calls the type's method on a zero value, and keeps the first result.
func ownOptionsOf(t reflect.Type, caller Caller) *ownOptions {
	if known, ok := ownOptionsByType.Load(t); ok {
		return known.(*ownOptions)
	}
	own := &ownOptions{options: caller.CodingOptions(reflect.New(t).Interface())}
	alone := Config{owner: t}
	Apply(&alone, own.options...)
	own.isByStructure, own.unions = alone.ownerIsByStructure, slices.Collect((&Set{overrides: alone.overrides}).Unions())
	if alone.err != nil {
		own.err = fmt.Errorf("the CodingOptions of %v: %w", t, alone.err)
	} else if !reflect.ValueOf(alone.Call).IsZero() {
		own.err = fmt.Errorf("the CodingOptions of %v have an option about the whole call, "+
			"such as a limit, FailFast, Patch or Indent; give that to the call", t)
	}
	known, _ := ownOptionsByType.LoadOrStore(t, own)
	return known.(*ownOptions)
}
