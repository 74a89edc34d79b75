package packed

import (
	"bytes"
	"errors"
	"math"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// RawValue returns the encoding of the value of f, for a method that decodes it by
// itself. That is a copy of the input, with all that a Document drops, such as tags. A
// codable.Value no longer has its input, and is encoded anew.
func (s *Syntax) RawValue(f *foreign.Input, backend codable.EncodingBackend) ([]byte, error) {
	doc, n := f.Take()
	input := doc.BinarySource(n)
	if size := s.sizeOfFirst(input); size > 0 {
		return bytes.Clone(input[:size]), nil
	}
	return backend.Encode(nil, f.Settings(), func(w storage.Writer) error {
		_, err := doc.Emit(n, w)
		return err
	})
}

// sizeOfFirst returns the size of the value that data starts with, or 0 if it is cut off or has a malformed head.
func (s *Syntax) sizeOfFirst(data []byte) int {
	f := framer{syntax: s, limit: uint64(len(data)), maxDepth: math.MaxInt, awaited: 1}
	if f.scan(data); !f.hasEnded() || f.isBroken || f.size > f.limit {
		return 0
	}
	return int(f.size)
}

// Raw takes the results of a method such as MarshalCBOR, and returns what to encode in their place.
func (s *Syntax) Raw(data []byte, err error) (Raw, error) {
	if err == nil && (len(data) == 0 || s.sizeOfFirst(data) != len(data)) {
		err = errors.New("the encoding that the type gives is not one data item")
	}
	return Raw{data, s}, err
}

// A Raw is a storage.Opaque that holds an encoded value. It is written as it is, with its tags.
type Raw struct {
	Data   []byte
	syntax *Syntax
}

// Kind implements storage.Box.
func (Raw) Kind() storage.Kind { return storage.KindBytes }

// Unbox implements storage.Box.
func (r Raw) Unbox(storage.Kind) (storage.Scalar, error) { return storage.BytesScalar(r.Data), nil }

// Opaque implements storage.Opaque.
func (Raw) Opaque() {}

// Parse lets the encoder look into the value, as it must for a key or an embedded struct.
func (r Raw) Parse(b *storage.Builder) error { return r.syntax.Parse(r.Data, b) }
