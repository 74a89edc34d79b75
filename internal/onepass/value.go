package onepass

import (
	"bytes"
	"slices"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// The words of JSON, as they lie in memory.
const (
	nullWord  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falseWord = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
)

func (r *Reader) isNull(i int) bool { return uint32(r.WordAt(i)) == nullWord }

// value reads the value at offset i into p, and returns the offset after it. If the plan leaves
// values for the engine, it adds exactly one value to the nodes.
func (r *Reader) value(pl *Plan, i int, p mem.Ptr) int {
	switch pl.operation {
	case readString:
		return r.string(i, mem.At[string](p))
	case readInt, readUint:
		return r.integer(pl, i, p)
	case readFloat64:
		return r.float(i, mem.At[float64](p))
	case readBool:
		return r.bool(i, mem.At[bool](p))
	case readObject:
		return r.object(pl, i, p)
	case leaveToEngine:
		// Through a pointer that it was given before the call, a method may reach the fields beside
		// it. Those that come later in the input must then be written after it has run.
		if r.before != nil && pl.memory.HasPointers() && !pl.memory.IsZero(p) {
			return doubt
		}
		return r.index(i)
	}
	if r.isNull(i) && pl.takesNull {
		return r.null(pl, i, p)
	}
	switch pl.operation {
	case readPointer:
		return r.pointer(pl, i, mem.At[mem.Ptr](p))
	case readSlice:
		return r.slice(pl, i, p)
	case readArray:
		return r.array(pl, i, p)
	case readMap:
		return r.entries(pl, i, p)
	case readAny:
		if !mem.IsNil(p) { // it may hold a pointer to decode through
			return doubt
		}
		return r.dynamic(i, mem.At[any](p), pl.Set.NumbersAsFloat64)
	case readFloat32:
		return r.float32(i, mem.At[float32](p))
	case readTime:
		return r.time(pl, i, p)
	case readOptional:
		pl.SetPresence(p, model.Present)
		return r.value(pl.elem, i, p)
	case readAndCheck:
		return r.checked(pl, i, p)
	}
	return doubt
}

func (r *Reader) null(pl *Plan, i int, p mem.Ptr) int {
	if pl.needsElements {
		return doubt
	}
	if pl.Kind == model.Optional {
		pl.memory.Clear(p)
		pl.SetPresence(p, model.Null)
	} else if !mem.IsNil(p) {
		pl.memory.Clear(p)
	}
	if pl.leavesValues {
		r.Append(storage.NullNode(i), i)
	}
	return i + len("null")
}

func (r *Reader) string(i int, p *string) int {
	if r.ByteAt(i) != '"' {
		return doubt
	}
	stop := r.NextStop(i + 1)
	end := stop + 1
	if r.ByteAt(stop) != '"' {
		var size int
		size, end = r.EscapedString(i, stop)
		stop = i + 1 + size
	}
	if text := r.Span(i+1, stop); r.arena.TakesShort(len(text)) {
		*p = r.arena.Short(text)
	} else {
		*p = r.arena.String(text)
	}
	return end
}

func (r *Reader) bool(i int, p *bool) int {
	switch word := r.WordAt(i); {
	case uint32(word) == trueWord:
		*p = true
		return i + len("true")
	case word<<24>>24 == falseWord:
		*p = false
		return i + len("false")
	}
	return doubt
}

func (r *Reader) integer(pl *Plan, i int, p mem.Ptr) int {
	node, end := r.Number(i)
	v, ok := node.Int()
	switch {
	case end == doubt || end-i > r.MaxDigits:
		return doubt
	case !ok && pl.operation == readUint && pl.size == 8: // the upper half of a uint64 fits no node
		large, err := strconv.ParseUint(mem.View(r.Span(i, end)), 10, 64)
		if v = int64(large); err != nil {
			return doubt
		}
	case !ok || v < pl.least || v > pl.most:
		return doubt
	}
	switch pl.size {
	case 8:
		*mem.At[int64](p) = v
	case 4:
		*mem.At[int32](p) = int32(v)
	case 2:
		*mem.At[int16](p) = int16(v)
	default:
		*mem.At[int8](p) = int8(v)
	}
	return end
}

func (r *Reader) float(i int, p *float64) int {
	node, end := r.Number(i)
	if end == doubt || end-i > r.MaxDigits {
		return doubt
	}
	v, ok := node.Float()
	if !ok {
		v, end = r.slowFloat(i, end, 64)
	}
	*p = v
	return end
}

func (r *Reader) float32(i int, p *float32) int {
	node, end := r.Number(i)
	if end == doubt || end-i > r.MaxDigits {
		return doubt
	}
	v, ok := node.Float32()
	if !ok {
		var wide float64
		wide, end = r.slowFloat(i, end, 32)
		v = float32(wide)
	}
	*p = v
	return end
}

// slowFloat reads a number whose node does not tell the nearest float.
func (r *Reader) slowFloat(i, end, bits int) (float64, int) {
	v, err := strconv.ParseFloat(mem.View(r.Span(i, end)), bits)
	if err != nil {
		return 0, doubt
	}
	return v, end
}

func (r *Reader) time(pl *Plan, i int, p mem.Ptr) int {
	if r.ByteAt(i) != '"' {
		return doubt
	}
	size, end := r.String(i)
	t, ok := pl.TimeFormat.FromText(r.Span(i+1, i+1+size))
	if !ok {
		return doubt
	}
	*mem.At[time.Time](p) = t
	return end
}

func (r *Reader) pointer(pl *Plan, i int, p *mem.Ptr) int {
	if *p != nil || !r.spend(pl.elem.size) {
		return doubt
	}
	if pl.elem.operation != readString {
		*p = r.arena.New(&pl.elem.memory)
		return r.value(pl.elem, i, *p)
	}
	var text string
	if i = r.string(i, &text); len(text) < maxStringInSlab && !r.arena.OwnStrings {
		header := &r.stringHeaders.take(1)[0]
		*header, *p = text, mem.Of(header)
	} else {
		*p = mem.Of(new(text))
	}
	return i
}

// checked reads a value that has constraints, or is a string with an enum.
func (r *Reader) checked(pl *Plan, i int, p mem.Ptr) int {
	end := r.value(pl.elem, i, p)
	if end == doubt || pl.Enum != nil && !slices.Contains(pl.Enum, *mem.At[string](p)) || pl.constraints.Breach(nil, p) != nil {
		return doubt
	}
	return end
}

// dynamic reads a value for an any.
func (r *Reader) dynamic(i int, p *any, allFloats bool) int {
	switch c := r.ByteAt(i); {
	case c == '"':
		var text string
		i = r.string(i, &text)
		*p = text
		return i
	case c == '{':
		return r.dynamicObject(i, p, allFloats)
	case c == '[':
		return r.dynamicArray(i, p, allFloats)
	case r.isNull(i):
		return i + len("null")
	case c > '9':
		var v bool
		i = r.bool(i, &v)
		*p = v
		return i
	}
	node, end := r.Number(i)
	if end == doubt || end-i > r.MaxDigits {
		return doubt
	}
	if v, ok := node.Int(); ok && !allFloats {
		*p = r.arena.AnyInt(v)
		return end
	}
	v, ok := node.Float()
	if !ok {
		if !allFloats && !bytes.ContainsAny(r.Span(i, end), ".eE") { // an integer of any size
			return doubt
		}
		v, end = r.slowFloat(i, end, 64)
	}
	*p = r.arena.AnyFloat(v)
	return end
}
