package encode

import (
	"encoding"
	"encoding/json"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// CallEncodeTo calls the EncodeTo method of v with a view of out. Package codable
// defines that method's argument, and so sets this function.
var CallEncodeTo func(v any, out *Output) error

// chooseMethod returns the type's own encoder: the first of its methods in order of
// rank, or without any the encoder of its structure.
func (pl *plan) chooseMethod() encodeFunc {
	switch has := pl.Methods.Has; {
	case has(shape.Box):
		return pl.encodeBox
	case has(shape.EncodeTo):
		return pl.callEncodeTo
	case has(shape.MarshalJSON) && has(shape.MarshalText):
		return pl.callMarshalJSONOrText
	case has(shape.MarshalJSON):
		return pl.callMarshalJSON
	case has(shape.MarshalText):
		return pl.callMarshalText
	}
	return pl.byStructure
}

func (pl *plan) encodeBox(e *State, p mem.Ptr) error {
	return storage.EmitBox(pl.memory.Value(p).Interface().(storage.Box), e.w)
}

func (pl *plan) callEncodeTo(e *State, p mem.Ptr) error {
	return e.callUser(pl.Type, func(out *Output) error { return CallEncodeTo(pl.memory.Pointer(p), out) })
}

func (pl *plan) callMarshalJSONOrText(e *State, p mem.Ptr) error {
	if e.RawJSON == nil {
		return pl.callMarshalText(e, p)
	}
	return pl.callMarshalJSON(e, p)
}

func (pl *plan) callMarshalJSON(e *State, p mem.Ptr) error {
	text, err := pl.memory.Pointer(p).(json.Marshaler).MarshalJSON()
	if err != nil {
		return &errors.EncodingError{Err: err}
	}
	if !jsonevents.FitsDepth(text, e.MaxDepth-len(e.path)) {
		return e.tooDeep()
	}
	return jsonevents.Replay(text, e.w)
}

func (pl *plan) callMarshalText(e *State, p mem.Ptr) error {
	text, err := pl.marshalText(p)
	if err != nil {
		return err
	}
	return e.string(text)
}

func (pl *plan) marshalText(p mem.Ptr) (string, error) {
	text, err := pl.memory.Pointer(p).(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return "", &errors.EncodingError{Err: err}
	}
	return string(text), nil
}
