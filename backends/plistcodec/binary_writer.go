package plistcodec

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gocodable/gocodable/backends/internal/packed"
	"github.com/gocodable/gocodable/storage"
)

// A binaryWriter collects the objects in document order and writes them at the
// end, since the size of a reference depends on their number.
type binaryWriter struct {
	dst     []byte
	objects []object
	shared  map[string]int // the short scalars among them
	open    []*container
	key     *string // the key that awaits its value
	scratch []byte  // empty, with room to encode a scalar in
}

// An object is an encoded scalar, or else a container.
type object struct {
	scalar string
	*container
}

// A container holds the references to its children.
type container struct {
	marker       byte
	keys, values []int
}

func newBinaryWriter(dst []byte) *binaryWriter {
	return &binaryWriter{dst: dst, shared: map[string]int{}, scratch: make([]byte, 0, 256)}
}

// ref returns the reference to o, which it adds unless it can be shared. To
// share a long scalar could make a file that expands too far to be read.
func (w *binaryWriter) ref(o object) int {
	if o.container == nil && len(o.scalar) <= unitWeight {
		if earlier, ok := w.shared[o.scalar]; ok {
			return earlier
		}
		w.shared[o.scalar] = len(w.objects)
	}
	w.objects = append(w.objects, o)
	return len(w.objects) - 1
}

// add puts a value, with its key, into the innermost container.
func (w *binaryWriter) add(o object) {
	if len(w.open) == 0 {
		w.ref(o)
		return
	}
	c := w.open[len(w.open)-1]
	if w.key != nil {
		c.keys, w.key = append(c.keys, w.ref(object{scalar: string(appendString(w.scratch, *w.key))})), nil
	}
	c.values = append(c.values, w.ref(o))
}

func (w *binaryWriter) scalar(encoded []byte) error {
	w.add(object{scalar: string(encoded)})
	return nil
}

// NullFree implements [storage.NullFreeWriter].
func (*binaryWriter) NullFree() {}

func (w *binaryWriter) Null() error {
	if w.key == nil {
		return nullError()
	}
	w.key = nil
	return nil
}

func (w *binaryWriter) Bool(v bool) error {
	if v {
		return w.scalar(append(w.scratch, markTrue))
	}
	return w.scalar(append(w.scratch, markFalse))
}

func (w *binaryWriter) Int(v int64) error { return w.scalar(appendInteger(w.scratch, uint64(v))) }

func (w *binaryWriter) Uint(v uint64) error {
	if v > math.MaxInt64 { // eight bytes are signed
		return w.scalar(appendSized(appendSized(append(w.scratch, markInteger|4), 0, 8), v, 8))
	}
	return w.Int(int64(v))
}

func (w *binaryWriter) Float(v float64, width int) error {
	if width == 32 {
		return w.scalar(appendSized(append(w.scratch, markFloat32), uint64(math.Float32bits(float32(v))), 4))
	}
	return w.scalar(appendSized(append(w.scratch, markFloat64), math.Float64bits(v), 8))
}

func (w *binaryWriter) Number(literal string) error {
	return packed.Number(w, literal, "a property list")
}

func (w *binaryWriter) String(v string) error { return w.scalar(appendString(w.scratch, v)) }

func (w *binaryWriter) Bytes(v []byte) error {
	return w.scalar(append(appendMarker(w.scratch, markData, len(v)), v...))
}

func (w *binaryWriter) Time(v time.Time) error {
	if !isDate(v) {
		return dateError()
	}
	exact := big.NewRat(int64(v.Nanosecond()), 1e9)
	seconds, _ := exact.Add(exact, big.NewRat(v.Unix()-epoch, 1)).Float64()
	if readBack, _ := packed.Time(seconds, epoch); !readBack.Equal(v) {
		return storage.Unsupported(`a date in a binary property list is too coarse for this fraction of a second; truncate the time, as to microseconds, or write it as a string with format=rfc3339 or TimeFormat("rfc3339")`)
	}
	return w.scalar(appendSized(append(w.scratch, markDate), math.Float64bits(seconds), 8))
}

