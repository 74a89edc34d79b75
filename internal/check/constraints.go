// Package check tests Go values against the constraints in their tags, and runs
// their ValidateDecoded hooks. The decoder calls it on each value that it has
// read, and package validate on a value that was built in Go.
package check

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
)

// Constraints are those of one shape, compiled.
type Constraints []constraint

type constraint struct {
	*model.Constraint
	// One of holds and judge is set.
	holds   func(p mem.Ptr) bool
	judge   judge
	message string
	// holdsForText is set too if the constraint is about the text of a type's methods.
	holdsForText func(text string) (holds, isJudged bool)
	// excuses is nil if no value is excused.
	excuses func(p mem.Ptr) bool
}

// Compile returns the constraints of t.
func Compile(t *model.Type) Constraints { return compileAll(t, t.Constraints) }

func compileAll(t *model.Type, constraints []model.Constraint) (all Constraints) {
	memory := mem.TypeOf(t.GoType)
	for i := range constraints {
		c := constraint{Constraint: &constraints[i], judge: compileJudge(t, &constraints[i]), message: Message(t, &constraints[i])}
		switch {
		case c.judge != nil:
		case c.Rule == "required":
			isZero := compileIsZero(t)
			c.holds = func(p mem.Ptr) bool { return !isZero(p) }
		case c.Values != nil && t.Kind == model.String:
			c.holds = func(p mem.Ptr) bool { return slices.Contains(c.Values, *mem.At[string](p)) != c.IsNegated }
		case c.Test != nil:
			c.holds = func(p mem.Ptr) bool { return c.Test(memory.Value(p)) }
		case t.ChecksText && (c.Matches != nil || t.Kind != model.Array):
			c.holdsForText = compileTextTest(c.Constraint)
			c.holds = func(p mem.Ptr) bool {
				text, _ := formats.TextOf(memory.Pointer(p))
				holds, _ := c.holdsForText(text)
				return holds
			}
		default:
			c.holds = compileTest(t, c.Constraint)
		}
		if c.Skips == model.SkipZero {
			c.excuses = compileIsZero(t)
		} else if c.Skips != model.SkipNothing {
			c.excuses = func(p mem.Ptr) bool { return c.Skips.Covers(memory.Value(p)) }
		}
		all = append(all, c)
	}
	return all
}

// compileIsZero returns reflect's test, which for the commonest types needs no reflection.
func compileIsZero(t *model.Type) func(p mem.Ptr) bool {
	switch memory := mem.TypeOf(t.GoType); {
	case t.Kind == model.String:
		return func(p mem.Ptr) bool { return *mem.At[string](p) == "" }
	case t.Kind == model.Int && memory.Size() == 8:
		return func(p mem.Ptr) bool { return *mem.At[int64](p) == 0 }
	case t.Kind == model.Float && memory.Size() == 8:
		return func(p mem.Ptr) bool { return *mem.At[float64](p) == 0 }
	case t.CanBeNil():
		return mem.IsNil
	default:
		return func(p mem.Ptr) bool { return memory.Value(p).IsZero() }
	}
}

// Breach returns the fault, without a place, for the first constraint that the value at p does not
// meet. It returns nil if the value meets all. The call may be nil unless the type CallsRules.
func (cs Constraints) Breach(call *model.Call, p mem.Ptr) *errors.DecodingError {
	for i := range cs {
		switch c := &cs[i]; {
		case c.excuses != nil && c.excuses(p):
		case c.judge != nil:
			if e := c.judge(call, p); e != nil {
				return e
			}
		case !c.holds(p):
			return breach(c.Constraint, c.message)
		}
	}
	return nil
}

// BreachOfText is Breach for a type that ChecksText, and was read from the given text. To write the
// value again would hide how it was spelled, and for 1e999999999 would take a gigabyte.
func (cs Constraints) BreachOfText(call *model.Call, p mem.Ptr, text string) *errors.DecodingError {
	for i := range cs {
		c, holds, isJudged := &cs[i], false, false
		if c.holdsForText != nil && (c.excuses == nil || !c.excuses(p)) {
			holds, isJudged = c.holdsForText(text)
		}
		if isJudged && !holds {
			return breach(c.Constraint, c.message)
		} else if isJudged {
			continue
		}
		if e := cs[i:i+1].Breach(call, p); e != nil {
			return e
		}
	}
	return nil
}

