package msgpackcodec

import (
	"bytes"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

var syntax = packed.Syntax{Heads: heads(), Value: readValue, Key: readKey, ReadRare: readTimestamp}

// families has the first bytes of the specification, but for those that heads adds.
var families = packed.Families{
	packed.Unsigned:  {Short: 0x00, ShortLimit: 128, Sized: [4]byte{0xcc, 0xcd, 0xce, 0xcf}},
	packed.Signed:    {Sized: [4]byte{0xd0, 0xd1, 0xd2, 0xd3}},
	packed.Map:       {Short: 0x80, ShortLimit: 16, Sized: [4]byte{0, 0xde, 0xdf}},
	packed.Array:     {Short: 0x90, ShortLimit: 16, Sized: [4]byte{0, 0xdc, 0xdd}},
	packed.Text:      {Short: 0xa0, ShortLimit: 32, Sized: [4]byte{0xd9, 0xda, 0xdb}},
	packed.Null:      {Short: 0xc0, ShortLimit: 1},
	packed.Bool:      {Short: 0xc2, ShortLimit: 2},
	packed.Bytes:     {Sized: [4]byte{0xc4, 0xc5, 0xc6}},
	packed.Extension: {Sized: [4]byte{0xc7, 0xc8, 0xc9}},
	packed.Float32:   {Sized: [4]byte{2: 0xca}},
	packed.Float64:   {Sized: [4]byte{3: 0xcb}},
}

// heads adds the negative fixints and the fixexts.
func heads() [256]packed.Head {
	heads := families.Heads()
	for i := range byte(32) {
		heads[0xff-i] = packed.Head{Type: packed.Inverted, Argument: i}
	}
	for i := range 5 {
		heads[0xd4+i] = packed.Head{Type: packed.Extension, Argument: 1 << i}
	}
	return heads
}

func readValue(r *packed.Reader, h packed.Item) error {
	if h.Type == packed.Text && isLikeVmihailenco(r) && h.Argument <= uint64(len(r.Rest())) && !utf8.Valid(r.Rest()[:h.Argument]) {
		h.Type = packed.Bytes
	}
	if h.Type != packed.Extension {
		return r.Value(h)
	}
	content, err := r.Take(h.At, 1+h.Argument)
	if err != nil {
		return err
	}
	if code := int8(content[0]); code != timestampType {
		_, err := r.B.Box(Extension{Type: code, Data: bytes.Clone(content[1:])})
		return err
	}
	t, _, err := msgp.ReadTimeUTCBytes(r.Data[h.At:])
	if err != nil {
		return r.Malformed(h.At, "a timestamp takes 4, 8 or 12 bytes, and fewer nanoseconds than a second has")
	}
	if !isOrdinary(t) {
		return r.B.Fault(h.At, codable.ErrRange, tooFar)
	}
	return r.B.Time(inZone(r, t))
}

func readKey(r *packed.Reader, h packed.Item) error {
	switch h.Type {
	case packed.Array, packed.Map, packed.Extension:
		return r.B.Fault(h.At, codable.ErrInvalidValue, "a key cannot be an array, a map or an extension")
	case packed.Float32, packed.Float64:
		return r.B.Key(storage.FloatScalar(h.Float(), 64).Literal())
	case packed.Bool:
		return r.B.Key(strconv.FormatBool(h.Argument != 0))
	case packed.Null:
		return r.B.Key("null")
	}
	return r.Key(h)
}

func readTimestamp(r packed.Reader) (node storage.Node, end int, ok bool) {
	h, err := r.Head()
	// The library also reads an extension of its own as a time, and panics at a length that overflows an int.
	if err != nil || h.Argument >= uint64(len(r.Rest())) || int8(r.Rest()[0]) != timestampType {
		return node, 0, false
	}
	t, rest, err := msgp.ReadTimeUTCBytes(r.Data[h.At:])
	if err != nil || !isOrdinary(t) {
		return node, 0, false
	}
	return r.B.TimeNode(h.At, inZone(&r, t)), len(r.Data) - len(rest), true
}

const tooFar = "the time is more than a billion years from 1970"

// isOrdinary reports whether t is clear of where time.Time and its year, which
// may have 32 bits, wrap around.
func isOrdinary(t time.Time) bool { return t.Unix() > -1<<55 && t.Unix() < 1<<55 }
