package msgpackcodec

import (
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/tinylib/msgp/msgp"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// The first bytes that this package tells apart itself.
const (
	fixmap    = 0x80
	fixarray  = 0x90
	fixstr    = 0xa0
	nilByte   = 0xc0
	falseByte = 0xc2
	trueByte  = 0xc3
	bin32     = 0xc6
	ext8      = 0xc7
	ext32     = 0xc9
	fixext1   = 0xd4
	str8      = 0xd9
	str16     = 0xda
	str32     = 0xdb
)

// A length below these limits is part of the first byte.
const (
	fixContainerLimit = 16
	fixstrLimit       = 32
)

// A reader walks a value that the fast path in bulk.go has given up on. The
// Builder's limit on depth ends its recursion.
type reader struct{ packed.Input }

// next returns the type of the key or value that follows.
func (r *reader) next() (msgp.Type, error) {
	rest := r.Rest()
	if len(rest) == 0 {
		return msgp.InvalidType, r.Cut(r.Offset)
	}
	// The library panics at a length that overflows an int of 32 bits.
	if first := rest[0]; first == str32 || first == bin32 || first == ext32 {
		if len(rest) < 5 || packed.BigEndian(rest[1:5]) > uint64(len(rest)) {
			return msgp.InvalidType, r.Cut(r.Offset)
		}
	}
	r.B.At(r.Offset)
	// Given more than a byte, the library takes extensions 3 to 5 for its own.
	t := msgp.NextType(rest[:1])
	if t == msgp.InvalidType {
		return t, r.Malformed(r.Offset, "no value starts with this byte")
	}
	return t, nil
}

// read has the library parse something of the type that next has found, and
// hands it to use. By then only the end of the input can go wrong.
func read[T any](r *reader, parse func([]byte) (T, []byte, error), use func(T) error) error {
	v, rest, err := parse(r.Rest())
	if err != nil {
		return r.Cut(r.Offset)
	}
	r.Offset = len(r.Data) - len(rest)
	return use(v)
}

func (r *reader) value() error {
	t, err := r.next()
	if err != nil {
		return err
	}
	switch b := r.B; t {
	case msgp.NilType:
		r.Offset++
		return b.Null()
	case msgp.BoolType:
		return read(r, msgp.ReadBoolBytes, b.Bool)
	case msgp.IntType:
		return read(r, msgp.ReadInt64Bytes, b.Int)
	case msgp.UintType:
		return read(r, msgp.ReadUint64Bytes, b.Uint)
	case msgp.Float32Type, msgp.Float64Type:
		// As a float of 32 bits, 2147483648 would be 2147483600 in a text format.
		return read(r, msgp.ReadFloat64Bytes, func(v float64) error { return b.Float(v, 64) })
	case msgp.StrType:
		return read(r, msgp.ReadStringZC, r.str)
	case msgp.BinType:
		return read(r, msgp.ReadBytesZC, b.Bytes)
	case msgp.ArrayType:
		return read(r, msgp.ReadArrayHeaderBytes, r.array)
	case msgp.MapType:
		return read(r, msgp.ReadMapHeaderBytes, r.object)
	}
	return r.extension()
}

func (r *reader) str(content []byte) error {
	if r.likeVmihailenco() && !utf8.Valid(content) {
		return r.B.Bytes(content)
	}
	return r.B.String(mem.View(content))
}

func (r *reader) array(length uint32) error {
	err := r.B.BeginArray()
	for ; err == nil && length > 0; length-- {
		err = r.value()
	}
	if err != nil {
		return err
	}
	return r.B.EndArray()
}

func (r *reader) object(length uint32) error {
	err := r.B.BeginObject()
	for ; err == nil && length > 0; length-- {
		if err = r.key(); err == nil {
			err = r.value()
		}
	}
	if err != nil {
		return err
	}
	return r.B.EndObject()
}

func (r *reader) key() error {
	t, err := r.next()
	if err != nil {
		return err
	}
	switch b := r.B; t {
	case msgp.StrType, msgp.BinType:
		return read(r, msgp.ReadMapKeyZC, func(v []byte) error { return b.Key(mem.View(v)) })
	case msgp.IntType:
		return read(r, msgp.ReadInt64Bytes, func(v int64) error { return b.IntKey(strconv.FormatInt(v, 10)) })
	case msgp.UintType:
		return read(r, msgp.ReadUint64Bytes, func(v uint64) error { return b.IntKey(strconv.FormatUint(v, 10)) })
	case msgp.Float32Type, msgp.Float64Type:
		return read(r, msgp.ReadFloat64Bytes, func(v float64) error { return b.Key(storage.FloatScalar(v, 64).Literal()) })
	case msgp.BoolType:
		return read(r, msgp.ReadBoolBytes, func(v bool) error { return b.Key(strconv.FormatBool(v)) })
	case msgp.NilType:
		r.Offset++
		return b.Key("null")
	}
	return r.B.Fault(r.Offset, codable.ErrInvalidValue, "a key cannot be an array, a map or an extension")
}

// extensionType returns the type of the extension that follows.
func (r *reader) extensionType() (int8, error) {
	data, typeAt := r.Rest(), 1
	if data[0] < fixext1 {
		typeAt += 1 << (data[0] - ext8) // past the length
	}
	if typeAt >= len(data) {
		return 0, r.Cut(r.Offset)
	}
	return int8(data[typeAt]), nil
}

func (r *reader) extension() error {
	at, data := r.Offset, r.Rest()
	code, err := r.extensionType()
	if err != nil {
		return err
	}
	ext := msgp.RawExtension{Type: code, Data: []byte{}}
	rest, err := msgp.ReadExtensionBytes(data, &ext)
	if err != nil {
		return r.Cut(at)
	}
	r.Offset = len(r.Data) - len(rest)
	if ext.Type != timestampType {
		_, err := r.B.Box(Extension{Type: ext.Type, Data: ext.Data})
		return err
	}
	t, _, err := msgp.ReadTimeUTCBytes(data)
	if err != nil {
		return r.Malformed(at, "a timestamp takes 4, 8 or 12 bytes, and fewer nanoseconds than a second has")
	}
	if !isOrdinary(t) {
		return r.B.Fault(at, codable.ErrRange, tooFar)
	}
	return r.B.Time(r.inZone(t))
}

const tooFar = "the time is more than a billion years from 1970"

// isOrdinary reports whether t is clear of where time.Time and its year, which
// may have 32 bits, wrap around.
func isOrdinary(t time.Time) bool { return t.Unix() > -1<<55 && t.Unix() < 1<<55 }
