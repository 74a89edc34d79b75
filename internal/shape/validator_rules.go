package shape

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/lib/formats"
)

// validatorRule returns the constraints that one rule of a validate tag stands for. The user's
// own rule of that name comes first, as it does in validator.
func (d *describer) validatorRule(s *Shape, name, limit string) ([]Constraint, error) {
	c := Constraint{Rule: name, Limit: limit}
	isKnown, fits := d.findRule(name, s.GoType)
	var err error
	switch _, isSize := sizeRules[name]; {
	case fits:
		c.IsNamed, s.CallsRules = true, true
	case name == "required":
		c.Test, c.Message = func(v reflect.Value) bool { return !v.IsZero() }, requiredMessage(s.Kind)
	case name == "unique" && limit == "" && isCollection(s):
	case name == "oneof":
		err = c.allow(s, splitWords(limit)...)
	case name == "ne" || name == "eq" && !hasCount(s):
		err = c.allow(s, limit)
	case isSize && s.Kind == Time:
		err = c.compareWithNow()
	case isSize:
		return s.sizeConstraints(name, limit)
	case numberRanges[name] != [2]string{} && isPlainNumber(s):
		least, _ := s.sizeConstraints("min", numberRanges[name][0])
		most, _ := s.sizeConstraints("max", numberRanges[name][1])
		return append(least, most...), nil
	case (name == "numeric" || name == "number") && isPlainNumber(s), name == "boolean" && s.Kind == Bool:
		return nil, nil
	case c.readTextRule():
		if s.Kind != Number && !s.takesText(isString) {
			err = fmt.Errorf("it is for strings, not %v", s.GoType)
		}
	case isKnown:
		err = fmt.Errorf("no codable.Rule of that name takes %v", s.GoType)
	case isRelation(name):
		err = errors.New("a rule that names another field cannot follow dive, or be one of several alternatives")
	default:
		err = errors.New("this library has no such rule for the type: give it with codable.Rule")
	}
	return []Constraint{c}, err
}

func requiredMessage(kind Kind) string {
	switch kind {
	case Bool:
		return "must be true"
	case Int, Uint, Float, Duration:
		return "must not be 0"
	}
	return "must not be empty"
}

func isPlainNumber(s *Shape) bool {
	return s.Kind == Int || s.Kind == Uint || s.Kind == Float || s.Kind == Duration
}

var wordsOfLimit = regexp.MustCompile(`'[^']*'|\S+`)

// splitWords splits at spaces, except inside single quotes.
func splitWords(limit string) []string {
	words := wordsOfLimit.FindAllString(limit, -1)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "'", "")
	}
	return words
}

// sizeRules has the bounds that each rule stands for. On a string or a collection they bound its length.
var sizeRules = map[string][]string{
	"min": {"min"}, "gte": {"min"}, "max": {"max"}, "lte": {"max"}, "gt": {"gt"}, "lt": {"lt"},
	"len": {"min", "max"}, "eq": {"min", "max"},
}

var numberRanges = map[string][2]string{"port": {"1", "65535"}, "latitude": {"-90", "90"}, "longitude": {"-180", "180"}}

func (s *Shape) sizeConstraints(name, limit string) (constraints []Constraint, err error) {
	for _, bound := range sizeRules[name] {
		c := Constraint{Rule: bound, Limit: limit, IsExact: len(sizeRules[name]) == 2}
		switch {
		case s.Kind == String || s.Kind == Number || hasCount(s):
			err = c.boundLength(s)
		case !s.takesNumber(isOrdered):
			err = fmt.Errorf("it is for numbers, strings and collections, not %v", s.GoType)
		default:
			if whole, notWhole := strconv.ParseInt(limit, 0, 64); notWhole == nil && s.Kind == Duration {
				c.Limit = time.Duration(whole).String()
			} else if notWhole == nil && s.Kind != Float {
				c.Limit = strconv.FormatInt(whole, 10) // from 0x10 or 1_000
			}
			err = readBound(s, &c)
		}
		constraints = append(constraints, c)
	}
	return constraints, err
}

// boundLength turns a bound such as gt=2 into one such as minlen=3.
func (c *Constraint) boundLength(s *Shape) error {
	if err := readCount(s, c); err != nil {
		return err
	}
	switch c.Rule {
	case "gt":
		c.Rule, c.Count = "min", c.Count+1
	case "lt":
		c.Rule, c.Count = "max", c.Count-1
	}
	unit := "len"
	if isCollection(s) {
		unit = "items"
	}
	c.Rule, c.Limit = c.Rule+unit, strconv.Itoa(c.Count)
	return readCount(s, c)
}

// compareWithNow is what a bound means for a time, whatever its limit.
func (c *Constraint) compareWithNow() error {
	bounds := sizeRules[c.Rule]
	if len(bounds) > 1 || c.Limit != "" {
		return errors.New("a time can only be compared with the present, by gt, gte, lt or lte without a limit")
	}
	isFuture := bounds[0] == "min" || bounds[0] == "gt"
	c.Test = func(v reflect.Value) bool { return timeOf(v).After(time.Now()) == isFuture }
	if c.Message = "must be in the past"; isFuture {
		c.Message = "must be in the future"
	}
	return nil
}

