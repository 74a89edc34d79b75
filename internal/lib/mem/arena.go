package mem

import (
	"reflect"
	"unsafe"
)

const (
	// largestChunk is the most that one kept string or slice keeps alive beyond itself.
	largestChunk = 4 << 10
	// Larger values are allocated alone, so little of a chunk goes to waste.
	largestShared = largestChunk / 16
)

// An Arena carves the small pointer-free values of one call out of shared chunks, to save an
// allocation for each. No chunk serves two calls, so a result keeps alive only memory of its own call.
type Arena struct {
	text, words chunk

	// OwnStrings gives each string an allocation of its own, so that one that is
	// kept keeps nothing else alive.
	OwnStrings bool
}

// A chunk is the memory that values of one sort are being carved from.
type chunk struct {
	start      Ptr
	used, size int
	// nextSize is the size of the next one. It grows, so that a small result has small chunks.
	nextSize int
}

func (c *chunk) left() int { return c.size - c.used }

// renew makes a new chunk with at least the given size.
func (c *chunk) renew(least int) {
	const smallest, growth = 32, 4
	size := (max(least, c.nextSize, smallest) + 7) &^ 7
	c.start, c.used, c.size, c.nextSize = Of(&make([]uint64, size/8)[0]), 0, size, min(size*growth, largestChunk)
}

// take returns the address of size unused bytes, which the chunk must have.
func (c *chunk) take(size int) Ptr {
	room := unsafe.Add(c.start, c.used)
	c.used += size
	return room
}

// Expect tells the Arena the size of the input, so that one chunk mostly has all the strings of a small one.
func (a *Arena) Expect(inputSize int) { a.text.nextSize = min(inputSize*2/3, largestChunk) }

// Reset lets go of the chunks, at the end of a call.
func (a *Arena) Reset() { *a = Arena{} }

// blockSize is the size up to which a string is copied without a call.
const blockSize = 32

// String returns a copy of text.
func (a *Arena) String(text []byte) string {
	size := len(text)
	if cap(text) < blockSize || !a.TakesShort(size) {
		return a.anyString(text)
	}
	return a.Short(text)
}

// TakesShort reports whether [Arena.Short] can copy text of the given size.
func (a *Arena) TakesShort(size int) bool {
	return uint(size-1) < blockSize && a.text.left() >= blockSize && !a.OwnStrings
}

// Short is [Arena.String] for text with a capacity of at least 32. Copying a fixed size needs
// no call, and the excess lands in unused room.
func (a *Arena) Short(text []byte) string {
	room := a.text.take(len(text))
	from, to := At[[2][16]byte](Ptr(unsafe.SliceData(text))), At[[2][16]byte](room)
	to[0] = from[0]
	to[1] = from[1]
	return unsafe.String(At[byte](room), len(text))
}

// anyString is String without its shortcut.
func (a *Arena) anyString(text []byte) string {
	size := len(text)
	if size == 0 || size > largestShared || a.OwnStrings {
		return string(text)
	}
	if a.text.left() < size {
		a.text.renew(size)
	}
	room := unsafe.Slice(At[byte](a.text.take(size)), size)
	copy(room, text)
	return View(room)
}

// Bytes returns a copy of data, without spare capacity.
func (a *Arena) Bytes(data []byte) []byte {
	if len(data) == 0 || len(data) > largestShared || a.OwnStrings {
		return append([]byte{}, data...)
	}
	return append(unsafe.Slice(At[byte](a.carve(uintptr(len(data)))), len(data))[:0], data...)
}

// carve returns size zero bytes, aligned for any type.
func (a *Arena) carve(size uintptr) Ptr {
	aligned := int(size+7) &^ 7
	if a.words.left() < aligned {
		a.words.renew(aligned)
	}
	return a.words.take(aligned)
}

// New returns the address of a new zero value of t.
func (a *Arena) New(t *Type) Ptr {
	// Only values this small may share an allocation under runtime.SetFinalizer.
	if t.pointerFree && 0 < t.size && t.size <= 8 {
		return a.carve(t.size)
	}
	return t.New()
}

var nothing struct{ _ [0]uint64 }

// MakeSlice stores a new slice of n zero elements at dst, and returns the
// address of the first.
func (a *Arena) MakeSlice(slice, element *Type, dst Ptr, n int) Ptr {
	header := At[Slice](dst)
	switch size := uint64(n) * uint64(element.size); {
	case size == 0:
		header.Data = Of(&nothing)
	case element.pointerFree && size <= largestShared:
		header.Data = a.carve(uintptr(size))
	case element.isString:
		header.Data = Of(&make([]string, n)[0])
	case element.direct:
		header.Data = Of(&make([]Ptr, n)[0])
	default:
		header.Len, header.Cap = 0, 0
		slice.Value(dst).Grow(n)
	}
	header.Len, header.Cap = n, n
	return header.Data
}

var intID, floatID = IDOf(reflect.TypeFor[int64]()), IDOf(reflect.TypeFor[float64]())

// AnyInt returns v as an interface.
func (a *Arena) AnyInt(v int64) any { return box(a, intID, v) }

// AnyFloat returns v as an interface.
func (a *Arena) AnyFloat(v float64) any { return box(a, floatID, v) }

func box[T int64 | float64](a *Arena, id TypeID, v T) (boxed any) {
	p := a.carve(8)
	*At[T](p) = v
	*At[emptyInterface](Of(&boxed)) = emptyInterface{id, p}
	return boxed
}

// EmptySlice returns a slice of any type that is empty, but not nil.
func EmptySlice() Slice { return Slice{Data: Of(&nothing)} }
