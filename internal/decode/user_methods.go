package decode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/jsonv2"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/rawjson"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// CallDecodeFrom calls the DecodeFrom method of v with a view of f. Package codable
// defines that method's argument, and so sets this function.
var CallDecodeFrom func(v any, f *Frame) error

// chooseMethod returns the type's own decoder: the first of its methods in order of
// rank, or without any the decoder of its structure.
func (pl *plan) chooseMethod() decodeFunc {
	decode := pl.standardMethod()
	switch has := pl.Methods.Has; {
	case has(shape.DecodeFrom):
		decode = pl.callDecodeFrom
	case pl.Foreign.DecodeErr != nil:
		decode = mistaken(pl.Foreign.DecodeErr)
	case has(shape.ForeignDecode):
		decode = pl.foreignMethod(decode)
	}
	if pl.UnmarshalsNativeBytes() {
		decode = pl.takingNativeBytes(decode)
	}
	if pl.DecodesItself() && pl.takesNull && !pl.Foreign.TakesNull {
		decode = pl.nilForNull(decode)
	}
	if pl.Methods.Has(shape.Box) {
		decode = pl.takingOwnBox(decode)
	}
	return decode
}

// standardMethod returns the decoder that calls the first of the type's JSON, text and
// binary methods, or without any the decoder of its structure.
func (pl *plan) standardMethod() decodeFunc {
	switch has := pl.Methods.Has; {
	case has(shape.JSONDecoding) && has(shape.UnmarshalText):
		return pl.jsonOrText(pl.jsonMethod(pl.callUnmarshalText))
	case has(shape.JSONDecoding):
		return pl.jsonMethod(pl.byStructure)
	case has(shape.UnmarshalText) && pl.Methods&shape.Encoding == shape.AppendText:
		return pl.textOrStructure
	case has(shape.UnmarshalText) && !has(shape.Encoding&^shape.ForeignEncode):
		return pl.anyScalarAsText
	case has(shape.UnmarshalText):
		return pl.callUnmarshalText
	case has(shape.UnmarshalBinary):
		return pl.binaryOrStructure
	}
	return pl.byStructure
}

// methodTakesNull reports whether a null goes to the type's UnmarshalJSON in any case.
func (s *State) methodTakesNull(pl *plan) bool {
	return s.NullReachesUnmarshalJSON && pl.Methods.Has(shape.JSONDecoding) && !pl.Methods.Has(shape.DecodeFrom)
}

// nilForNull makes a slice or map with methods nil for a null, like any other.
func (pl *plan) nilForNull(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if s.doc.Is(n, storage.KindNull) && !s.methodTakesNull(pl) {
			pl.memory.Clear(p)
		} else {
			decode(s, n, p)
		}
	}
}

// takingOwnBox gives a backend's Box to a target of the same type as it is.
func (pl *plan) takingOwnBox(otherwise decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if box := s.doc.Box(n); reflect.TypeOf(box) == pl.Type {
			pl.memory.Value(p).Set(reflect.ValueOf(box))
		} else {
			otherwise(s, n, p)
		}
	}
}

func (pl *plan) callDecodeFrom(s *State, n int, p mem.Ptr) {
	var call userCall
	if s.beginCall(&call, pl.Type, n) {
		s.endCallAndCheckTags(&call, CallDecodeFrom(pl.memory.Pointer(p), call.frame), pl, p)
	}
}

// jsonMethod returns the decoder that calls a type's JSON methods. An
// UnmarshalJSONFrom may decline, which leaves the value to the next in rank.
func (pl *plan) jsonMethod(next decodeFunc) decodeFunc {
	if pl.Methods.Has(shape.UnmarshalJSON) {
		next = pl.callUnmarshalJSON
	}
	if !pl.Methods.Has(shape.UnmarshalJSONFrom) {
		return next
	}
	return func(s *State, n int, p mem.Ptr) {
		text, ok := s.jsonText(n)
		if !ok {
			return
		}
		if declined, err := jsonv2.Unmarshal(text, pl.memory.Pointer(p)); declined {
			next(s, n, p)
		} else {
			s.uncountedReads++
			s.recordMethodError(n, err)
		}
	}
}

// The methods of other libraries get copies, since some keep what they are given.

func (pl *plan) callUnmarshalJSON(s *State, n int, p mem.Ptr) {
	s.uncountedReads++
	if text, ok := s.jsonTextFor(pl, n); ok {
		s.recordMethodError(n, pl.memory.Pointer(p).(json.Unmarshaler).UnmarshalJSON(text))
	}
}

// jsonText returns value n as JSON: as it was written, if the input is JSON.
func (s *State) jsonText(n int) (text []byte, ok bool) {
	if source, _ := s.doc.Source(n); s.RawJSON != nil && source != nil {
		return s.arena.Bytes(rawjson.Text(s.doc, n, s.RawJSON)), true
	}
	var w jsonevents.Writer
	at, err := s.doc.Emit(n, &w)
	if err == nil {
		return w.Text(), true
	}
	if e, ok := err.(*errors.EncodingError); ok { //nolint:errorlint // the writer's own
		s.corrupt(at, e.Err, e.Detail)
	} else {
		s.boxFault(at, err)
	}
	return nil, false
}

func (pl *plan) callUnmarshalText(s *State, n int, p mem.Ptr) {
	if text, ok := s.text(n, "string"); ok {
		s.recordMethodError(n, pl.memory.Pointer(p).(encoding.TextUnmarshaler).UnmarshalText(s.arena.Bytes(text)))
	}
}

func (pl *plan) callUnmarshalBinary(s *State, n int, p mem.Ptr) {
	if data, ok := s.bytes(n, s.BytesFormat); ok {
		s.recordMethodError(n, pl.memory.Pointer(p).(encoding.BinaryUnmarshaler).UnmarshalBinary(data))
	}
}
