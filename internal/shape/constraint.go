package shape

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

// A Constraint is a condition on a decoded value, such as min=18.
type Constraint struct {
	// Rule is the tag option: min, max, gt, lt, minlen, maxlen, pattern, format,
	// minitems, maxitems or unique. It may also be the name of a codable.Rule, or of a rule
	// of a validate tag that no option has.
	Rule string
	// Limit is the option's argument, as the tag spells it. That of a Relation has keys for Go names.
	Limit string

	// Bound is the limit of min, max, gt and lt. A duration is in nanoseconds, and
	// a time in nanoseconds since 1970.
	Bound *big.Rat
	// Count is the limit of minlen, maxlen, minitems and maxitems.
	Count int

	// IsExact means that the opposite bound has the same limit, as under len=5 in a validate tag.
	IsExact bool
	// Matches tests a text, and Test an addressable value. Each comes with a Message that says
	// what is allowed. Without either, the Rule says what is to be tested.
	Matches func(string) bool
	Test    func(reflect.Value) bool
	Message string
	// IsNamed means that a codable.Rule is the test.
	IsNamed bool
	// AnyOf lists alternatives. A value must meet all the constraints of one.
	AnyOf [][]Constraint
	Skips Skip

	// These say for a schema what Matches or Test takes, or with IsNegated what it refuses.
	Pattern      *regexp.Regexp
	SchemaFormat string
	Values       []string
	IsNegated    bool
}

// A Skip says which values are excused from a constraint. Each includes the one before.
type Skip uint8

// The Skips, as omitnil, omitempty and omitzero in a validate tag ask for them.
const (
	SkipNothing Skip = iota
	SkipNil
	SkipZero
	SkipEmpty // also a collection without elements, and a pointer to a zero
)

// Covers reports whether v is excused.
func (k Skip) Covers(v reflect.Value) bool {
	if k == SkipEmpty {
		v = contentOf(v)
	}
	switch v.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Slice, reflect.Map:
		return k >= SkipNil && v.IsNil() || k == SkipEmpty && v.Len() == 0
	case reflect.Pointer, reflect.Interface:
		return k >= SkipNil && v.IsNil()
	}
	return k >= SkipZero && v.IsZero()
}

// takesText reports whether s fits a constraint on strings, by itself or by the text that it is written as.
func (s *Shape) takesText(fits func(*Shape) bool) bool {
	isText := !fits(s) && (s.Kind == Object || s.Kind == Wrapper || s.Kind == Array) && s.Methods.Has(TextEncoding)
	s.ChecksText = s.ChecksText || isText
	return isText || fits(s)
}

// takesNumber is takesText for a bound.
func (s *Shape) takesNumber(fits func(*Shape) bool) bool {
	return fits(s) || s.Methods.Has(TextEncoding) && formats.IsDecimal(s.GoType) && s.takesText(fits)
}

// A limitReader fills in what a constraint's Limit means for values of s.
type limitReader func(s *Shape, c *Constraint) error

func (read limitReader) addConstraint(s *Shape, rule, limit string) error {
	c := Constraint{Rule: rule, Limit: limit}
	if err := read(s, &c); err != nil {
		return fmt.Errorf("%s=%s: %w", rule, limit, err)
	}
	for _, earlier := range s.Constraints {
		if contradicts(earlier, c) {
			return fmt.Errorf("no value meets both %s=%s and %s=%s", earlier.Rule, earlier.Limit, rule, limit)
		}
	}
	s.Constraints = append(s.Constraints, c)
	return nil
}

// contradicts takes two constraints in the order of the table of options.
func contradicts(a, b Constraint) bool {
	switch a.Rule + " " + b.Rule {
	case "min max":
		return a.Bound.Cmp(b.Bound) > 0
	case "min lt", "gt lt":
		return a.Bound.Cmp(b.Bound) >= 0
	case "max gt":
		return a.Bound.Cmp(b.Bound) <= 0
	case "minlen maxlen", "minitems maxitems":
		return a.Count > b.Count
	}
	return false
}

func readFormat(_ *Shape, c *Constraint) error {
	format := formats.Strings[c.Limit]
	c.Matches, c.Message, c.SchemaFormat = format.Matches, "must be "+format.Description, c.Limit
	return nil
}

func readNothing(_ *Shape, c *Constraint) error {
	c.Limit = ""
	return nil
}

