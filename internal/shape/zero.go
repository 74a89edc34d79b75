package shape

import (
	"math/big"
	"slices"
	"time"
)

// refusesZero reports whether decoding might refuse the field's zero value if that were written.
func (f *Field) refusesZero() bool {
	return f.NonNull && f.Shape.CanBeNil() || f.Shape.refusesZero()
}

func (s *Shape) refusesZero() bool {
	isZero := func(value string) bool { return value == "" || value == "0" || value == "false" }
	switch {
	case s.Kind == Pointer || s.Kind == Optional || s.Kind == Interface:
		return false
	case s.Methods.Has(ValidateDecoded): // only the method could tell
		return true
	case s.Enum != nil && !s.HasCodingMethods() && !slices.ContainsFunc(s.Enum, isZero):
		return true
	case slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.refusesZeroOf(s) }):
		return true
	case s.Kind == Wrapper || s.Kind == Array && s.Type.Len() > 0:
		return s.Elem.refusesZero()
	case s.Struct != nil && slices.ContainsFunc(s.Struct.Flattened, func(f Field) bool { return f.Shape.Methods.Has(ValidateDecoded) }):
		return true
	}
	// An optional field in the struct is left out in its turn.
	return s.anyDirectField(func(f *Field) bool { return (f.Required || !f.isOptional()) && f.refusesZero() })
}

func (c *Constraint) refusesZeroOf(s *Shape) bool {
	length := 0
	if s.Kind == Array {
		length = s.Type.Len()
	}
	switch c.Rule {
	case "minlen", "minitems":
		return length < c.Count
	case "maxlen", "maxitems":
		return length > c.Count
	case "pattern":
		return !c.Pattern.MatchString("")
	case "format":
		return true
	case "unique":
		return length > 1
	}
	zero := new(big.Rat)
	if s.Kind == Time {
		zero = nanosecondsSince1970(time.Time{})
	}
	order := zero.Cmp(c.Bound)
	return c.Rule == "min" && order < 0 || c.Rule == "gt" && order <= 0 || c.Rule == "max" && order > 0 || c.Rule == "lt" && order >= 0
}
