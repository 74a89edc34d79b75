package tomlcodec

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

const (
	integerRange = "a TOML integer has 64 bits, with a sign"
	floatRange   = "a TOML float has 64 bits"
)

// scalar makes n the scalar v. The parser has checked the syntax of all but
// dates and times, and the range of none.
func (r *reader) scalar(n *node, v *unstable.Node) error {
	value := &n.Data
	switch v.Kind {
	case unstable.String:
		value.form, value.bits = stringValue, uint64(r.store(r.content(v)))
	case unstable.Bool:
		if value.form = boolValue; v.Data[0] == 't' {
			value.bits = 1
		}
	case unstable.Integer, unstable.Float:
		return r.number(n, v)
	default:
		box, err := parseTime(v.Kind, v.Data)
		if err != nil && isUnfinishedTime(mem.View(r.source[startOf(v):])) {
			return r.locate(n, r.b.CutOff(startOf(v), err.Error()))
		} else if err != nil {
			return r.fault(n, startOf(v), errors.ErrSyntax, err.Error())
		}
		value.form, value.bits = timeValue, uint64(len(r.boxes))
		r.boxes = append(r.boxes, box)
	}
	return nil
}

// content returns a string as it is in a file with LF line ends. The parser
// keeps CRLF, and in its result that looks the same as an escaped \r\n.
func (r *reader) content(v *unstable.Node) []byte {
	raw := r.parser.Raw(v.Raw)
	if !isMultiline(raw) || bytes.IndexByte(raw, '\r') < 0 {
		return v.Data
	}
	r.aside.Reset(slices.Concat([]byte("v="), bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))))
	r.aside.NextExpression()
	return r.aside.Expression().Value().Data
}

// isMultiline reports whether text, which starts with a quote, starts with three.
func isMultiline(text []byte) bool { return len(text) > 2 && text[1] == text[0] && text[2] == text[0] }

func (r *reader) number(n *node, v *unstable.Node) error {
	if len(v.Data) > r.b.Settings().MaxDigits {
		return r.locate(n, r.b.TooLong(startOf(v)))
	}
	value, literal := &n.Data, strings.TrimPrefix(mem.View(v.Data), "+")
	if v.Kind == unstable.Integer {
		i, err := strconv.ParseInt(literal, 0, 64) // Go has TOML's prefixes and underscores
		if err != nil {
			return r.fault(n, startOf(v), errors.ErrRange, integerRange)
		}
		value.form, value.bits = integerValue, uint64(i)
		return nil
	}
	switch literal {
	case "inf":
		value.form, value.bits = nonFiniteValue, math.Float64bits(math.Inf(1))
	case "-inf":
		value.form, value.bits = nonFiniteValue, math.Float64bits(math.Inf(-1))
	case "nan", "-nan":
		value.form, value.bits = nonFiniteValue, math.Float64bits(math.NaN())
	default:
		// The digits are kept, so that a float32 is rounded only once.
		if strings.IndexByte(literal, '_') >= 0 { // quicker than ReplaceAll's own count
			literal = strings.ReplaceAll(literal, "_", "")
		}
		if overflows(literal) {
			return r.fault(n, startOf(v), errors.ErrRange, floatRange)
		}
		value.form, value.bits = literalValue, uint64(r.store([]byte(literal)))
	}
	return nil
}

// overflows reports whether a literal is too large for a float64.
func overflows(literal string) bool {
	const safeDigits = 308
	if len(literal) <= safeDigits && strings.IndexByte(literal, 'e') < 0 && strings.IndexByte(literal, 'E') < 0 {
		return false
	}
	_, err := strconv.ParseFloat(literal, 64)
	return err != nil
}
