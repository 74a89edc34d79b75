package options

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
)

// CallCodingOptions returns what the CodingOptions method of v gives. Package codable
// defines that method's result, and so sets this function.
var CallCodingOptions func(v any) []Change

// TypeOptions makes the Configs that hold inside types with a CodingOptions method,
// and keeps them for the length of one call.
type TypeOptions map[typeInConfig]*Config

type typeInConfig struct {
	outer *Config
	t     reflect.Type
}

// Within returns the Config for a value of type t that lies inside outer. Its Err is
// the mistake in the type's options, for shape.Mistake.
//
// A Config is known by the call's own and the list of types around the value, in
// which each type stands once, at its innermost place. So recursive types need few
// Configs, however deep they nest.
func (cache *TypeOptions) Within(outer *Config, t reflect.Type) *Config {
	if known := (*cache)[typeInConfig{outer, t}]; known != nil {
		return known
	}
	var inner *Config
	if i := slices.Index(outer.within, t); i < 0 {
		inner = outer.withOptionsOf(t)
	} else {
		inner = outer.ofCall
		for _, other := range slices.Concat(outer.within[:i], outer.within[i+1:], []reflect.Type{t}) {
			inner = cache.Within(inner, other)
		}
	}
	if *cache == nil {
		*cache = TypeOptions{}
	}
	(*cache)[typeInConfig{outer, t}] = inner
	return inner
}

func (c *Config) withOptionsOf(t reflect.Type) *Config {
	inner, own := *c, ownOptionsOf(t)
	inner.optionsOf = t
	for _, change := range own.changes {
		inner.Apply(change)
	}
	inner.optionsOf, inner.err = nil, own.err
	inner.ofCall, inner.within = cmp.Or(c.ofCall, c), append(slices.Clip(c.within), t)
	return &inner
}

// CodeByStructure is codable.ByStructure. What a type says so of itself holds under all Rules,
// and is not added to them. If it were, each path through such types would need its own shapes.
func (c *Config) CodeByStructure(t reflect.Type) {
	if t == c.optionsOf {
		c.statesByStructure = true
	} else {
		c.Rules.ByStructure = c.Rules.ByStructure.With(t)
	}
}

// StatesByStructure reports whether the CodingOptions of t have ByStructure for t itself.
func StatesByStructure(t reflect.Type) bool { return ownOptionsOf(t).statesByStructure }

type ownOptions struct {
	changes           []Change
	statesByStructure bool
	err               error
}

var ownOptionsByType sync.Map // reflect.Type to ownOptions

// ownOptionsOf calls the type's method once, on a zero value.
func ownOptionsOf(t reflect.Type) ownOptions {
	if known, ok := ownOptionsByType.Load(t); ok {
		return known.(ownOptions)
	}
	own := ownOptions{changes: CallCodingOptions(reflect.New(t).Interface())}
	probe := Config{optionsOf: t}
	for _, change := range own.changes {
		probe.Apply(change)
	}
	own.statesByStructure = probe.statesByStructure
	if probe.err != nil {
		own.err = fmt.Errorf("the CodingOptions of %v: %w", t, stderrors.Unwrap(probe.err))
	} else if probe.concernsTheCall() {
		own.err = fmt.Errorf("the CodingOptions of %v have an option about the whole call, "+
			"such as a limit, FailFast, Patch or Indent; give that to the call", t)
	}
	ownOptionsByType.Store(t, own)
	return own
}

// concernsTheCall reports whether a Config that started as zero has been given an
// option that cannot hold for only a part of the data.
func (c *Config) concernsTheCall() bool {
	return !reflect.ValueOf(c.Settings).IsZero() || c.FailFast || c.Patch || c.CopyStrings || c.SortKeys || c.OnWarning != nil
}