// UpperLimits returns the constraints that a value cannot come to meet by growing.
func (cs Constraints) UpperLimits() Constraints {
	return slices.DeleteFunc(slices.Clone(cs), func(c constraint) bool { return c.Rule != "maxlen" && c.Rule != "maxitems" || c.IsNamed })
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
	if c.Matches != nil {
		return func(p mem.Ptr) bool { return c.Matches(*mem.At[string](p)) }
	}
	// A character has one to four bytes, so the size of a string mostly decides without counting.
	switch length := lengthOf(t); {
	case c.Rule == "minlen" && t.Kind == model.String:
		return func(p mem.Ptr) bool { return len(*mem.At[string](p))/utf8.UTFMax >= c.Count || length(p) >= c.Count }
	case c.Rule == "maxlen" && t.Kind == model.String:
		return func(p mem.Ptr) bool { return len(*mem.At[string](p)) <= c.Count || length(p) <= c.Count }
	case c.Rule == "minlen" || c.Rule == "minitems":
		return func(p mem.Ptr) bool { return length(p) >= c.Count }
	case c.Rule == "maxlen" || c.Rule == "maxitems":
		return func(p mem.Ptr) bool { return length(p) <= c.Count }
	case c.Rule == "unique":
		memory := mem.TypeOf(t.GoType)
		return func(p mem.Ptr) bool { return hasUniqueElements(memory.Value(p)) }
	}
	return compileBound(t, c)
}

// lengthOf counts the code points of a string, the bytes of an uploaded file, and the elements of anything else.
func lengthOf(t *model.Type) func(p mem.Ptr) int {
	switch t.Kind {
	case model.String, model.Number:
		return func(p mem.Ptr) int { return utf8.RuneCountInString(*mem.At[string](p)) }
	case model.Slice:
		return func(p mem.Ptr) int { return mem.At[mem.Slice](p).Len }
	}
	memory := mem.TypeOf(t.GoType)
	if model.IsFile(t.GoType) {
		return func(p mem.Ptr) int { return int(min(memory.Value(p).FieldByName("Size").Int(), math.MaxInt)) }
	}
	return func(p mem.Ptr) int { return memory.Value(p).Len() }
}

// Message says what a constraint allows, as in "must be at least 18".
func Message(t *model.Type, c *model.Constraint) string {
	switch {
	case c.Message != "":
		return c.Message
	case c.IsNamed:
		return "must meet the rule " + strings.TrimSuffix(c.Rule+":"+c.Limit, ":")
	case c.Rule == "keys":
		return "each key " + messageOfAll(t.CheckedKey(), t.CheckedKey().Constraints)
	case c.AnyOf != nil:
		var messages []string
		for _, choice := range c.AnyOf {
			messages = append(messages, messageOfAll(t, choice))
		}
		return strings.Join(messages, ", or ")
	}
	unit := "character"
	if t.IsBytes || model.IsFile(t.GoType) {
		unit = "byte"
	}
	item := "element"
	if t.Kind == model.Map {
		item = "member"
	}
	relation := c.Comparison().OfNumbers
	if c.IsExact {
		relation = "exactly"
	}
	switch {
	case c.Rule == "minlen" || c.Rule == "maxlen":
		return "must have " + relation + " " + wording.Count(c.Count, unit)
	case c.Rule == "minitems" || c.Rule == "maxitems":
		return "must have " + relation + " " + wording.Count(c.Count, item)
	case c.Rule == "unique":
		return "must not have the same " + item + " twice"
	case t.Kind == model.Time:
		return "must " + c.Comparison().OfTimes + " " + c.Limit
	}
	return "must be " + relation + " " + c.Limit
}

// Relations calls report for each field of the struct at p that breaks a rule about other fields.
func Relations(t *model.Type, p mem.Ptr, report func(*model.Relation, *errors.DecodingError)) {
	v, relations, reported := reflect.NewAt(t.GoType, p).Elem(), t.Relations(), -1
	for i := range relations {
		if r := &relations[i]; r.Field != reported && !r.Test(v) {
			reported = r.Field
			report(r, breach(&r.Constraint, r.Message))
		}
	}
}
