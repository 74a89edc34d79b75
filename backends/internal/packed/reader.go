package packed

import (
	"math"
	"math/big"
	"unicode/utf8"

	"github.com/x448/float16"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A Reader walks a document that the fast path in bulk.go has given up on, and explains what is
// wrong with it. The Builder's limit on depth ends its recursion.
type Reader struct {
	Input
	Syntax *Syntax
}

// ReadFully reads any input.
func (s *Syntax) ReadFully(data []byte, b *storage.Builder) error {
	r := Reader{Input{B: b, Data: data}, s}
	err := r.next(s.Value)
	if err == nil && r.Offset < len(data) {
		return r.Malformed(r.Offset, "unexpected data after the top value")
	}
	return err
}

// An Item is a head that has been read. Its Type is none of Signed, Indefinite and Break.
type Item struct {
	Type     Type
	Argument uint64
	// At is the offset of the head.
	At int
	// IsIndefinite means that the item ends at a Break, and has no Argument.
	IsIndefinite bool
}

// FirstLongSimple is the first simple value of CBOR that takes two bytes.
const FirstLongSimple = 32

// Head reads a well-formed head.
func (r *Reader) Head() (Item, error) {
	at := r.Offset
	first, err := r.Take(at, 1)
	if err != nil {
		return Item{}, err
	}
	head := &r.Syntax.Heads[first[0]]
	digits, err := r.Take(at, uint64(head.Size))
	h := Item{Type: head.Type, Argument: uint64(head.Argument) | BigEndian(digits), At: at}
	switch {
	case err != nil:
	case h.Type == Invalid:
		err = r.Malformed(at, "no value starts with this byte")
	case h.Type == Break:
		err = r.Malformed(at, "a break stands where a value belongs")
	case h.Type == Simple && head.Size > 0 && h.Argument < FirstLongSimple:
		err = r.Malformed(at, "a simple value below 32 takes one byte, not two")
	case h.Type == Indefinite:
		h.Type, h.IsIndefinite = Type(h.Argument), true
	case h.Type == Signed:
		v, _ := signedValue(head, h.Argument)
		if h.Type, h.Argument = Unsigned, uint64(v); v < 0 {
			h.Type, h.Argument = Inverted, uint64(^v)
		}
	}
	return h, err
}

// IsInteger reports whether [Item.Integer] has a result.
func (h Item) IsInteger() bool { return h.Type == Unsigned || h.Type == Inverted }

// Integer returns the value of an integer.
func (h Item) Integer() *big.Int {
	v := new(big.Int).SetUint64(h.Argument)
	if h.Type == Inverted {
		v.Not(v)
	}
	return v
}

// IsFloat reports whether [Item.Float] has a result.
func (h Item) IsFloat() bool { return h.Type == Float16 || h.Type == Float32 || h.Type == Float64 }

// Float returns the value of a float. Its width is dropped: some writers pick the shortest, and as
// a float of 32 bits, 2147483648 would be 2147483600 in a text format.
func (h Item) Float() float64 {
	switch h.Type {
	case Float64:
		return math.Float64frombits(h.Argument)
	case Float32:
		return float64(math.Float32frombits(uint32(h.Argument)))
	}
	return float64(float16.Frombits(uint16(h.Argument)).Float32())
}

// next reads a head, and hands it to the format's Value or Key.
func (r *Reader) next(read func(*Reader, Item) error) error {
	h, err := r.Head()
	if err != nil {
		return err
	}
	r.B.At(h.At)
	return read(r, h)
}

// Value reads a value of any type but Simple, Tag and Extension.
func (r *Reader) Value(h Item) error {
	switch b := r.B; {
	case h.Type == Null:
		return b.Null()
	case h.Type == Bool:
		return b.Bool(h.Argument != 0)
	case h.Type == Unsigned:
		return b.Uint(h.Argument)
	case h.Type == Inverted && h.Argument > math.MaxInt64:
		return b.Number(h.Integer().String())
	case h.Type == Inverted:
		return b.Int(^int64(h.Argument))
	case h.IsFloat():
		return b.Float(h.Float(), 64)
	case h.Type == Array:
		return r.container(h, b.BeginArray(), b.EndArray)
	case h.Type == Map:
		return r.container(h, b.BeginObject(), b.EndObject)
	}
	content, err := r.Content(h)
	if err != nil {
		return err
	}
	if h.Type == Bytes {
		return r.B.Bytes(content)
	}
	return r.B.String(mem.View(content))
}

// Key reads a key that is an integer, text or bytes.
func (r *Reader) Key(h Item) error {
	if h.IsInteger() {
		return r.B.IntKey(h.Integer().String())
	}
	name, err := r.Content(h)
	if err != nil {
		return err
	}
	return r.B.Key(mem.View(name))
}

// container reads what an array or map holds, unless err says that it could not be begun.
func (r *Reader) container(h Item, err error, end func() error) error {
	for i := uint64(0); err == nil && r.More(h, i); i++ {
		if h.Type == Map {
			err = r.next(r.Syntax.Key)
		}
		if err == nil {
			err = r.next(r.Syntax.Value)
		}
	}
	if err != nil {
		return err
	}
	return end()
}

// More reports whether the item that h starts goes on after so many elements,
// pairs or chunks. It reads the break that ends one of indefinite length.
func (r *Reader) More(h Item, done uint64) bool {
	if !h.IsIndefinite {
		return done < h.Argument
	}
	if r.Offset < len(r.Data) && r.Syntax.Heads[r.Data[r.Offset]].Type == Break {
		r.Offset++
		return false
	}
	return true
}

// Content reads the bytes of a byte or text string.
func (r *Reader) Content(h Item) (content []byte, err error) {
	if !h.IsIndefinite {
		return r.Take(h.At, h.Argument)
	}
	for r.More(h, 0) {
		chunk, err := r.Head()
		if err != nil {
			return nil, err
		}
		if chunk.Type != h.Type || chunk.IsIndefinite {
			return nil, r.Malformed(chunk.At, "a chunk must be a string of the same type, with a definite length")
		}
		part, err := r.Take(chunk.At, chunk.Argument)
		if err != nil {
			return nil, err
		}
		// The Builder would not notice a character that is split over two chunks.
		if h.Type == Text && !utf8.Valid(part) {
			return nil, r.Malformed(chunk.At, "invalid UTF-8")
		}
		content = append(content, part...)
	}
	return content, nil
}
