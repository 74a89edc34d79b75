package onepass

import (
	"math/bits"

	"github.com/gocodable/gocodable/internal/mem"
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
	// otherSpelling is the place in Plan.fields of the next spelling of this key, or 0.
	otherSpelling uint16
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

// keyGuesses remembers, for each field, the two keys that last came after it. Objects of one type
// mostly have their keys in one order and leave out the same fields. A guess is a distance from the next
// field in order, so zero is the best first one. Structs share the entries, as a wrong guess costs only time.
type keyGuesses [2048][2]int16

func (r *Reader) object(pl *Plan, i int, p mem.Ptr) int {
	start, node, members := i, 0, 0
	if pl.leavesValues {
		node = r.Append(storage.Node{}, i)
	}
	var seen fieldSet
	next := 0 // the field after the last one
	i, more := r.first(r.enter(i, '{'), '}')
	for more {
		var f *field
		keyAt, keySize := i, 0
		guess := &r.guesses[(pl.firstGuess+uint(next))%uint(len(r.guesses))]
		if n := uint(next + int(guess[0])); n < uint(len(pl.fields)) && r.hasKeyOf(&pl.fields[n], i) && r.hasRestOfKey(&pl.fields[n], i) {
			f = &pl.fields[n]
			keySize, i = f.size-len(`"":`), i+f.size
			if r.ByteAt(i) == ' ' {
				i++
			}
			i = r.SkipSpace(i)
		} else if f, keySize, i = r.findField(pl, i, next, guess); f == nil {
			i, more = r.afterValue(i, '}')
			continue
		}

		word, bit := &seen[f.index/64], uint64(1)<<(f.index%64)
		if *word&bit != 0 {
			return doubt
		}
		*word |= bit
		next = int(f.index) + 1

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
		case f.plan.leavesValues:
			r.Append(storage.StringNode(keyAt, keyAt+1, keySize), i)
			i, members = r.value(f.plan, i, at), members+1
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
	if pl.leavesValues && i != doubt {
		r.Nodes()[node] = storage.ContainerNode(start, storage.KindObject, members, r.Count-node)
	}
	return i
}

// findField reads a key that is not the first guess. It returns the key's field and size, and the
// offset of its value. For an unknown key it returns no field, and the offset after the value.
func (r *Reader) findField(pl *Plan, i, next int, guess *[2]int16) (f *field, keySize, offset int) {
	if n := uint(next + int(guess[1])); n < uint(len(pl.fields)) && r.hasKeyOf(&pl.fields[n], i) && r.hasRestOfKey(&pl.fields[n], i) {
		guess[0], guess[1] = guess[1], guess[0]
		f = &pl.fields[n]
		return f, f.size - len(`"":`), r.SkipSpace(i + f.size)
	}
	keySize, value := r.key(i)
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
	n := int(match.Field)
	for pl.fields[n].otherSpelling != 0 && !r.hasKeyOf(&pl.fields[n], i) {
		n = int(pl.fields[n].otherSpelling)
	}
	guess[0], guess[1] = int16(n-next), guess[0]
	return &pl.fields[n], keySize, value
}

// nullField reads a null that is not for the field's type to decode.
func (r *Reader) nullField(pl *Plan, f *field, i int, p mem.Ptr) int {
	switch {
	case !r.isNull(i):
		return doubt
	case f.ifNull == model.Defaulted:
		r.engine.ApplyDefault(pl.fieldsOf, int(f.index), p)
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
			if f.IfAbsent != model.Defaulted {
				return doubt
			}
			r.engine.ApplyDefault(pl.fieldsOf, i, mem.Add(p, f.Offset))
		}
	}
	return end
}
