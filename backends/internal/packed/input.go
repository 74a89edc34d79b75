package packed

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// An Input is a document that is read from front to back into a Builder.
type Input struct {
	B    *storage.Builder
	Data []byte
	// Offset is the number of bytes that have been read.
	Offset int
}

// Rest returns the bytes that have not been read.
func (in *Input) Rest() []byte { return in.Data[in.Offset:] }

// Take reads n bytes of the value that starts at offset at.
func (in *Input) Take(at int, n uint64) ([]byte, error) {
	rest := in.Rest()
	if n > uint64(len(rest)) {
		return nil, in.Cut(at)
	}
	in.Offset += int(n)
	return rest[:n], nil
}

// Malformed returns the syntax error for the value at an offset.
func (in *Input) Malformed(at int, detail string) error {
	return in.B.Fault(at, errors.ErrSyntax, detail)
}

// Cut returns the error for a value that the input does not hold in full.
func (in *Input) Cut(at int) error { return in.B.CutOff(at, "unexpected end of input") }

// BigEndian returns the unsigned integer in up to eight bytes.
func BigEndian(data []byte) (v uint64) {
	for _, b := range data {
		v = v<<8 | uint64(b)
	}
	return v
}
