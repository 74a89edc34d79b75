package encode

import (
	"slices"
	"strconv"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

func (pl *plan) wrapInner(inner *plan) encodeFunc {
	encode := func(e *State, p mem.Ptr) error { return e.encode(inner, p) }
	if pl.Enum != nil && !pl.Set.OmitsUnset {
		encode = pl.withEnum(encode)
	}
	if pl.Quoted {
		encode = pl.withQuotes(encode)
	}
	if pl.JSONText {
		encode = pl.withJSONText(encode)
	}
	return encode
}

// withEnum judges the value as it would be written, so it serves for any type.
func (pl *plan) withEnum(encode encodeFunc) encodeFunc {
	kind := pl.ScalarKind()
	return func(e *State, p mem.Ptr) error {
		if kind == storage.KindString && slices.Contains(pl.Enum, *mem.At[string](p)) {
			return encode(e, p)
		}
		doc, err := e.record(func() error { return encode(e, p) })
		if err != nil {
			return err
		}
		if !enum.HasNode(pl.Enum, doc, 0) && !pl.EnumHasDuration(p) {
			return &errors.EncodingError{Err: errors.ErrInvalidValue, Detail: enum.Expected(pl.Enum, kind)}
		}
		return e.document(doc, 0)
	}
}

// withQuotes is the string option: a number or bool stands in a string, and a
// string stands in one as JSON.
func (pl *plan) withQuotes(encode encodeFunc) encodeFunc {
	return func(e *State, p mem.Ptr) error {
		return e.redirected(quotingWriter{e.w, pl.Kind == model.String}, func() error { return encode(e, p) })
	}
}

// A quotingWriter writes scalars inside strings.
type quotingWriter struct {
	storage.Writer
	quotesStrings bool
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
	if !w.quotesStrings {
		return w.Writer.String(v)
	}
	quoted, err := jsontext.AppendQuote(nil, v)
	if err != nil {
		return storage.ErrInvalidUTF8
	}
	return w.Writer.String(string(quoted))
}

// withJSONText is format=json: the value is JSON text inside a string.
func (pl *plan) withJSONText(encode encodeFunc) encodeFunc {
	return func(e *State, p mem.Ptr) error {
		var text jsonevents.Writer
		outer := e.lacks
		e.lacks = text.Lacks()
		err := e.redirected(&text, func() error { return encode(e, p) })
		if e.lacks = outer; err != nil {
			return err
		}
		if string(text.Text()) == "null" && !e.nullFree {
			return e.w.Null()
		}
		return e.w.String(string(text.Text()))
	}
}
