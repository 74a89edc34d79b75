package onepass

import (
	"math/bits"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A field is one spelling of the key of a struct's field, with all that the loop needs of that field.
type field struct {
	// words has "key": in memory order, and masks the bytes of it that count. Comparing these
	// finds most keys without a search for their end, or a hash.
	words, masks [4]uint64
	size         int

	operation operation
	index     uint8 // in the struct
	offset    uintptr
	plan      *Plan
	ifNull    model.Outcome

	// next and secondNext are the keys that have lately come after this one. Objects of one type
	// mostly have their keys in one order, and leave out the same fields.
	next, secondNext atomic.Pointer[field]
	otherSpelling    *field // of this key, or nil
}

// A fieldSet has a bit for each field of a struct.
type fieldSet [4]uint64

const maxFields = 64*len(fieldSet{}) - 1

func (r *Reader) hasKeyOf(f *field, i int) bool {
	return (r.WordAt(i)&f.masks[0]^f.words[0])|(r.WordAt(i+8)&f.masks[1]^f.words[1]) == 0
}

// hasRestOfKey goes on where hasKeyOf has found the first 16 bytes.
func (r *Reader) hasRestOfKey(f *field, i int) bool {
	return f.size <= 16 || (r.WordAt(i+16)&f.masks[2]^f.words[2])|(r.WordAt(i+24)&f.masks[3]^f.words[3]) == 0
}

func (r *Reader) object(pl *Plan, i int, p mem.Ptr) int {
	start, node, members := i, 0, 0
	if pl.leavesValues {
		node = r.Append(storage.Node{}, i)
	}
	var seen fieldSet
	last := &pl.fields[len(pl.fields)-1]
	i, more := r.first(r.enter(i, '{'), '}')
	for more {
		f, keyAt, keySize := last.next.Load(), i, 0
		if r.hasKeyOf(f, i) && r.hasRestOfKey(f, i) {
			keySize, i = f.size-len(`"":`), i+f.size
			if r.ByteAt(i) == ' ' {
				i++
			}
			i = r.SkipSpace(i)
		} else if f, keySize, i = r.findField(pl, i, last); f == nil {
			i, more = r.afterValue(i, '}')
			continue
		}

		word, bit := &seen[f.index/64], uint64(1)<<(f.index%64)
		if *word&bit != 0 {
			return doubt
		}
		*word |= bit
		last = f

		// The commonest types are spared the call of value.
		switch at := mem.Add(p, f.offset); {
		case r.ByteAt(i) == 'n' && f.ifNull != model.Decoded:
			i = r.nullField(pl, f, i, at)
		case f.operation == readString:
			i = r.string(i, mem.At[string](at))
		case f.operation == readInt:
			i = r.integer(f.plan, i, at)
		case f.operation == readBool:
			i = r.bool(i, mem.At[bool](at))
		case f.operation == readFloat64:
			i = r.float(i, mem.At[float64](at))
		case f.plan.leavesValues:
			r.Append(storage.StringNode(keyAt, keyAt+1, keySize), i)
			i, members = r.value(f.plan, i, at), members+1
		case f.operation == readPointer && r.ByteAt(i) != 'n':
			i = r.pointer(f.plan, i, mem.At[mem.Ptr](at))
		case f.operation == readObject:
			i = r.object(f.plan, i, at)
		default:
			i = r.value(f.plan, i, at)
		}

		if i != doubt && r.ByteAt(i) == ',' {
			i = r.SkipSpace(i + 1)
		} else {
			i, more = r.afterValue(i, '}')
		}
	}
	if needed := &pl.needed; needed[0]&^seen[0]|needed[1]&^seen[1]|needed[2]&^seen[2]|needed[3]&^seen[3] != 0 && i != doubt {
		i = r.fillAbsent(pl, &seen, i, p)
	}
	if pl.fieldsOf.Relations != nil && i != doubt && !pl.meetsRelations(p) {
		return doubt
	}
	if pl.leavesValues && i != doubt {
		r.Nodes()[node] = storage.ContainerNode(start, storage.KindObject, members, r.Count-node)
	}
	return i
}

func (pl *Plan) meetsRelations(p mem.Ptr) bool {
	v, relations := pl.memory.Value(p), pl.fieldsOf.Relations
	for i := range relations {
		if !relations[i].Test(v) {
			return false
		}
	}
	return true
}

// findField reads a key that is not the first guess. It returns the key's field and size, and the
// offset of its value. For an unknown key it returns no field, and the offset after the value.
func (r *Reader) findField(pl *Plan, i int, last *field) (f *field, keySize, offset int) {
	// All goroutines share the guesses, and each write would cost the others a cache miss. So
	// only one wrong guess in eight is corrected, picked by a random number.
	r.dice = r.dice*25173 + 13849
	learns := r.dice>>13 == 0

	if f = last.secondNext.Load(); r.hasKeyOf(f, i) && r.hasRestOfKey(f, i) {
		if learns {
			last.secondNext.Store(last.next.Swap(f))
		}
		return f, f.size - len(`"":`), r.SkipSpace(i + f.size)
	}
	keySize, value := r.Key(i)
	if value == doubt {
		return nil, 0, doubt
	}
	match := pl.fieldsOf.Keys.Table.Find(r.Span(i+1, i+1+keySize))
	if match.Field < 0 || match.Tolerance > pl.Set.Tolerance {
		if pl.Set.UnknownKeys != model.IgnoreUnknown {
			return nil, 0, doubt
		}
		return nil, 0, r.skip(value)
	}
	for f = &pl.fields[match.Field]; f.otherSpelling != nil && !r.hasKeyOf(f, i); {
		f = f.otherSpelling
	}
	if learns {
		last.secondNext.Store(f)
	}
	return f, keySize, value
}

// nullField reads a null that is not for the field's type to decode.
func (r *Reader) nullField(pl *Plan, f *field, i int, p mem.Ptr) int {
	switch {
	case !r.isNull(i):
		return doubt
	case f.ifNull == model.Defaulted:
		if !r.spend(r.engine.ApplyDefault(pl.fieldsOf, int(f.index), p)) {
			return doubt
		}
	case f.ifNull == model.Cleared:
		f.plan.memory.Clear(p)
	case f.ifNull != model.Kept:
		return doubt
	}
	return i + len("null")
}

// fillAbsent gives the fields that are needed and were not seen their defaults. It returns end.
func (r *Reader) fillAbsent(pl *Plan, seen *fieldSet, end int, p mem.Ptr) int {
	for word := range seen {
		for absent := pl.needed[word] &^ seen[word]; absent != 0; absent &= absent - 1 {
			i := 64*word + bits.TrailingZeros64(absent)
			f := &pl.fieldsOf.Fields[i]
			if f.IfAbsent != model.Defaulted || !r.spend(r.engine.ApplyDefault(pl.fieldsOf, i, mem.Add(p, f.Offset))) {
				return doubt
			}
		}
	}
	return end
}
