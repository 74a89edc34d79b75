package codable

import (
	"bytes"
	"cmp"
	stdencoding "encoding"
	"encoding/json"
	"reflect"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A methodSet is the methods by which a type codes itself. Promoted ones do not
// count: they belong to the embedded field.
type methodSet struct {
	decodeFrom, unmarshalJSON, unmarshalText bool
	encodeTo, marshalJSON, marshalText       bool
	box                                      bool // it is a backend's storage.Box
}

func methodsOf(t reflect.Type) methodSet {
	if isBuiltin(t) || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return methodSet{}
	}
	return methodSet{
		decodeFrom: fields.DecodeFrom.DeclaredBy(t), encodeTo: fields.EncodeTo.DeclaredBy(t),
		unmarshalJSON: fields.UnmarshalJSON.DeclaredBy(t), marshalJSON: fields.MarshalJSON.DeclaredBy(t),
		unmarshalText: fields.UnmarshalText.DeclaredBy(t), marshalText: fields.MarshalText.DeclaredBy(t),
		box: fields.IsBox(t),
	}
}

func (m methodSet) decodes() bool { return m.decodeFrom || m.unmarshalJSON || m.unmarshalText }

// coder returns the type's own coding: by its methods, and else as derived.
func (m methodSet) coder(pl *plan) coder {
	c := pl.derived
	switch {
	case m.decodeFrom:
		c.decode = pl.callDecodeFrom
	case m.unmarshalJSON && m.unmarshalText:
		c.decode = func(s *decoding, n int, p mem.Ptr) {
			if s.json == nil && s.doc.Kind(n) == KindString {
				pl.callUnmarshalText(s, n, p)
			} else {
				pl.callUnmarshalJSON(s, n, p)
			}
		}
	case m.unmarshalJSON:
		c.decode = pl.callUnmarshalJSON
	case m.unmarshalText:
		c.decode = pl.callUnmarshalText
	}
	switch {
	case m.encodeTo:
		c.encode = pl.callEncodeTo
	case m.marshalJSON && m.marshalText:
		c.encode = func(e *encoding, p mem.Ptr) error {
			if e.json == nil {
				return pl.callMarshalText(e, p)
			}
			return pl.callMarshalJSON(e, p)
		}
	case m.marshalJSON:
		c.encode = pl.callMarshalJSON
	case m.marshalText:
		c.encode = pl.callMarshalText
	}
	if m.decodes() && pl.takesNull {
		c.decode = pl.nilOr(c.decode, m.unmarshalJSON)
	}
	if m.box {
		c = pl.boxCoder(c.decode)
	}
	return c
}

// nilOr makes a slice or map with methods nil for a null, as any other.
func (pl *plan) nilOr(decode decodeFunc, isUnmarshalJSON bool) decodeFunc {
	return func(s *decoding, n int, p mem.Ptr) {
		if s.doc.Is(n, KindNull) && (!s.likeEncodingJSON || !isUnmarshalJSON) {
			pl.Clear(p)
		} else {
			decode(s, n, p)
		}
	}
}

func (pl *plan) callDecodeFrom(s *decoding, n int, p mem.Ptr) {
	if call, ok := s.enter(pl.Type.Type, n); ok {
		s.leave(call, pl.Pointer(p).(Decodable).DecodeFrom(call.decoder))
	}
}

func (pl *plan) callEncodeTo(e *encoding, p mem.Ptr) error {
	return e.call(pl.Type.Type, func(out *output) error { return pl.Pointer(p).(Encodable).EncodeTo((*encoder)(out)) })
}

// The methods of other libraries get copies, since some keep what they are given.

func (pl *plan) callUnmarshalJSON(s *decoding, n int, p mem.Ptr) {
	s.blindReads++
	var text []byte
	if source, offset := s.doc.Source(n); s.json != nil && source != nil {
		text = bytes.Clone(s.json.RawJSON(source[offset:]))
	} else {
		var w jsonevents.Writer
		if at, err := s.doc.Emit(n, &w); err != nil {
			s.unwritable(at, err)
			return
		}
		text = w.Text()
	}
	s.foreign(n, pl.Pointer(p).(json.Unmarshaler).UnmarshalJSON(text))
}

// unwritable reports a value that JSON cannot hold.
func (s *decoding) unwritable(n int, err error) {
	if e, ok := err.(*EncodingError); ok { //nolint:errorlint // the writer's own
		s.corrupt(n, e.Err, e.Detail)
	} else {
		s.boxFault(n, err)
	}
}

func (pl *plan) callUnmarshalText(s *decoding, n int, p mem.Ptr) {
	if text, ok := s.text(n, "string"); ok {
		s.foreign(n, pl.Pointer(p).(stdencoding.TextUnmarshaler).UnmarshalText(append([]byte{}, text...)))
	}
}

// foreign reports the error of a method that knows nothing of this document.
func (s *decoding) foreign(n int, err error) {
	if err != nil {
		s.faults = append(s.faults, corruptFault(n, err, ""))
		s.halted = s.halted || len(s.faults) >= s.quota
	}
}

func (pl *plan) callMarshalJSON(e *encoding, p mem.Ptr) error {
	text, err := pl.Pointer(p).(json.Marshaler).MarshalJSON()
	if err != nil {
		return &EncodingError{Err: err}
	}
	if !jsonevents.FitsDepth(text, e.MaxDepth-len(e.path)) {
		return e.tooDeep()
	}
	return jsonevents.Replay(text, e.w)
}

func (pl *plan) callMarshalText(e *encoding, p mem.Ptr) error {
	text, err := pl.Pointer(p).(stdencoding.TextMarshaler).MarshalText()
	if err != nil {
		return &EncodingError{Err: err}
	}
	return e.string(string(text))
}

// boxCoder passes a backend's Box through as it is.
func (pl *plan) boxCoder(otherwise decodeFunc) coder {
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			if box := s.doc.Box(n); reflect.TypeOf(box) == pl.Type.Type {
				pl.Value(p).Set(reflect.ValueOf(box))
			} else {
				otherwise(s, n, p)
			}
		},
		func(e *encoding, p mem.Ptr) error { return storage.EmitBox(pl.Value(p).Interface().(storage.Box), e.w) },
	}
}

// soleCoder codes a struct as the one field that it embeds, with that field's tag.
func (ps *planSet) soleCoder(pl *plan, embedded reflect.StructField, style fields.Style) coder {
	tag, _ := fields.ParseTag(embedded.Tag, ps.tag)
	style.Format, style.Enum = cmp.Or(style.Format, tag.Format), cmp.Or(style.Enum, tag.Enum)
	inner := ps.part(pl, embedded.Type, style)
	return coder{
		func(s *decoding, n int, p mem.Ptr) {
			outer := s.leniency
			if tag.Coerce {
				s.leniency = coercing
			}
			s.decode(inner, n, p)
			s.leniency = outer
		},
		func(e *encoding, p mem.Ptr) error { return e.encode(inner, p) },
	}
}
