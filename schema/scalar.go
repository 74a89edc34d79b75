package schema

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// The patterns are in the syntax that Go and ECMAScript share.
const (
	numberSyntax    = `-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?`
	numberPattern   = `^` + numberSyntax + `$`
	fractionPattern = `^` + numberSyntax + `(/` + numberSyntax + `)?$`
	bigFloatPattern = `^(` + numberSyntax + `|[+-]Inf)$`
	boolPattern     = `^([01tTfF]|true|True|TRUE|false|False|FALSE)$`
	quotedPattern   = `^"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"$`
	// The format "duration" of JSON Schema is that of ISO 8601, and not Go's.
	durationPattern = `^[+-]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`
)

// text returns the schema of strings in some syntax. A model is told that in words.
func (s scope) text(pattern, inWords string) node {
	if s.portable {
		return node{Types: types{typeString}, Description: inWords}
	}
	return node{Types: types{typeString}, Pattern: pattern}
}

func (s scope) scalar(t *model.Type) node {
	switch t.Kind {
	case model.Bool:
		return s.quotable(t, ofType(typeBoolean))
	case model.String:
		if t.Quoted {
			return s.coercible(s.text(quotedPattern, "A JSON string with its quotes, inside this string."))
		}
		return s.coercible(ofType(typeString))
	case model.Int, model.Uint:
		return s.quotable(t, integer(t))
	case model.Float:
		return anyOf(s.quotable(t, float(t)), s.nonFinite(t.FloatFormat))
	case model.Time:
		return s.time(t.TimeFormat)
	case model.Duration:
		return s.duration(t)
	case model.URL:
		if s.portable {
			return node{Types: types{typeString}, Description: "A URL."}
		}
		return s.coercible(ofType(typeString)) // url.Parse takes more than the format uri-reference
	case model.Number, model.BigInt, model.BigFloat, model.BigRat:
		return s.bigNumber(t)
	}
	return s.unknown(t)
}

func integer(t *model.Type) node {
	n, bits := ofType(typeInteger), t.GoType.Bits()
	if t.Kind == model.Uint {
		n.Minimum, n.Maximum = "0", number(uint64(math.MaxUint64)>>(64-bits))
	} else {
		n.Minimum, n.Maximum = number(int64(math.MinInt64)>>(64-bits)), number(int64(math.MaxInt64)>>(64-bits))
	}
	return n
}

func number[T int64 | uint64](v T) json.Number { return json.Number(fmt.Sprint(v)) }

// float gives no range for a float64, which is that of most JSON libraries anyway.
func float(t *model.Type) node {
	if t.GoType.Bits() == 32 {
		return node{Types: types{typeNumber}, Minimum: "-3.4028235e38", Maximum: "3.4028235e38"}
	}
	return ofType(typeNumber)
}

// nonFinite returns the schema of the strings that stand for NaN and the infinities.
func (s scope) nonFinite(format *formats.Float) node {
	if *format == (formats.Float{}) || s.portable {
		return nothing
	}
	return node{Types: types{typeString}, Enum: stringLiterals(format[:])}
}

// quotable returns the schema of a number or bool that may have the string option.
func (s scope) quotable(t *model.Type, n node) node {
	switch {
	case s.portable: // the decoder also takes it without quotes, and so its range can be told
		return n
	case t.Quoted && s.output:
		return inQuotes(n)
	case t.Quoted && !s.coercing:
		return anyOf(inQuotes(n), n)
	}
	return s.coercible(n)
}

func inQuotes(n node) node {
	if n.Types[0] == typeBoolean {
		return node{Types: types{typeString}, Pattern: boolPattern}
	}
	return node{Types: types{typeString}, Pattern: numberPattern}
}

// coercible adds to the schema of a string, a number or a bool what coercion converts into it.
func (s scope) coercible(n node) node {
	switch {
	case !s.coercing:
		return n
	case n.Types[0] == typeString:
		return anyOf(n, ofType(typeNumber, typeBoolean))
	case n.Types[0] == typeBoolean:
		return anyOf(n, inQuotes(n), node{Types: types{typeInteger}, Minimum: "0", Maximum: "1"})
	}
	return anyOf(n, inQuotes(n), ofType(typeBoolean))
}

