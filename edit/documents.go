package edit

import (
	"bytes"
	"slices"
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// This file makes the Documents that an edit compares: those of texts, and those of Go values.

// A buffer holds one Document, and the JSON that it may have been parsed from.
type buffer struct {
	storage.Builder
	json []byte
}

// buffers are kept between calls, as growing them takes longer than filling them.
var buffers = sync.Pool{New: func() any { return new(buffer) }}

// newBuffer takes the size of the input that limits the Document's memory, or -1.
func (e *editor) newBuffer(size int) *buffer {
	b := buffers.Get().(*buffer)
	b.Reset(&e.settings, size)
	e.buffers = append(e.buffers, b)
	return b
}

// close ends the life of the call's Documents.
func (e *editor) close() {
	const maxPooled = 8 << 20
	for _, b := range slices.Backward(e.buffers) {
		if b.Reset(nil, -1); cap(b.json) <= maxPooled {
			buffers.Put(b)
		}
	}
}

// decode decodes data into what dst points to. It also returns the parsed text, unless that
// has a syntax error.
func (e *editor) decode(data []byte, dst any, opts ...codable.Option) (text splice.Value, err error) {
	err = e.codec.With(opts...).Load(len(data), func(b *storage.Builder) error {
		// The engine reads JSON straight into dst, and leaves no Document. To parse it once more is still quicker.
		if e.isJSON && e.isTyped && b.OfferJSON(data) {
			own := e.newBuffer(len(data))
			own.SetTarget(b.Target())
			text, err = e.parseJSON(data, own)
			return err
		}
		b.SetJSONReader(nil)
		err := e.backend.Parse(data, b)
		// An empty file is there to be filled, even if the format's grammar has none.
		if err != nil && len(bytes.Trim(data, "\ufeff \t\r\n")) == 0 {
			described := b.Target()
			b.Reset(b.Settings(), len(data))
			b.SetTarget(described)
			_ = b.Blank()
		}
		if doc, unfinished := b.Finish(); unfinished == nil && (err == nil || doc.IsBlank(0)) {
			text.Doc = e.newBuffer(-1).Keep(doc)
			return nil
		}
		return err
	}, dst)
	return text, err
}

// ignored takes any value without looking at it. Its underlying type keeps the values of a
// format without types as the text that they are.
type ignored map[string]string

func (*ignored) DecodeFrom(d codable.Decoder) error {
	_ = d.Tag() // which would be a fault unless it is asked for
	return nil
}

// parse is the reader for an edit without a type.
func (e *editor) parse(data []byte) (state, error) {
	text, err := e.decode(data, new(ignored))
	if text.Kind() == storage.KindNull { // for which no method is called that could ask for its tag
		err = nil
	}
	return state{data, text, descend(text, e.path)}, err
}

// encode returns the data that v is written as.
func (e *editor) encode(v any) (splice.Value, error) {
	if !e.isJSON || !e.isTyped {
		return e.emit(v)
	}
	// To write JSON and parse it is quicker than to emit it, and an equal text need not be parsed again.
	b := e.newBuffer(-1)
	data, err := e.codec.With(codable.StartAt(""), codable.Indent("")).Append(b.json[:0], v)
	if b.json = data; err != nil {
		return splice.Value{}, err
	}
	if bytes.Equal(data, e.latest.data) {
		return e.latest.value, nil
	}
	value, err := e.parseJSON(data, b)
	if err == nil {
		e.latest = state{data: data, value: value}
	}
	return value, err
}

func (e *editor) parseJSON(data []byte, b *buffer) (splice.Value, error) {
	if err := e.backend.Parse(data, &b.Builder); err != nil {
		return splice.Value{}, err
	}
	doc, err := b.Finish()
	return splice.Value{Doc: doc}, err
}

// emit is encode for any format.
func (e *editor) emit(v any, opts ...codable.Option) (splice.Value, error) {
	b := &e.newBuffer(-1).Builder
	if e.hasTags {
		b.KeepTags()
	}
	var w storage.Writer = collector{b, e.lacks}
	if e.isNullFree {
		w = nullFreeCollector{collector{b, e.lacks}}
	} else if e.lacks&storage.LacksNull == 0 {
		w = &memberCollector{collector{b, e.lacks}}
	}
	if err := e.codec.With(codable.StartAt("")).With(opts...).Emit(w, v); err != nil {
		return splice.Value{}, err
	}
	doc, err := b.Finish()
	return splice.Value{Doc: doc}, err
}

// redactsSecrets reports whether the options hide secrets. A change to one would go unnoticed.
func (e *editor) redactsSecrets() bool {
	type probe struct {
		Secret bool `codable:"secret,secret"`
	}
	doc, _ := storage.Build(&e.settings, func(w storage.Writer) error { return e.codec.With(codable.StartAt("")).Emit(w, probe{}) })
	return splice.Value{Doc: doc}.Last().Kind() == storage.KindString
}
