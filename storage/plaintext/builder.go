package plaintext

import (
	"sync"

	"github.com/gocodable/gocodable/storage"
)

// A builder collects a value that is to be written.
type builder struct {
	storage.Builder
	hasUnion bool
}

// NoteUnion is called by the encoder after a value that has a union in it.
func (b *builder) NoteUnion() { b.hasUnion = true }

// A nullFreeBuilder is sent a nil slice or map as an empty one.
type nullFreeBuilder struct{ *builder }

func (nullFreeBuilder) NullFree() {}

// A Format is what differs between the formats in writing one value.
type Format struct {
	// KeepsNil means that a nil slice or map is sent as null, and not as an empty one.
	KeepsNil bool
	// Write is lent the value.
	Write func(*storage.Document) error
	// Parse reads what Write has written. Unless it is nil, it is called for a value that has
	// a union in it, and the value is refused if it comes back as another.
	Parse func(*storage.Builder) error
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// Encode writes the value that emit sends.
func (f Format) Encode(settings *storage.Settings, emit func(storage.Writer) error) error {
	b := builders.Get().(*builder)
	doc, err := b.build(settings, f.KeepsNil, emit)
	if err == nil {
		err = f.Write(doc)
	}
	if err == nil && b.hasUnion && f.Parse != nil {
		err = f.checkReadBack(doc)
	}
	b.Reset(nil, -1)
	builders.Put(b)
	return err
}

func (b *builder) build(settings *storage.Settings, keepsNil bool, emit func(storage.Writer) error) (*storage.Document, error) {
	b.Reset(settings, -1)
	b.hasUnion = false
	var w storage.Writer = nullFreeBuilder{b}
	if keepsNil {
		w = b
	}
	if err := emit(w); err != nil {
		return nil, err
	}
	return b.Finish()
}