// allow makes c the rule oneof or eq for the given values, or ne against one.
func (c *Constraint) allow(s *Shape, values ...string) error {
	var tests []func(reflect.Value) bool
	for _, text := range values {
		test, err := equalTo(s.GoType, text)
		if err != nil {
			return err
		}
		tests = append(tests, test)
	}
	c.Values, c.IsNegated = values, c.Rule == "ne"
	isNegated := c.IsNegated
	c.Test = func(v reflect.Value) bool {
		return slices.ContainsFunc(tests, func(equals func(reflect.Value) bool) bool { return equals(v) }) != isNegated
	}
	shown := slices.Clone(values)
	for i := 0; i < len(shown) && s.Kind == String; i++ {
		shown[i] = strconv.Quote(shown[i])
	}
	switch {
	case hasCount(s):
		c.Values, c.Message = nil, "must not have the length "+c.Limit
	case isNegated:
		c.Message = "must not be " + shown[0]
	case len(values) == 1:
		c.Message = "must be " + shown[0]
	default:
		c.Message = "must be one of " + strings.Join(shown, ", ")
	}
	return nil
}

// equalTo returns the test whether a value of type t is the one that text spells. For a
// collection, text is its length.
func equalTo(t reflect.Type, text string) (test func(reflect.Value) bool, err error) {
	switch KindOf(t) {
	case String, Number:
		return func(v reflect.Value) bool { return v.String() == text }, nil
	case Bool:
		want, err := strconv.ParseBool(text)
		return func(v reflect.Value) bool { return v.Bool() == want }, err
	case Int, Duration:
		want, err := strconv.ParseInt(text, 0, 64)
		if d, notDuration := time.ParseDuration(text); notDuration == nil && KindOf(t) == Duration {
			want, err = int64(d), nil
		}
		return func(v reflect.Value) bool { return v.Int() == want }, err
	case Uint:
		want, err := strconv.ParseUint(text, 0, 64)
		return func(v reflect.Value) bool { return v.Uint() == want }, err
	case Float:
		want, err := strconv.ParseFloat(text, t.Bits())
		return func(v reflect.Value) bool { return v.Float() == want }, err
	case Slice, Array, Map:
		want, err := strconv.Atoi(text)
		return func(v reflect.Value) bool { return v.Len() == want }, err
	}
	return nil, fmt.Errorf("%v cannot be compared with a value in a tag", t)
}

// A patternRule is a rule about text that a regular expression can state, in a schema too.
type patternRule struct {
	// In the message and the pattern, %s stands for the rule's limit.
	message, pattern string
	isNegated        bool
}

var patternRules = map[string]patternRule{
	"alpha":         {message: "have only the letters a to z", pattern: `^[A-Za-z]+$`},
	"alphanum":      {message: "have only the letters a to z and digits", pattern: `^[A-Za-z0-9]+$`},
	"ascii":         {message: "have only ASCII characters", pattern: `^[\x00-\x7f]*$`},
	"printascii":    {message: "have only printable ASCII characters", pattern: `^[ -~]*$`},
	"number":        {message: "have only digits", pattern: `^[0-9]+$`},
	"numeric":       {message: "be a number", pattern: `^[+-]?[0-9]+(\.[0-9]+)?$`},
	"hexadecimal":   {message: "be hexadecimal", pattern: `^(0[Xx])?[0-9A-Fa-f]+$`},
	"hexcolor":      {message: "be a color, such as #ff8800", pattern: `^#([0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})$`},
	"e164":          {message: "be a phone number, such as +4722225555", pattern: `^\+?[1-9][0-9]{7,14}$`},
	"uuid4":         {message: "be a UUID of version 4, in lower case", pattern: `^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`},
	"base64":        {message: "be base64", pattern: `^([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}(==|[A-Za-z0-9+/][A-Za-z0-9+/=])$`},
	"contains":      {message: "contain %s", pattern: `%s`},
	"excludes":      {message: "not contain %s", pattern: `%s`, isNegated: true},
	"containsany":   {message: "contain one of the characters %s", pattern: `[%s]`},
	"excludesall":   {message: "contain none of the characters %s", pattern: `[%s]`, isNegated: true},
	"startswith":    {message: "start with %s", pattern: `^%s`},
	"startsnotwith": {message: "not start with %s", pattern: `^%s`, isNegated: true},
	"endswith":      {message: "end with %s", pattern: `%s$`},
	"endsnotwith":   {message: "not end with %s", pattern: `%s$`, isNegated: true},
}

// schemaFormats names the format of JSON Schema that comes nearest to one of validator's.
var schemaFormats = map[string]string{
	"email": "email", "uuid": "uuid", "url": "uri", "http_url": "uri", "uri": "uri-reference",
	"ip": "ip", "ipv4": "ipv4", "ipv6": "ipv6", "hostname": "hostname", "hostname_rfc1123": "hostname",
}

// readTextRule reports whether c is a rule about text, and if so completes it.
func (c *Constraint) readTextRule() bool {
	limit := c.Limit
	format, isFormat := formats.ValidatorStrings()[c.Rule]
	rule, isPattern := patternRules[c.Rule]
	switch {
	case isFormat:
		c.Matches, c.Message, c.SchemaFormat = format.Matches, "must be "+format.Description, schemaFormats[c.Rule]
	case c.Rule == "datetime":
		c.Matches = func(text string) bool { _, err := time.Parse(limit, text); return err == nil }
		c.Message = "must be a time in the layout " + limit
	case c.Rule == "json":
		c.Matches = func(text string) bool { return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) }
		c.Message = "must be JSON"
	case isPattern && (limit != "" || !strings.Contains(rule.pattern, "%s")):
		// A hyphen would make a range between brackets.
		pattern := regexp.MustCompile(strings.ReplaceAll(rule.pattern, "%s", strings.ReplaceAll(regexp.QuoteMeta(limit), "-", `\x2d`)))
		c.Matches = func(text string) bool { return pattern.MatchString(text) != rule.isNegated }
		c.Pattern, c.IsNegated, c.Message = pattern, rule.isNegated, "must "+strings.ReplaceAll(rule.message, "%s", strconv.Quote(limit))
	}
	return c.Matches != nil
}
