package tomlcodec

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
)

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	// The layout of a table depends on all that is in it, so the value is collected first.
	err := plaintext.Format{KeepsNil: true, Write: func(doc *storage.Document) error {
		if !doc.Is(0, storage.KindObject) {
			return storage.Unsupported("a TOML document is a table, and cannot be of kind %v", doc.Kind(0))
		}
		w := writer{doc: doc, buf: dst, start: len(dst), indent: cmp.Or(settings.Indent, "  ")}
		w.table(0, nil)
		dst = w.buf
		return w.err
	}}.Encode(settings, func(b storage.Writer) error { return emit(collector{b}) })
	return dst, err
}

// A collector passes a value on to a Builder, with no Boxes but TOML's own.
type collector struct{ storage.Writer }

// NullFree implements [storage.NullFreeWriter].
func (collector) NullFree() {}

// Lacks implements [storage.LimitedWriter].
func (collector) Lacks() storage.Lacks {
	return storage.LacksNull | storage.LacksBytes | storage.LacksTimes
}

func (c collector) Box(b storage.Box) (written bool, err error) {
	switch b.(type) {
	case LocalDate, LocalTime, LocalDateTime:
		return true, storage.EmitBox(b, c.Writer)
	}
	return false, nil
}

// A writer lays a Document out as TOML.
type writer struct {
	doc    *storage.Document
	buf    []byte
	start  int // of the document in buf
	indent string
	err    error // the first
}

const (
	// lineWidth is the most bytes of an array that stays on one line.
	lineWidth = 80
	// headerWidth bounds the path that headers repeat, and so keeps the output
	// linear. Tables beyond it are inline.
	headerWidth = 256
)

// table writes the members of n, whose header holds path.
func (w *writer) table(n int, path []byte) {
	for key, value := range w.doc.Members(n) {
		if w.isPlain(key, path) {
			w.buf = append(appendKey(w.buf, w.doc.Text(key)), " = "...)
			w.member(value)
			w.buf = append(w.buf, '\n')
		}
	}
	for key, value := range w.doc.Members(n) {
		if !isSection(w.doc, key, path) {
			continue
		}
		inner := appendStep(path, w.doc.Text(key))
		if w.doc.Is(value, storage.KindObject) {
			if w.needsHeader(value, inner) {
				w.header("[", inner, "]\n")
			}
			w.table(value, inner)
			continue
		}
		for _, element := range w.doc.Elements(value) {
			w.header("[[", inner, "]]\n")
			w.table(element, inner)
		}
	}
}

// isSection reports whether a member of the table at path stands under headers of its own.
func isSection(doc *storage.Document, key int, path []byte) bool {
	return len(path)+len(doc.Text(key)) <= headerWidth && canHaveHeader(doc, key+1)
}

// canHaveHeader reports whether n is a table, or an array of them.
func canHaveHeader(doc *storage.Document, n int) bool {
	if !doc.Is(n, storage.KindArray) {
		return doc.Is(n, storage.KindObject)
	}
	for _, element := range doc.Elements(n) {
		if !doc.Is(element, storage.KindObject) {
			return false
		}
	}
	return doc.Len(n) > 0
}

// appendStep adds a key to the path of a header.
func appendStep(path, key []byte) []byte {
	if len(path) > 0 {
		path = append(path, '.')
	}
	return appendKey(path, key)
}

// isPlain reports whether a member is written as key = value.
func (w *writer) isPlain(key int, path []byte) bool {
	return !w.doc.Is(key+1, storage.KindNull) && !isSection(w.doc, key, path)
}

// needsHeader is false for a table that the headers of its sub-tables imply.
func (w *writer) needsHeader(n int, path []byte) bool {
	implied := false
	for key := range w.doc.Members(n) {
		if w.isPlain(key, path) {
			return true
		}
		implied = implied || isSection(w.doc, key, path)
	}
	return !implied
}

func (w *writer) header(open string, path []byte, closing string) {
	if len(w.buf) > w.start {
		w.buf = append(w.buf, '\n')
	}
	w.buf = append(append(append(w.buf, open...), path...), closing...)
}

