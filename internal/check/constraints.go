// Package check tests Go values against the constraints in their tags, and runs
// their ValidateDecoded hooks. The decoder calls it on each value that it has
// read, and package validate on a value that was built in Go.
package check

import (
	"slices"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/wording"
)

// Constraints are those of one shape, compiled.
type Constraints []constraint

type constraint struct {
	*model.Constraint
	holds   func(p mem.Ptr) bool
	message string
}

// Compile returns the constraints of t.
func Compile(t *model.Type) (compiled Constraints) {
	for i := range t.Constraints {
		c := &t.Constraints[i]
		compiled = append(compiled, constraint{c, compileTest(t, c), Message(t, c)})
	}
	return compiled
}

// Breach returns the fault, without a place, for the first constraint that the
// value at p does not meet. It returns nil if the value meets all.
func (cs Constraints) Breach(p mem.Ptr) *errors.DecodingError {
	for i := range cs {
		if c := &cs[i]; !c.holds(p) {
			return breach(c.Constraint, c.message)
		}
	}
	return nil
}

// UpperLimits returns the constraints that a value cannot come to meet by growing.
func (cs Constraints) UpperLimits() Constraints {
	return slices.DeleteFunc(slices.Clone(cs), func(c constraint) bool { return c.Rule != "maxlen" && c.Rule != "maxitems" })
}

// WithoutLowerLimits returns the constraints of a collection whose elements are finished, though
// more may be added.
func (cs Constraints) WithoutLowerLimits() Constraints {
	return slices.DeleteFunc(slices.Clone(cs), func(c constraint) bool { return c.Rule == "minlen" || c.Rule == "minitems" })
}

// CountBreach checks only minitems and maxitems, for a collection of the given length.
func CountBreach(t *model.Type, length int) *errors.DecodingError {
	for i := range t.Constraints {
		c := &t.Constraints[i]
		if c.Rule == "minitems" && length < c.Count || c.Rule == "maxitems" && length > c.Count {
			return breach(c, Message(t, c))
		}
	}
	return nil
}

// NullBreach returns the fault for a null in a field that is tagged nonnull.
func NullBreach() *errors.DecodingError {
	return breach(&model.Constraint{Rule: "nonnull"}, "must not be null")
}

func breach(c *model.Constraint, message string) *errors.DecodingError {
	return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrConstraint, Detail: message, Rule: c.Rule, Limit: c.Limit}
}

func compileTest(t *model.Type, c *model.Constraint) func(p mem.Ptr) bool {
	switch c.Rule {
	case "minlen", "minitems":
		length := lengthOf(t)
		return func(p mem.Ptr) bool { return length(p) >= c.Count }
	case "maxlen", "maxitems":
		length := lengthOf(t)
		return func(p mem.Ptr) bool { return length(p) <= c.Count }
	case "pattern":
		return func(p mem.Ptr) bool { return c.Pattern.MatchString(*mem.At[string](p)) }
	case "format":
		matches := stringFormats[c.Limit].matches
		return func(p mem.Ptr) bool { return matches(*mem.At[string](p)) }
	case "unique":
		memory := mem.TypeOf(t.GoType)
		return func(p mem.Ptr) bool { return hasUniqueElements(memory.Value(p)) }
	}
	return compileBound(t, c)
}

// lengthOf counts the code points of a string, and the elements of anything else.
func lengthOf(t *model.Type) func(p mem.Ptr) int {
	switch t.Kind {
	case model.String:
		return func(p mem.Ptr) int { return utf8.RuneCountInString(*mem.At[string](p)) }
	case model.Slice:
		return func(p mem.Ptr) int { return mem.At[mem.Slice](p).Len }
	}
	memory := mem.TypeOf(t.GoType)
	return func(p mem.Ptr) int { return memory.Value(p).Len() }
}

// Message says what a constraint allows, as in "must be at least 18".
func Message(t *model.Type, c *model.Constraint) string {
	unit := "character"
	if t.IsBytes {
		unit = "byte"
	}
	item := "element"
	if t.Kind == model.Map {
		item = "member"
	}
	switch c.Rule {
	case "minlen":
		return "must have at least " + wording.Count(c.Count, unit)
	case "maxlen":
		return "must have at most " + wording.Count(c.Count, unit)
	case "minitems":
		return "must have at least " + wording.Count(c.Count, item)
	case "maxitems":
		return "must have at most " + wording.Count(c.Count, item)
	case "pattern":
		return "must match the pattern " + c.Limit
	case "format":
		return "must be " + stringFormats[c.Limit].description
	case "unique":
		return "must not have the same " + item + " twice"
	}
	if t.Kind == model.Time {
		return "must " + comparisons[c.Rule].ofTimes + " " + c.Limit
	}
	return "must be " + comparisons[c.Rule].ofNumbers + " " + c.Limit
}
