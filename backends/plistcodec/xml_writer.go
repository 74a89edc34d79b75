package plistcodec

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"math"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/storage"
)

const prolog = xml.Header +
	`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` + "\n" +
	`<plist version="1.0">`

// An xmlWriter puts each element on a line of its own, as Apple's tools do.
type xmlWriter struct {
	data   []byte
	indent string
	depth  int
	key    int // where the key that awaits its value starts, or 0
}

func newXMLWriter(dst []byte, indent string) *xmlWriter {
	return &xmlWriter{data: append(dst, prolog...), indent: indent}
}

func (w *xmlWriter) finish() []byte { return append(w.data, "\n</plist>\n"...) }

func (w *xmlWriter) line(parts ...string) error {
	w.key, w.data = 0, append(w.data, '\n')
	for range w.depth {
		w.data = append(w.data, w.indent...)
	}
	for _, part := range parts {
		w.data = append(w.data, part...)
	}
	return nil
}

func (w *xmlWriter) element(name, content string) error {
	return w.line("<", name, ">", content, "</", name, ">")
}

func (w *xmlWriter) text(name, text string) error {
	if !xmltext.CanHold(text) {
		return storage.Unsupported("XML cannot hold a control character, U+FFFE or U+FFFF: use plistcodec.Binary")
	}
	return w.element(name, xmltext.Escape(text))
}

// NullFree implements [storage.NullFreeWriter].
func (*xmlWriter) NullFree() {}

func (w *xmlWriter) Null() error {
	if w.key == 0 {
		return nullError()
	}
	w.data, w.key = w.data[:w.key], 0
	return nil
}

func (w *xmlWriter) Bool(v bool) error     { return w.line("<", strconv.FormatBool(v), "/>") }
func (w *xmlWriter) Int(v int64) error     { return w.element("integer", strconv.FormatInt(v, 10)) }
func (w *xmlWriter) Uint(v uint64) error   { return w.element("integer", strconv.FormatUint(v, 10)) }
func (w *xmlWriter) String(v string) error { return w.text("string", v) }

func (w *xmlWriter) Bytes(v []byte) error {
	return w.element("data", base64.StdEncoding.EncodeToString(v))
}

func (w *xmlWriter) Float(v float64, bits int) error {
	switch {
	case math.IsNaN(v):
		return w.element("real", "nan")
	case math.IsInf(v, 1):
		return w.element("real", "+infinity")
	case math.IsInf(v, -1):
		return w.element("real", "-infinity")
	}
	return w.element("real", storage.FloatScalar(v, bits).Literal())
}

func (w *xmlWriter) Number(literal string) error {
	number, _ := storage.NumberScalar(literal)
	if _, inRange := number.Float(64); inRange && !number.IsInteger() {
		return w.element("real", literal)
	}
	return packed.Number(w, literal, "a property list")
}

func (w *xmlWriter) Time(v time.Time) error {
	if !isDate(v) {
		return dateError()
	}
	if v.Nanosecond() != 0 { // Apple's parser refuses a fraction
		return storage.Unsupported(`a date in an XML property list has whole seconds; truncate the time, write it as a string with format=rfc3339 or TimeFormat("rfc3339"), or use Binary for microseconds`)
	}
	return w.element("date", v.UTC().Format(time.RFC3339))
}

func (w *xmlWriter) Key(name string) error {
	start := len(w.data)
	err := w.text("key", name)
	w.key = start
	return err
}

func (w *xmlWriter) IntKey(decimal string) error { return w.Key(decimal) }

func (w *xmlWriter) BeginArray() error  { return w.begin("array") }
func (w *xmlWriter) EndArray() error    { return w.end("array") }
func (w *xmlWriter) BeginObject() error { return w.begin("dict") }
func (w *xmlWriter) EndObject() error   { return w.end("dict") }

func (w *xmlWriter) begin(name string) error {
	err := w.line("<", name, ">")
	w.depth++
	return err
}

func (w *xmlWriter) end(name string) error {
	w.depth--
	if bytes.HasSuffix(w.data, []byte("<"+name+">")) {
		w.data = append(w.data[:len(w.data)-1], "/>"...)
		return nil
	}
	return w.line("</", name, ">")
}

// Lacks implements [storage.LimitedWriter].
func (*xmlWriter) Lacks() storage.Lacks { return storage.LacksNull }
