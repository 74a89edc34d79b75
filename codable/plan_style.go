package codable

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// holdsOthers reports whether a style passes through pl to the values in it.
func holdsOthers(pl *plan) bool {
	k := pl.Kind()
	return pl.recordsAbsent || !pl.hasMethods && (k == reflect.Pointer || k == reflect.Slice || k == reflect.Array || k == reflect.Map)
}

// isQuotable reports whether the string option applies, as for encoding/json.
func isQuotable(pl *plan) bool {
	return !pl.hasMethods && (pl.Kind() <= reflect.Float64 || pl.Kind() == reflect.String)
}

// wrap returns the coder for a style that goes around the type's own coding.
func (ps *planSet) wrap(pl *plan, style fields.Style) (c coder, ok bool) {
	t, inner := pl.Type.Type, style
	switch {
	case holdsOthers(pl):
		return c, false
	case style.OneOrMany:
		return pl.flawed(fmt.Errorf("oneormany needs a slice without methods, not %v", t)), true
	case style.Format != "" && pl.hasMethods:
		return pl.flawed(fmt.Errorf("format does not apply to %v, which is coded by its methods", t)), true
	case style.Quoted && style.Enum != "" && t.Kind() == reflect.String:
		return pl.flawed(fmt.Errorf("a string cannot have both the string and the enum option")), true
	case style.Quoted:
		inner.Quoted = false
		return quotedCoder(ps.part(pl, t, inner)), true
	case style.Enum != "":
		inner.Enum = ""
		allowed := strings.Split(style.Enum, "|")
		for _, value := range allowed {
			pl.samples = append(pl.samples, sample(value))
		}
		return enumCoder(ps.part(pl, t, inner), allowed, pl.samples), true
	}
	return c, false
}

// enumCoder judges the value as it stands in the document, so that it serves
// for any type.
func enumCoder(inner *plan, allowed []string, samples []*storage.Document) coder {
	want := kindOf(inner)
	// A duration has many spellings, and is written in one that its tag need not have.
	isAllowedDuration := func(c *config, p mem.Ptr) bool {
		return inner.Type.Type == durationType && slices.ContainsFunc(samples, func(sample *storage.Document) bool {
			var d time.Duration
			return (&decoding{config: c}).decodeSample(overrides{}, inner, sample, mem.Of(&d)) == nil && d == *mem.At[time.Duration](p)
		})
	}
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			// A value of the wrong kind is better told so.
			a := s.attempt()
			if s.decode(inner, n, p); s.failed(a) || s.isNull(n) {
				return
			}
			v, _ := s.doc.Scalar(n, want)
			if want != KindInvalid && !spellsAny(allowed, convert(v, want, coercing)) ||
				want == KindInvalid && !isAmong(s.doc, n, allowed) && !isAllowedDuration(s.config, p) {
				s.notAmong(n, allowed, want)
			}
		},
		func(e *encoding, p mem.Ptr) error {
			if want == KindString && slices.Contains(allowed, *mem.At[string](p)) {
				return e.encode(inner, p)
			}
			doc, err := e.capture(inner, p)
			if err != nil {
				return err
			}
			if !isAmong(doc, 0, allowed) && !isAllowedDuration(e.config, p) {
				return &EncodingError{Err: ErrInvalidValue, Detail: oneOf(allowed, want)}
			}
			return e.document(doc, 0)
		},
	}
}

func isAmong(doc *storage.Document, n int, allowed []string) bool {
	for _, kind := range []Kind{KindString, doc.Kind(n)} {
		v, err := doc.Scalar(n, kind)
		if err == nil && spellsAny(allowed, v) {
			return true
		}
	}
	return false
}

func spellsAny(texts []string, v storage.Scalar) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return spells(text, v) })
}

// kindOf returns the kind that a plain string, bool or number is read as.
func kindOf(pl *plan) Kind {
	switch kind := pl.Kind(); {
	case pl.hasMethods || pl.Type.Type == durationType:
	case kind == reflect.Bool:
		return KindBool
	case kind <= reflect.Float64 || pl.Type.Type == numberType:
		return KindNumber
	case kind == reflect.String:
		return KindString
	}
	return KindInvalid
}

func spells(text string, v storage.Scalar) bool {
	switch v.Kind() {
	case KindString:
		return text == string(v.Text())
	case KindBool:
		return text == strconv.FormatBool(v.Bool())
	}
	number, ok := storage.NumberScalar(text)
	return ok && number.Equal(v)
}

// quotedCoder is the string option: a number or bool stands in a string, and a
// string stands in one as JSON.
func quotedCoder(inner *plan) coder {
	isString := inner.Kind() == reflect.String && inner.Type.Type != numberType
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if isString && s.doc.Kind(n) == KindString {
				s.decodeUnquoted(n, p)
				return
			}
			outer := s.leniency
			s.leniency = max(outer, quoting)
			s.decode(inner, n, p)
			s.leniency = outer
		},
		func(e *encoding, p mem.Ptr) error {
			outer := e.w
			e.w = quotingWriter{outer, isString}
			err := e.encode(inner, p)
			e.w = outer
			return err
		},
	}
}

func (s *decoding) decodeUnquoted(n int, p mem.Ptr) {
	v, ok := s.scalar(n, KindString, "string")
	if !ok {
		return
	}
	text, err := jsontext.AppendUnquote(nil, v.Text())
	if err != nil {
		s.corrupt(n, ErrInvalidValue, "the string option expects a quoted string inside the string")
	} else {
		*mem.At[string](p) = string(text)
	}
}

// A quotingWriter writes scalars inside strings.
type quotingWriter struct {
	storage.Writer
	strings bool // too
}

func (w quotingWriter) Bool(v bool) error           { return w.Number(strconv.FormatBool(v)) }
func (w quotingWriter) Int(v int64) error           { return w.Number(strconv.FormatInt(v, 10)) }
func (w quotingWriter) Uint(v uint64) error         { return w.Number(strconv.FormatUint(v, 10)) }
func (w quotingWriter) Number(literal string) error { return w.Writer.String(literal) }

func (w quotingWriter) Float(v float64, bits int) error {
	if !storage.FloatScalar(v, bits).IsFinite() {
		return w.Writer.Float(v, bits)
	}
	return w.Number(string(jsontext.AppendFloat(nil, v, bits)))
}

func (w quotingWriter) String(v string) error {
	if !w.strings {
		return w.Writer.String(v)
	}
	quoted, err := jsontext.AppendQuote(nil, v)
	if err != nil {
		return errInvalidUTF8
	}
	return w.Writer.String(string(quoted))
}
