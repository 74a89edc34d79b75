package cborcodec

import (
	"math"
	"math/big"
	"unicode/utf8"

	"github.com/x448/float16"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A reader walks a data item that the fast path in bulk.go has given up on. The
// library has no tokens, and its check of well-formedness gives no offsets, so the
// reader checks as it goes. The Builder's limit on depth ends its recursion.
type reader struct{ packed.Input }

func (r *reader) value() error {
	at := r.Offset
	h, err := r.item()
	if err != nil {
		return err
	}
	b := r.B.At(at)
	switch h.major {
	case majorUnsigned:
		return b.Uint(h.arg)
	case majorNegative:
		if h.arg > math.MaxInt64 {
			return b.Number(h.integer().String())
		}
		return b.Int(^int64(h.arg))
	case majorBytes, majorText:
		content, err := r.content(h)
		if err != nil {
			return err
		}
		if h.major == majorBytes {
			return b.Bytes(content)
		}
		return b.String(mem.View(content))
	case majorArray:
		return r.array(h)
	case majorMap:
		return r.object(h)
	case majorTag:
		return r.tagged(h)
	}
	return r.simple(h)
}

func (r *reader) array(h head) error {
	err := r.B.BeginArray()
	for i := uint64(0); err == nil && r.more(h, i); i++ {
		err = r.value()
	}
	if err != nil {
		return err
	}
	return r.B.EndArray()
}

func (r *reader) object(h head) error {
	err := r.B.BeginObject()
	for i := uint64(0); err == nil && r.more(h, i); i++ {
		if err = r.key(); err == nil {
			err = r.value()
		}
	}
	if err != nil {
		return err
	}
	return r.B.EndObject()
}

// content reads the bytes of a byte or text string.
func (r *reader) content(h head) (content []byte, err error) {
	if h.info != infoIndefinite {
		return r.Take(h.at, h.arg)
	}
	for r.more(h, 0) {
		chunk, err := r.head()
		if err != nil {
			return nil, err
		}
		if chunk.major != h.major || chunk.info == infoIndefinite {
			return nil, r.Malformed(chunk.at, "a chunk must be a string of the same type, with a definite length")
		}
		part, err := r.Take(chunk.at, chunk.arg)
		if err != nil {
			return nil, err
		}
		// The Builder would not notice a character that is split over two chunks.
		if h.major == majorText && !utf8.Valid(part) {
			return nil, r.Malformed(chunk.at, "invalid UTF-8")
		}
		content = append(content, part...)
	}
	return content, nil
}

func (r *reader) simple(h head) error {
	switch {
	case h.isFloat():
		// The width says nothing of the value, since writers pick the shortest.
		return r.B.Float(h.float(), 64)
	case h.info == infoFalse || h.info == infoTrue:
		return r.B.Bool(h.info == infoTrue)
	case h.info == infoNull || h.info == infoUndefined:
		return r.B.Null()
	}
	_, err := r.B.Box(Simple(h.arg))
	return err
}

// float returns the value of a float.
func (h head) float() float64 {
	switch h.info {
	case info64Bits:
		return math.Float64frombits(h.arg)
	case info32Bits:
		return float64(math.Float32frombits(uint32(h.arg)))
	}
	return float64(float16.Frombits(uint16(h.arg)).Float32())
}

// integer returns the value of an unsigned or negative integer.
func (h head) integer() *big.Int {
	v := new(big.Int).SetUint64(h.arg)
	if h.major == majorNegative {
		v.Not(v)
	}
	return v
}