// member writes the value of a line of its own, which may go on over more.
func (w *writer) member(n int) {
	if w.doc.Is(n, storage.KindString) && bytes.IndexByte(w.doc.Text(n), '\n') >= 0 {
		w.buf = appendMultiline(w.buf, w.doc.Text(n))
		return
	}
	start := len(w.buf)
	if w.inline(n); !w.doc.Is(n, storage.KindArray) || len(w.buf)-start <= lineWidth {
		return
	}
	w.buf = append(w.buf[:start], "[\n"...)
	for _, element := range w.doc.Elements(n) {
		w.buf = append(w.buf, w.indent...)
		w.inline(element)
		w.buf = append(w.buf, ",\n"...)
	}
	w.buf = append(w.buf, ']')
}

// inline writes a value on one line.
func (w *writer) inline(n int) {
	switch w.doc.Kind(n) {
	case storage.KindArray:
		w.buf = append(w.buf, '[')
		for i, element := range w.doc.Elements(n) {
			if i > 0 {
				w.buf = append(w.buf, ", "...)
			}
			w.inline(element)
		}
		w.buf = append(w.buf, ']')
	case storage.KindObject:
		w.inlineTable(n)
	default:
		if err := w.scalar(n); err != nil && w.err == nil {
			w.err = located(err, w.doc.Path(n))
		}
	}
}

func (w *writer) inlineTable(n int) {
	w.buf = append(w.buf, '{')
	before, closing := " ", "}"
	for key, value := range w.doc.Members(n) {
		if !w.doc.Is(value, storage.KindNull) {
			w.buf = append(appendKey(append(w.buf, before...), w.doc.Text(key)), " = "...)
			w.inline(value)
			before, closing = ", ", " }"
		}
	}
	w.buf = append(w.buf, closing...)
}

func located(err error, path errors.Path) error {
	if e, ok := err.(*errors.EncodingError); ok { //nolint:errorlint // a wrapper's words would be lost
		return &errors.EncodingError{Path: path, Err: e.Err, Detail: e.Detail}
	}
	return &errors.EncodingError{Path: path, Err: err}
}

func (w *writer) scalar(n int) (err error) {
	// Not making a Scalar of the two commonest kinds saves 6% of the instructions.
	if v, isInt := w.doc.Int(n); isInt {
		w.buf = strconv.AppendInt(w.buf, v, 10)
		return nil
	}
	if w.doc.Is(n, storage.KindString) && w.doc.Box(n) == nil {
		w.buf = appendString(w.buf, w.doc.Text(n))
		return nil
	}
	if local, ok := w.doc.Box(n).(encoding.TextMarshaler); ok {
		text, err := local.MarshalText()
		w.buf = append(w.buf, text...)
		return err
	}
	switch v, _ := w.doc.Scalar(n, storage.KindInvalid); v.Kind() {
	case storage.KindBool:
		w.buf = strconv.AppendBool(w.buf, v.Bool())
	case storage.KindNumber:
		return w.number(v)
	case storage.KindBytes:
		w.buf = append(base64.StdEncoding.AppendEncode(append(w.buf, '"'), v.Text()), '"')
	case storage.KindTime:
		w.buf, err = formats.AppendRFC3339(w.buf, v.Time())
	default:
		return storage.Unsupported("TOML has no null, and an element cannot be left out")
	}
	return err
}

func (w *writer) number(v storage.Scalar) error {
	literal := v.Literal()
	switch {
	case v.IsInteger():
		if _, fits := v.Int(); !fits {
			return storage.Unsupported(integerRange)
		}
	case !v.IsFinite():
		literal = strings.ToLower(strings.TrimPrefix(literal, "+"))
	case overflows(literal):
		return storage.Unsupported(floatRange)
	case !strings.ContainsAny(literal, ".eE"):
		literal += ".0"
	}
	w.buf = append(w.buf, literal...)
	return nil
}
