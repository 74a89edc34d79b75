package decode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/json/jsonv2"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A caller is a model.Caller that also calls DecodeFrom, with a view of f as the Decoder.
type caller interface {
	DecodeFrom(v any, f *Frame) error
}

// methodDecoder returns the decoder that calls the type's method, or without one the decoder of its structure.
func (pl *plan) methodDecoder() decodeFunc {
	decode := pl.standardMethod()
	switch {
	case pl.Method == model.ByOwnMethod:
		decode = pl.ownMethod()
	case pl.MethodErr() != nil:
		decode = mistaken(pl.MethodErr())
	case pl.Method == model.ByFormatMethod:
		decode = pl.foreignMethod(decode)
	}
	if pl.UnmarshalsNativeBytes() {
		decode = pl.takingNativeBytes(decode)
	}
	if pl.DecodesItself() && pl.takesNull && !pl.Foreign.TakesNull {
		decode = pl.nilForNull(decode)
	}
	if pl.Methods.Has(model.Box) {
		decode = pl.takingOwnBox(decode)
	}
	if pl.DecodesItself() && pl.Method != model.ByOwnMethod {
		decode = pl.withTagChecks(decode)
	}
	return decode
}

// standardMethod returns the decoder that calls the type's JSON, text or binary method, or
// without any the decoder of its structure.
func (pl *plan) standardMethod() decodeFunc {
	switch pl.StandardMethod {
	case model.ByJSONMethod:
		return pl.jsonMethod()
	case model.ByTextOrJSONMethod:
		return pl.jsonOrText(pl.jsonMethod())
	case model.ByTextMethod:
		return pl.textMethod()
	case model.ByBinaryMethod:
		return pl.binaryOrStructure
	}
	return pl.byStructure
}

// textMethod goes by how the type is written, which decides what else than text it meets.
func (pl *plan) textMethod() decodeFunc {
	switch written := pl.Methods & model.EncodingMethods; written {
	case model.AppendText:
		return pl.textOrStructure
	case 0, model.ForeignEncode:
		return pl.anyScalarAsText
	}
	return pl.callUnmarshalText
}

// nilForNull makes a slice or map with methods nil for a null, like any other.
func (pl *plan) nilForNull(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if s.doc.Is(n, storage.KindNull) && !pl.MethodTakesNull() {
			pl.memory.Clear(p)
		} else {
			decode(s, n, p)
		}
	}
}

// takingOwnBox gives a backend's Box, or what a GoValue holds, to a target of the same type as it is.
func (pl *plan) takingOwnBox(otherwise decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		box := reflect.ValueOf(s.doc.Box(n))
		if held, ok := s.doc.Box(n).(model.GoValue); ok {
			box = held.Value
		}
		if box.IsValid() && box.Type() == pl.GoType {
			pl.memory.Value(p).Set(box)
		} else {
			otherwise(s, n, p)
		}
	}
}

func (pl *plan) ownMethod() decodeFunc {
	caller := pl.Set.Caller.(caller)
	return func(s *State, n int, p mem.Ptr) {
		var call userCall
		if s.beginCall(&call, pl.GoType, n) {
			s.endCallAndCheckTags(&call, caller.DecodeFrom(pl.memory.Pointer(p), call.frame), pl, p)
		}
	}
}

// jsonMethod returns the decoder that calls a type's JSON methods. An
// UnmarshalJSONFrom may decline, which leaves the value to the next in rank.
func (pl *plan) jsonMethod() decodeFunc {
	next := pl.byStructure
	if pl.Methods.Has(model.UnmarshalJSON) {
		next = pl.callUnmarshalJSON
	} else if pl.Methods.Has(model.UnmarshalText) {
		next = pl.callUnmarshalText
	}
	if !pl.Methods.Has(model.UnmarshalJSONFrom) {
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
func (r *reader) jsonText(n int) (text []byte, ok bool) {
	if source, _ := r.doc.Source(n); r.RawJSON != nil && source != nil {
		return r.arena.Bytes(jsonevents.RawText(r.doc, n, r.RawJSON)), true
	}
	var w jsonevents.Writer
	at, err := r.doc.Emit(n, &w)
	if err == nil {
		return w.Text(), true
	}
	if e, ok := err.(*errors.EncodingError); ok { //nolint:errorlint // the writer's own
		r.corrupt(at, e.Err, e.Detail)
	} else {
		r.boxFault(at, err)
	}
	return nil, false
}

func (pl *plan) callUnmarshalText(s *State, n int, p mem.Ptr) {
	if text, ok := s.text(n, "string"); ok {
		target := pl.memory.Pointer(p).(encoding.TextUnmarshaler)
		err := target.UnmarshalText(s.arena.Bytes(text))
		// Only the method knows whether spaces around its text count, as they do in a pattern and not in a UUID.
		if err != nil && len(s.withoutPadding(text)) < len(text) && len(s.withoutPadding(text)) > 0 {
			err = target.UnmarshalText(s.arena.Bytes(s.withoutPadding(text)))
		}
		s.recordMethodError(n, err)
	}
}

func (pl *plan) callUnmarshalBinary(s *State, n int, p mem.Ptr) {
	if data, ok := s.bytes(n, s.BytesFormat); ok {
		s.recordMethodError(n, pl.memory.Pointer(p).(encoding.BinaryUnmarshaler).UnmarshalBinary(data))
	}
}