func (s scope) bigNumber(t *model.Type) node {
	n := ofType(typeNumber)
	inText := node{Types: types{typeString}, Pattern: numberPattern}
	switch t.Kind {
	case model.BigInt:
		return s.bigInt()
	case model.BigFloat:
		inText.Pattern = bigFloatPattern
	case model.BigRat:
		inText.Pattern = fractionPattern
	}
	switch {
	case s.isLenient() && s.coercing:
		return anyOf(n, inText, ofType(typeBoolean))
	case s.isLenient():
		return anyOf(n, inText)
	case s.portable || t.Kind == model.Number:
		return s.quotable(t, n)
	case s.BigNumbersAsStrings:
		return inText
	case t.Kind == model.BigFloat:
		return anyOf(n, s.nonFinite(t.FloatFormat))
	}
	return anyOf(n, inText)
}

func (s scope) bigInt() node {
	switch n := ofType(typeInteger); {
	case s.BigIntsAsStrings && s.output:
		return inQuotes(n)
	case s.BigIntsAsStrings && s.isLenient() && !s.coercing:
		return anyOf(n, inQuotes(n))
	default:
		return s.coercible(n)
	}
}

// The first and last moments that a time format with numbers holds.
var (
	firstTime = time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
	lastTime  = time.Date(9999, time.December, 31, 23, 59, 59, 999_999_999, time.UTC)
)

func (s scope) time(format *formats.Time) node {
	n := ofType(typeString)
	switch date, _ := formats.ParseTime("date"); {
	case format.Kind() == storage.KindTime:
		n.Format = "date-time"
	case *format == date:
		n.Format = "date"
	case format.Kind() == storage.KindString:
		n.describe(capitalized(format.String()) + ".")
	default:
		n = node{Types: types{typeNumber}, Minimum: timeAsNumber(format, firstTime), Maximum: timeAsNumber(format, lastTime)}
		n.describe("A time in " + format.String() + ".")
		return s.coercible(n)
	}
	return n
}

func timeAsNumber(format *formats.Time, t time.Time) json.Number {
	var w jsonevents.Writer
	if err := format.Write(&w, t); err != nil {
		return ""
	}
	return json.Number(w.Text())
}

var unitNames = map[time.Duration]string{
	time.Nanosecond: "nanoseconds", time.Microsecond: "microseconds", time.Millisecond: "milliseconds",
	time.Second: "seconds", time.Minute: "minutes", time.Hour: "hours",
}

func (s scope) duration(t *model.Type) node {
	inText, unit := s.text(durationPattern, "A duration such as 1m30s, in the units ms, s, m and h."), time.Duration(*t.DurationFormat)
	if unit == 0 && s.coercing { // the number 0 is then the text "0"
		return anyOf(inText, node{Types: types{typeNumber}, Minimum: "0", Maximum: "0"})
	} else if unit == 0 {
		return inText
	}
	n := node{Types: types{typeNumber}, Minimum: number(math.MinInt64 / int64(unit)), Maximum: number(math.MaxInt64 / int64(unit))}
	if unit == time.Nanosecond {
		n.Types = types{typeInteger}
	}
	if n = s.quotable(t, n); s.isLenient() {
		if slices.Contains(n.Types, typeString) {
			n.Pattern += "|" + inText.Pattern
		} else {
			n = anyOf(n, inText)
		}
	}
	n.describe("A duration in " + unitNames[unit] + ".")
	return n
}

// decimal writes a number exactly if it can, and otherwise to the precision of a float64.
func decimal(r *big.Rat) json.Number {
	if places, exact := r.FloatPrec(); exact {
		return json.Number(r.FloatString(places))
	}
	nearest, _ := r.Float64()
	return json.Number(fmt.Sprint(nearest))
}
