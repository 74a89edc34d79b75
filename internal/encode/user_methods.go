package encode

import (
	"encoding"
	"encoding/json"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/json/jsonv2"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A caller is a model.Caller that also does what the encoder needs of the packages above it.
type caller interface {
	// EncodeTo calls that method of v, with a view of out as the Encoder.
	EncodeTo(v any, out *Output) error
	// Decode is decode.Document, by which the encoder sees how a value would be read back.
	Decode(call *model.Call, doc *storage.Document, t *model.Type, p mem.Ptr) error
}

// methodEncoder returns the encoder that calls the type's method, or without one the encoder of its structure.
func (pl *plan) methodEncoder() encodeFunc {
	switch pl.Method {
	case model.ByBox:
		return pl.encodeBox
	case model.ByOwnMethod:
		return pl.ownMethod()
	case model.ByFormatMethod:
		if pl.MethodErr() != nil {
			return mistaken(pl.MethodErr())
		}
		return pl.callForeign
	case model.ByJSONMethod:
		return pl.jsonMethod()
	case model.ByTextMethod:
		return pl.callMarshalText
	case model.ByBinaryMethod:
		return pl.callMarshalBinary
	}
	if pl.Methods&model.DecodingMethods == model.UnmarshalText && pl.Kind >= model.Bool && pl.Kind <= model.Float {
		return pl.encodeUnlessMisread
	}
	return pl.byStructure
}

func (pl *plan) ownMethod() encodeFunc {
	caller := pl.Set.Caller.(caller)
	return func(e *State, p mem.Ptr) error {
		out, err := e.beginCall(pl)
		if err != nil {
			return err
		}
		out.isOfMethod = true
		return out.endCall(caller.EncodeTo(pl.memory.Pointer(p), out))
	}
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
			return storage.Unsupported("the UnmarshalText of %v would read this back as another value; give the type a MarshalText", pl.GoType)
		}
	}
	return pl.byStructure(e, p)
}

func (pl *plan) encodeBox(e *State, p mem.Ptr) error {
	return storage.EmitBox(pl.memory.Value(p).Interface().(storage.Box), e.w)
}

// jsonMethod returns the encoder that calls a type's JSON methods. A MarshalJSONTo
// may decline, which leaves the value to the next in rank.
func (pl *plan) jsonMethod() encodeFunc {
	next := pl.byStructure
	if pl.Methods.Has(model.MarshalJSON) {
		next = pl.callMarshalJSON
	} else if pl.Methods.Has(model.TextEncoding) {
		next = pl.callMarshalText
	}
	if !pl.Methods.Has(model.MarshalJSONTo) {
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
	if marshaler, ok := v.(encoding.TextMarshaler); ok && pl.Methods&model.TextEncoding != model.AppendText {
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