func (w *binaryWriter) Key(name string) error {
	w.key = &name
	return nil
}

func (w *binaryWriter) IntKey(decimal string) error { return w.Key(decimal) }

func (w *binaryWriter) BeginArray() error  { return w.begin(markArray) }
func (w *binaryWriter) BeginObject() error { return w.begin(markDict) }
func (w *binaryWriter) EndObject() error   { return w.EndArray() }

func (w *binaryWriter) begin(marker byte) error {
	c := &container{marker: marker}
	w.add(object{container: c})
	w.open = append(w.open, c)
	return nil
}

func (w *binaryWriter) EndArray() error {
	w.open = w.open[:len(w.open)-1]
	return nil
}

// finish writes the file. Its top object is the first.
func (w *binaryWriter) finish() []byte {
	t := trailer{Objects: uint64(len(w.objects)), RefSize: sizeOf(uint64(len(w.objects)))}
	data, offsets := append(w.dst, header...), make([]uint64, len(w.objects))
	for i, o := range w.objects {
		offsets[i] = uint64(len(data) - len(w.dst))
		if o.container == nil {
			data = append(data, o.scalar...)
		} else {
			data = w.appendContainer(data, o.container, t.RefSize)
		}
	}
	t.Table = uint64(len(data) - len(w.dst))
	t.OffsetSize = sizeOf(t.Table)
	for _, offset := range offsets {
		data = appendSized(data, offset, t.OffsetSize)
	}
	data, _ = binary.Append(data, binary.BigEndian, &t) // a trailer has a fixed size
	return data
}

func (w *binaryWriter) appendContainer(dst []byte, c *container, refSize uint8) []byte {
	if uid, ok := w.uid(c); ok {
		return append(append(dst, markUID|byte(len(uid)-1)), uid...)
	}
	dst = appendMarker(dst, c.marker, len(c.values))
	for _, ref := range append(c.keys, c.values...) {
		dst = appendSized(dst, uint64(ref), refSize)
	}
	return dst
}

var encodedUIDKey = string(appendString(nil, uidKey))

// uid returns the bytes of the number in a dictionary that stands for a UID,
// which has up to 32 bits.
func (w *binaryWriter) uid(c *container) (digits string, ok bool) {
	if len(c.keys) != 1 || w.objects[c.keys[0]].scalar != encodedUIDKey {
		return "", false
	}
	value := w.objects[c.values[0]].scalar
	if value == "" || value[0] < markInteger || value[0] > markInteger|2 {
		return "", false
	}
	return value[1:], true
}

// sizeOf returns the fewest of 1, 2, 4 and 8 bytes that hold v.
func sizeOf(v uint64) (size uint8) {
	for size = 1; size < 8 && v>>(8*size) != 0; {
		size *= 2
	}
	return size
}

func appendSized(dst []byte, v uint64, size uint8) []byte {
	var digits [8]byte
	binary.BigEndian.PutUint64(digits[:], v)
	return append(dst, digits[8-size:]...)
}

func appendInteger(dst []byte, v uint64) []byte {
	size := sizeOf(v)
	return appendSized(append(dst, markInteger|byte(bits.TrailingZeros8(size))), v, size)
}

func appendMarker(dst []byte, marker byte, size int) []byte {
	if size < longSize {
		return append(dst, marker|byte(size))
	}
	return appendInteger(append(dst, marker|longSize), uint64(size))
}

func appendString(dst []byte, s string) []byte {
	if !strings.ContainsFunc(s, func(c rune) bool { return c >= utf8.RuneSelf }) {
		return append(appendMarker(dst, markASCII, len(s)), s...)
	}
	units := utf16.Encode([]rune(s))
	dst = appendMarker(dst, markUTF16, len(units))
	for _, unit := range units {
		dst = binary.BigEndian.AppendUint16(dst, unit)
	}
	return dst
}

// Lacks implements [storage.LimitedWriter].
func (*binaryWriter) Lacks() storage.Lacks { return storage.LacksNull | storage.LacksDecimals }