func readCount(_ *Shape, c *Constraint) (err error) {
	if c.Count, err = strconv.Atoi(c.Limit); err != nil || c.Count < 0 {
		return fmt.Errorf("the limit must be a whole number, 0 or more")
	}
	return nil
}

func readPattern(_ *Shape, c *Constraint) (err error) {
	c.Pattern, err = regexp.Compile(c.Limit)
	c.Matches, c.Message = c.Pattern.MatchString, "must match the pattern "+c.Limit
	return err
}

// readBound reads a limit as a default is read: in the format of the field's
// tag, whatever the options of a call.
func readBound(s *Shape, c *Constraint) (err error) {
	number, isNumber := storage.NumberScalar(c.Limit)
	switch {
	case s.Kind == Time:
		c.Bound, err = readTimeBound(cmp.Or(s.TimeFormat, &formats.Time{}), c.Limit)
	case s.Kind == Duration:
		var d time.Duration
		d, err = s.parseDuration(c.Limit)
		c.Bound = big.NewRat(int64(d), 1)
	case isNumber:
		c.Bound, err = number.Rat(storage.DefaultSettings().MaxDigits)
	default:
		err = fmt.Errorf("the limit must be a number")
	}
	return err
}

// parseDuration reads text such as 1m30s, or a number in the unit of the tag's format.
func (s *Shape) parseDuration(text string) (time.Duration, error) {
	if number, ok := storage.NumberScalar(text); ok && s.DurationFormat != nil && *s.DurationFormat != 0 {
		return s.DurationFormat.FromNumber(number, storage.DefaultSettings().MaxDigits)
	}
	return time.ParseDuration(text)
}

// readTimeBound also takes RFC 3339 and a plain date, whatever the format.
func readTimeBound(format *formats.Time, limit string) (*big.Rat, error) {
	if number, ok := storage.NumberScalar(limit); ok && format.Kind() == storage.KindNumber {
		t, err := format.FromNumber(number, storage.DefaultSettings().MaxDigits)
		return nanosecondsSince1970(t), err
	}
	date, _ := formats.ParseTime("date")
	for _, f := range []*formats.Time{format, {}, &date} {
		if f.Kind() == storage.KindNumber {
			continue
		}
		if t, ok := f.FromText([]byte(limit)); ok {
			return nanosecondsSince1970(t), nil
		}
	}
	return nil, fmt.Errorf("the limit must be %s", format)
}

func nanosecondsSince1970(t time.Time) *big.Rat {
	total := big.NewRat(t.Unix(), 1)
	return total.Mul(total, big.NewRat(1e9, 1)).Add(total, big.NewRat(int64(t.Nanosecond()), 1))
}

// Time returns the Bound of a constraint on a time.
func (c *Constraint) Time() time.Time {
	seconds, nanoseconds := new(big.Int).DivMod(c.Bound.Num(), big.NewInt(1e9), new(big.Int))
	return time.Unix(seconds.Int64(), nanoseconds.Int64()).UTC()
}

// RefusesZeroOf reports whether the zero value of s breaks the constraint, or might if only the
// user's code can tell.
func (c *Constraint) RefusesZeroOf(s *Shape) bool {
	refuses := func(inner Constraint) bool { return inner.RefusesZeroOf(s) }
	switch zero := reflect.New(s.GoType).Elem(); {
	case c.Skips.Covers(zero):
		return false
	case c.IsNamed, s.ChecksText && c.Bound == nil && c.Test == nil:
		return true
	case c.Matches != nil:
		return !c.Matches("")
	case c.Test != nil:
		return !c.Test(zero)
	case c.AnyOf != nil:
		return !slices.ContainsFunc(c.AnyOf, func(all []Constraint) bool { return !slices.ContainsFunc(all, refuses) })
	}
	length := 0
	if s.Kind == Array {
		length = s.GoType.Len()
	}
	switch c.Rule {
	case "minlen", "maxlen", "minitems", "maxitems":
		return !c.Comparison().Allows(cmp.Compare(length, c.Count))
	case "keys":
		return false
	case "unique":
		return length > 1
	}
	zero := new(big.Rat)
	if s.Kind == Time {
		zero = nanosecondsSince1970(time.Time{})
	}
	return !c.Comparison().Allows(zero.Cmp(c.Bound))
}
