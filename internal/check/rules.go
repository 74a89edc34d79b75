package check

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// The constraints here may call the user's code, which belongs to a call and not to a type.

// A Rule is a function of the user's that checks an addressable value.
type Rule func(v reflect.Value, argument string) error

// A judge returns the fault of the value at p, or nil.
type judge func(call *model.Call, p mem.Ptr) *errors.DecodingError

// compileJudge returns nil for a constraint that a plain test serves.
func compileJudge(t *model.Type, c *model.Constraint) judge {
	switch {
	case c.IsNamed:
		return namedRule(t, c)
	case c.AnyOf != nil:
		return alternatives(t, c)
	case c.Rule == "keys":
		return keyRules(t)
	}
	return nil
}

func namedRule(t *model.Type, c *model.Constraint) judge {
	ref, memory := t.Rule(c.Rule), mem.TypeOf(t.GoType)
	return func(call *model.Call, p mem.Ptr) *errors.DecodingError {
		err := call.Func(ref).(Rule)(memory.Value(p), c.Limit)
		if err == nil {
			return nil
		}
		return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: ruleError{err}, Rule: c.Rule, Limit: c.Limit}
	}
}

// A ruleError has the words of a Rule's error, and is an ErrConstraint too.
type ruleError struct{ error }

func (e ruleError) Unwrap() []error { return []error{errors.ErrConstraint, e.error} }

func alternatives(t *model.Type, c *model.Constraint) judge {
	var choices []Constraints
	for _, choice := range c.AnyOf {
		choices = append(choices, compileAll(t, choice))
	}
	message := Message(t, c)
	return func(call *model.Call, p mem.Ptr) *errors.DecodingError {
		for _, choice := range choices {
			if choice.Breach(call, p) == nil {
				return nil
			}
		}
		return breach(c, message)
	}
}

// keyRules reports the least of the faults, so that the order of a map does not show.
func keyRules(t *model.Type) judge {
	constraints, memory := Compile(t.CheckedKey()), mem.TypeOf(t.GoType)
	return func(call *model.Call, p mem.Ptr) (least *errors.DecodingError) {
		for key := range mem.Entries(memory.Value(p)) {
			e := constraints.Breach(call, mem.AddressableCopy(key).Addr().UnsafePointer())
			if e != nil && (least == nil || e.Message() < least.Message()) {
				least = e
			}
		}
		if least != nil && least.Detail != "" {
			least.Detail = "each key " + least.Detail
		}
		return least
	}
}

func messageOfAll(t *model.Type, constraints []model.Constraint) string {
	var messages []string
	for i := range constraints {
		messages = append(messages, Message(t, &constraints[i]))
	}
	return strings.Join(slices.Compact(messages), " and ") // an exact bound is two with one message
}
