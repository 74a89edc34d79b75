package encode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// callForeign runs the Func by which a backend calls the method of its format.
func (pl *plan) callForeign(e *State, p mem.Ptr) error {
	return e.callUser(pl, func(out *Output) error { return pl.Foreign.Encode.(Func)(out, p) })
}

// An Encoded is a Box with a value that a method has encoded by itself, as MarshalCBOR does.
type Encoded interface {
	storage.Box
	// Parse writes the value to b.
	Parse(b *storage.Builder) error
}

// parsed returns doc, or if that is just an [Encoded] the value in it. It serves the places
// where the engine must look into a value, such as a map's key or an embedded struct.
func (e *State) parsed(doc *storage.Document, err error) (*storage.Document, error) {
	if err != nil {
		return nil, err
	}
	encoded, ok := doc.Box(0).(Encoded)
	if !ok {
		return doc, nil
	}
	doc, err = storage.Build(&e.Settings, func(b storage.Writer) error { return encoded.Parse(b.(*storage.Builder)) })
	if err != nil { // it is a fault of decoding, which this call must not return
		return nil, storage.Unsupported("the result of the type's method cannot be read: %v", err)
	}
	return doc, nil
}
