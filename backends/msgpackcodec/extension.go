package msgpackcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// An Extension is data of a type that an application defines. A []byte takes
// its Data alone. No other format can write it.
//
// To give a Go type an extension, have its DecodeFrom and EncodeTo pass an
// Extension through their single-value container.
type Extension struct {
	// Type is from 0 to 127 for applications. Type -1 is the timestamp, which
	// is read and written as a time.Time instead.
	Type int8
	// Data is the payload. If it comes out of a [codable.Value], it is shared
	// with that Value and must not be changed.
	Data []byte
}

const timestampType = -1

// Kind implements [storage.Box].
func (Extension) Kind() codable.Kind { return codable.KindBytes }

// Unbox implements [storage.Box].
func (e Extension) Unbox(codable.Kind) (storage.Scalar, error) {
	return storage.BytesScalar(e.Data), nil
}

// Opaque implements [storage.Opaque].
func (Extension) Opaque() {}
