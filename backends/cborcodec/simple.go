package cborcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A Simple is a simple value to which RFC 8949 gives no meaning: 0 to 19, or
// 32 to 255. It decodes only into a Simple, an any or a [codable.Value], and no
// other format can write it.
type Simple uint8

// simpleFalse is the first simple value that has a meaning.
const simpleFalse = 20

// Kind implements [storage.Box].
func (Simple) Kind() codable.Kind { return codable.KindNumber }

// Unbox implements [storage.Box]. It always fails: simple value 16 is not the
// number 16.
func (Simple) Unbox(codable.Kind) (storage.Scalar, error) {
	return storage.Scalar{}, &codable.DecodingError{
		Err:    codable.ErrInvalidValue,
		Detail: "the simple value is unassigned, and is neither a bool, a null nor a number",
	}
}

// Opaque implements [storage.Opaque].
func (Simple) Opaque() {}
