package mem

import (
	"reflect"
	"unsafe"
)

const (
	// chunkSize is the most that one kept string or slice pins.
	chunkSize = 4 << 10
	// Larger values are allocated alone, so little of a chunk goes to waste.
	largestShared = chunkSize / 16
)

// An Arena carves small pointer-free values out of shared chunks, to save an
// allocation for each. Every byte is handed out once and never touched again,
// so an Arena can be pooled while its results live on.
type Arena struct {
	text  *[chunkSize]byte
	words *[chunkSize / 8]uint64
	// The unused parts are counted from the chunks' ends, so that the zero
	// Arena has none.
	textLeft, wordsLeft int

	// OwnStrings gives each string an allocation of its own, so that one that is
	// kept pins nothing else.
	OwnStrings bool
}

// blockSize is the size up to which a string is copied without a call.
const blockSize = 32

// String returns a copy of text.
func (a *Arena) String(text []byte) string {
	size := len(text)
	if size == 0 || size > blockSize || cap(text) < blockSize || a.textLeft < blockSize || a.OwnStrings {
		return a.anyString(text)
	}
	// Copying a fixed size needs no call. The excess lands in unused room.
	room := a.takeText(size)
	from, to := At[[2][16]byte](Ptr(unsafe.SliceData(text))), At[[2][16]byte](room)
	to[0] = from[0]
	to[1] = from[1]
	return unsafe.String(At[byte](room), size)
}

// anyString is String without its shortcut.
func (a *Arena) anyString(text []byte) string {
	size := len(text)
	if size == 0 || size > largestShared || a.OwnStrings {
		return string(text)
	}
	if a.textLeft < max(size, blockSize) {
		a.text, a.textLeft = new([chunkSize]byte), chunkSize
	}
	room := unsafe.Slice(At[byte](a.takeText(size)), size)
	copy(room, text)
	return View(room)
}

// takeText returns the address of size unused bytes, which the chunk must have.
func (a *Arena) takeText(size int) Ptr {
	room := unsafe.Add(Ptr(a.text), chunkSize-a.textLeft)
	a.textLeft -= size
	return room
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
	count := int(size+7) / 8
	if a.wordsLeft < count {
		a.words, a.wordsLeft = new([chunkSize / 8]uint64), chunkSize/8
	}
	p := Ptr(&a.words[chunkSize/8-a.wordsLeft])
	a.wordsLeft -= count
	return p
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
