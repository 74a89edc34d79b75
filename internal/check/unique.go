package check

import (
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"iter"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// hasUniqueElements reports whether the elements of an addressable slice, array or
// map all differ. It compares data, not addresses, by a digest that equal values share.
//
// Elements are hashed in rounds, each of which gives up on those beyond a size. Equal values have
// one size, so an element that is left alone needs no digest. Hashing that largest one too would
// go through all that lies below at each level of a recursive type, in quadratic time.
func hasUniqueElements(collection reflect.Value) bool {
	if collection.Len() < 2 {
		return true
	}
	if collection.Kind() == reflect.Slice && model.KindOf(collection.Type().Elem()) == model.String {
		return areDistinct(unsafeStrings(collection))
	}
	pending := make([]reflect.Value, 0, collection.Len())
	if collection.Kind() == reflect.Map {
		for _, element := range mem.Entries(collection) {
			pending = append(pending, element)
		}
	} else {
		for i := range collection.Len() {
			pending = append(pending, collection.Index(i))
		}
	}
	digests, w := make([]digest, 0, len(pending)), hasher{open: map[mem.Ptr]bool{}}
	const firstSize, growth = 32, 8
	for size := int64(firstSize); len(pending) > 1; size *= growth {
		pending = slices.DeleteFunc(pending, func(element reflect.Value) (isHashed bool) {
			w.left = size
			if d := w.digestOf(func() { w.value(element) }); w.left >= 0 {
				digests = append(digests, d)
			}
			return w.left >= 0
		})
	}
	return areDistinct(digests)
}

// unsafeStrings returns a slice of any string type as a []string that shares its memory.
func unsafeStrings(slice reflect.Value) []string {
	return *mem.At[[]string](slice.Addr().UnsafePointer())
}

func areDistinct[K comparable](keys []K) bool {
	// A few keys are compared sooner than a map is made.
	const maxCompared = 16
	if len(keys) <= maxCompared {
		for i, key := range keys {
			if slices.Contains(keys[:i], key) {
				return false
			}
		}
		return true
	}
	seen := make(map[K]struct{}, len(keys))
	for _, key := range keys {
		seen[key] = struct{}{}
	}
	return len(seen) == len(keys)
}

// A digest is two hashes with random seeds. At 128 bits, different values do not share one
// by chance, and a sender cannot make them.
type digest [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// A hasher writes a value in a form that two values share only if they are equal, and hashes that.
type hasher struct {
	written []byte
	// left is the size that the value may still have. Once it is negative, the hasher gives up.
	left int64
	// open has the pointers and maps that the current value lies behind, so that a cycle ends.
	open map[mem.Ptr]bool
}

// digestOf returns the digest of what write writes, and takes that back.
func (w *hasher) digestOf(write func()) digest {
	start := len(w.written)
	write()
	d := digest{maphash.Bytes(seeds[0], w.written[start:]), maphash.Bytes(seeds[1], w.written[start:])}
	w.written = w.written[:start]
	return d
}

// token writes a piece with its length, so that pieces cannot run together.
func (w *hasher) token(kind byte, text string) {
	const bytesPerUnit = 256
	if w.left -= 1 + int64(len(text)/bytesPerUnit); w.left >= 0 {
		w.written = append(binary.AppendUvarint(append(w.written, kind), uint64(len(text))), text...)
	}
}

// number makes 1, 1.0 and 1e0 equal, whatever their Go types.
func (w *hasher) number(literal string) {
	number := parseLiteral(literal)
	w.token('n', number.digits)
	w.written = binary.AppendVarint(append(w.written, byte(number.sign)), number.exponent)
}

// inAnyOrder writes entries so that their order does not count, as the sum of their digests.
func inAnyOrder[K, V any](w *hasher, entries iter.Seq2[K, V], write func(K, V)) {
	var sum digest
	for key, value := range entries {
		if w.left < 0 {
			return
		}
		d := w.digestOf(func() { write(key, value) })
		sum[0], sum[1] = sum[0]+d[0], sum[1]+d[1]
	}
	w.token('{', "")
	w.written = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(w.written, sum[0]), sum[1])
}

func (w *hasher) value(v reflect.Value) {
	if w.left < 0 {
		return
	}
	if !v.CanAddr() {
		v = mem.AddressableCopy(v)
	}
	p := v.Addr().UnsafePointer()
	v = reflect.NewAt(v.Type(), p).Elem() // which lets unexported fields be read
	switch model.KindOf(v.Type()) {
	case model.Bool:
		w.token('b', strconv.FormatBool(v.Bool()))
	case model.String:
		w.token('s', v.String())
	case model.Int, model.Duration:
		w.number(strconv.FormatInt(v.Int(), 10))
	case model.Uint:
		w.number(strconv.FormatUint(v.Uint(), 10))
	case model.Float:
		w.number(strconv.FormatFloat(v.Float(), 'e', -1, v.Type().Bits()))
	case model.Number:
		w.number(v.String())
	case model.BigInt:
		w.number(mem.At[big.Int](p).String())
	case model.BigFloat:
		w.token('f', mem.At[big.Float](p).Text('p', 0))
	case model.BigRat:
		w.token('r', mem.At[big.Rat](p).String())
	case model.Time:
		w.token('t', mem.At[time.Time](p).UTC().Format(time.RFC3339Nano))
	case model.Value:
		w.node(tree.Node{Doc: mem.At[model.Datum](p).Doc, N: mem.At[model.Datum](p).Node})
	case model.Unsupported:
	default:
		w.composite(v)
	}
}

func (w *hasher) composite(v reflect.Value) {
	w.token('(', "")
	defer w.token(')', "")
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Map {
		if v.IsNil() || w.open[v.UnsafePointer()] {
			return
		}
		w.open[v.UnsafePointer()] = true
		defer delete(w.open, v.UnsafePointer())
	}
	switch v.Kind() {
	case reflect.Pointer:
		w.value(v.Elem())
	case reflect.Interface:
		if v.IsNil() {
			return
		}
		// Two cases of a union differ even if they hold the same data.
		if t := v.Elem().Type(); v.NumMethod() > 0 || t.Kind() == reflect.Struct || t.Kind() == reflect.Map {
			w.token('T', t.String())
		}
		w.value(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			w.value(v.Field(i))
		}
	case reflect.Map:
		inAnyOrder(w, mem.Entries(v), func(key, element reflect.Value) {
			w.value(key)
			w.value(element)
		})
	default:
		w.token('[', "")
		for i := 0; i < v.Len() && w.left >= 0; i++ {
			w.value(v.Index(i))
		}
	}
}

// node writes the content of a codable.Value.
func (w *hasher) node(v tree.Node) {
	switch v.Kind() {
	case storage.KindInvalid, storage.KindNull:
		w.token('0', "")
	case storage.KindArray:
		w.token('[', strconv.Itoa(v.Doc.Len(v.N)))
		for _, element := range v.Doc.Elements(v.N) {
			if w.left < 0 {
				return
			}
			w.node(tree.Node{Doc: v.Doc, N: element})
		}
	case storage.KindObject:
		inAnyOrder(w, v.Doc.Members(v.N), func(key, value int) {
			w.token('s', string(v.Doc.Text(key)))
			w.node(tree.Node{Doc: v.Doc, N: value})
		})
	default:
		if scalar, _ := v.Doc.Scalar(v.N, storage.KindInvalid); scalar.Kind() == storage.KindNumber {
			w.number(scalar.Literal())
		} else {
			w.token(byte(scalar.Kind()), fmt.Sprint(scalar.Kind() == storage.KindBool && scalar.Bool(), scalar.Time().UTC(), string(scalar.Text())))
		}
	}
}
