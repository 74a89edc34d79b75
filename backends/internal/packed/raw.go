package packed

import (
	"bytes"
	"math"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
)

// RawValue returns the encoding of the value of f, for a method that decodes it by
// itself. That is a copy of the input, with all that a Document drops, such as tags. A
// codable.Value no longer has its input, and is encoded anew.
func RawValue(f *foreign.Input, syntax *Syntax, encode func([]byte, *storage.Settings, func(storage.Writer) error) ([]byte, error)) ([]byte, error) {
	doc, n := f.Take()
	if input := doc.BinarySource(n); input != nil {
		fr := framer{syntax: syntax, limit: uint64(len(input)), maxDepth: math.MaxInt, awaited: 1}
		if fr.scan(input); fr.hasEnded() && fr.size <= uint64(len(input)) {
			return bytes.Clone(input[:fr.size]), nil
		}
	}
	return encode(nil, f.Settings(), func(w storage.Writer) error {
		_, err := doc.Emit(n, w)
		return err
	})
}

// IsOneValue reports whether data has exactly the heads and contents of one value.
func IsOneValue(data []byte, syntax *Syntax) bool {
	fr := framer{syntax: syntax, limit: uint64(len(data)), maxDepth: math.MaxInt, awaited: 1}
	fr.scan(data)
	return fr.hasEnded() && !fr.isBroken && fr.size == uint64(len(data))
}
