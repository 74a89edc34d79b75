package encode

import (
	"encoding"
	"encoding/json"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/jsonv2"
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
	case pl.Foreign.EncodeErr != nil:
		return mistaken(pl.Foreign.EncodeErr)
	case has(shape.ForeignEncode):
		return pl.callForeign
	case has(shape.JSONEncoding) && has(shape.TextEncoding):
		return pl.jsonOrText(pl.jsonMethod(pl.callMarshalText))
	case has(shape.JSONEncoding):
		return pl.jsonMethod(pl.byStructure)
	case has(shape.TextEncoding):
		return pl.callMarshalText
	case has(shape.MarshalBinary):
		return pl.callMarshalBinary
	case pl.Methods&shape.Decoding == shape.UnmarshalText && pl.Kind >= shape.Bool && pl.Kind <= shape.Float:
		return pl.encodeUnlessMisread
	}
	return pl.byStructure
}

// encodeUnlessMisread writes a number or a bool that only UnmarshalText reads. If the method
// takes the text for another value, as cents for dollars, the data would change in silence.
// Text that it refuses is written, since many such types are never read from their own output.
func (pl *plan) encodeUnlessMisread(e *State, p mem.Ptr) error {
	if e.TextMethodsNeedStrings || e.Rules.RedactsSecrets { // the output will not be read back
		return pl.byStructure(e, p)
	}
	var text jsonevents.Writer
	if readBack := pl.memory.New(); e.redirected(&text, func() error { return pl.byStructure(e, p) }) == nil {
		err := pl.memory.Pointer(readBack).(encoding.TextUnmarshaler).UnmarshalText(text.Text())
		if err == nil && !pl.memory.Value(readBack).Equal(pl.memory.Value(p)) {
			return storage.Unsupported("the UnmarshalText of %v would read this back as another value; give the type a MarshalText", pl.Type)
		}
	}
	return pl.byStructure(e, p)
}

func (pl *plan) encodeBox(e *State, p mem.Ptr) error {
	return storage.EmitBox(pl.memory.Value(p).Interface().(storage.Box), e.w)
}

func (pl *plan) callEncodeTo(e *State, p mem.Ptr) error {
	out, err := e.beginCall(pl)
	if err != nil {
		return err
	}
	out.isOfMethod = true
	return out.endCall(CallEncodeTo(pl.memory.Pointer(p), out))
}

// jsonOrText prefers a type's text method in every format but JSON.
func (pl *plan) jsonOrText(byJSON encodeFunc) encodeFunc {
	return func(e *State, p mem.Ptr) error {
		if e.RawJSON == nil {
			return pl.callMarshalText(e, p)
		}
		return byJSON(e, p)
	}
}

// jsonMethod returns the encoder that calls a type's JSON methods. A MarshalJSONTo
// may decline, which leaves the value to the next in rank.
func (pl *plan) jsonMethod(next encodeFunc) encodeFunc {
	if pl.Methods.Has(shape.MarshalJSON) {
		next = pl.callMarshalJSON
	}
	if !pl.Methods.Has(shape.MarshalJSONTo) {
		return next
	}
	return func(e *State, p mem.Ptr) error {
		text, declined, err := jsonv2.Marshal(pl.memory.Pointer(p))
		if declined {
			return next(e, p)
		}
		return e.methodJSON(text, err)
	}
}

func (pl *plan) callMarshalJSON(e *State, p mem.Ptr) error {
	return e.methodJSON(pl.memory.Pointer(p).(json.Marshaler).MarshalJSON())
}

// methodJSON writes the result of a JSON method.
func (e *State) methodJSON(text []byte, err error) error {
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
	var text []byte
	var err error
	// A struct's own AppendText comes before a MarshalText that it gets from an embedded field.
	v := pl.memory.Pointer(p)
	if marshaler, ok := v.(encoding.TextMarshaler); ok && pl.Methods&shape.TextEncoding != shape.AppendText {
		text, err = marshaler.MarshalText()
	} else {
		text, err = v.(encoding.TextAppender).AppendText(nil)
	}
	if err != nil {
		return "", &errors.EncodingError{Err: err}
	}
	return string(text), nil
}

func (pl *plan) callMarshalBinary(e *State, p mem.Ptr) error {
	data, err := pl.memory.Pointer(p).(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		return &errors.EncodingError{Err: err}
	}
	return e.BytesFormat.Write(e.w, data)
}
