// Package check tests Go values against the constraints in their tags, and runs
// their ValidateDecoded hooks. The decoder calls it on each value that it has
// read, and package validate on a value that was built in Go.
package check

import (
	"slices"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/internal/wording"
)

// Constraints are those of one shape, compiled.
type Constraints []constraint

type constraint struct {
	*shape.Constraint
	holds   func(p mem.Ptr) bool
	message string
}

// Compile returns the constraints of sh.
func Compile(sh *shape.Shape) (compiled Constraints) {
	for i := range sh.Constraints {
		c := &sh.Constraints[i]
		compiled = append(compiled, constraint{c, compileTest(sh, c), Message(sh, c)})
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

// CountBreach checks only minitems and maxitems, for a collection of the given length.
func CountBreach(sh *shape.Shape, length int) *errors.DecodingError {
	for i := range sh.Constraints {
		c := &sh.Constraints[i]
		if c.Rule == "minitems" && length < c.Count || c.Rule == "maxitems" && length > c.Count {
			return breach(c, Message(sh, c))
		}
	}
	return nil
}

// NeedsElements reports whether sh is a slice or a map for which minitems forbids a nil.
func NeedsElements(sh *shape.Shape) bool { return sh.CanBeNil() && CountBreach(sh, 0) != nil }

// NullBreach returns the fault for a null in a field that is tagged nonnull.
func NullBreach() *errors.DecodingError {
	return breach(&shape.Constraint{Rule: "nonnull"}, "must not be null")
}

func breach(c *shape.Constraint, message string) *errors.DecodingError {
	return &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrConstraint, Detail: message, Rule: c.Rule, Limit: c.Limit}
}

func compileTest(sh *shape.Shape, c *shape.Constraint) func(p mem.Ptr) bool {
	switch c.Rule {
	case "minlen", "minitems":
		length := lengthOf(sh)
		return func(p mem.Ptr) bool { return length(p) >= c.Count }
	case "maxlen", "maxitems":
		length := lengthOf(sh)
		return func(p mem.Ptr) bool { return length(p) <= c.Count }
	case "pattern":
		return func(p mem.Ptr) bool { return c.Pattern.MatchString(*mem.At[string](p)) }
	case "format":
		matches := stringFormats[c.Limit].matches
		return func(p mem.Ptr) bool { return matches(*mem.At[string](p)) }
	case "unique":
		memory := mem.TypeOf(sh.Type)
		return func(p mem.Ptr) bool { return hasUniqueElements(memory.Value(p)) }
	}
	return compileBound(sh, c)
}

// lengthOf counts the code points of a string, and the elements of anything else.
func lengthOf(sh *shape.Shape) func(p mem.Ptr) int {
	switch sh.Kind {
	case shape.String:
		return func(p mem.Ptr) int { return utf8.RuneCountInString(*mem.At[string](p)) }
	case shape.Slice:
		return func(p mem.Ptr) int { return mem.At[mem.Slice](p).Len }
	}
	memory := mem.TypeOf(sh.Type)
	return func(p mem.Ptr) int { return memory.Value(p).Len() }
}

// Message says what a constraint allows, as in "must be at least 18".
func Message(sh *shape.Shape, c *shape.Constraint) string {
	unit := "character"
	if sh.IsBytes {
		unit = "byte"
	}
	item := "element"
	if sh.Kind == shape.Map {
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
	if sh.Kind == shape.Time {
		return "must " + comparisons[c.Rule].ofTimes + " " + c.Limit
	}
	return "must be " + comparisons[c.Rule].ofNumbers + " " + c.Limit
}
