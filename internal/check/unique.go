package check

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/tree"
	"github.com/gocodable/gocodable/storage"
)

// hasUniqueElements reports whether the elements of an addressable slice, array or
// map all differ. It compares data, not addresses. To take linear time, it turns each
// element into a key that equal ones share.
func hasUniqueElements(collection reflect.Value) bool {
	if collection.Len() < 2 {
		return true
	}
	if collection.Kind() == reflect.Slice && model.KindOf(collection.Type().Elem()) == model.String {
		return areDistinct(unsafeStrings(collection))
	}
	keys := make([]string, 0, collection.Len())
	for _, element := range collection.Seq2() {
		keys = append(keys, keyOf(element, map[mem.Ptr]bool{}))
	}
	return areDistinct(keys)
}

// unsafeStrings returns a slice of any string type as a []string that shares its memory.
func unsafeStrings(slice reflect.Value) []string {
	return *mem.At[[]string](slice.Addr().UnsafePointer())
}

func areDistinct(keys []string) bool {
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
	seen := make(map[string]struct{}, len(keys))
	for _, key := range keys {
		seen[key] = struct{}{}
	}
	return len(seen) == len(keys)
}

func keyOf(v reflect.Value, open map[mem.Ptr]bool) string {
	w := keyWriter{open: open}
	w.value(v)
	return w.String()
}

// A keyWriter writes a value in a form that two values share only if they are equal.
type keyWriter struct {
	strings.Builder
	// open has the pointers and maps that the current value lies behind, so that a cycle ends.
	open map[mem.Ptr]bool
}

// token writes a piece with its length, so that pieces cannot run together.
func (w *keyWriter) token(kind byte, text string) {
	w.WriteByte(kind)
	w.WriteString(strconv.Itoa(len(text)))
	w.WriteByte(':')
	w.WriteString(text)
}

// number makes 1, 1.0 and 1e0 equal, whatever their Go types.
func (w *keyWriter) number(literal string) { w.token('n', fmt.Sprint(parseLiteral(literal))) }

func (w *keyWriter) value(v reflect.Value) {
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

func (w *keyWriter) composite(v reflect.Value) {
	w.WriteByte('(')
	defer w.WriteByte(')')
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
		var entries []string
		for key, element := range v.Seq2() {
			entries = append(entries, keyOf(key, w.open)+keyOf(element, w.open))
		}
		w.unordered(entries)
	default:
		w.WriteByte('[')
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	}
}

func (w *keyWriter) unordered(entries []string) {
	slices.Sort(entries)
	w.token('{', strings.Join(entries, ""))
}

// node writes the content of a codable.Value.
func (w *keyWriter) node(v tree.Node) {
	switch v.Kind() {
	case storage.KindInvalid, storage.KindNull:
		w.token('0', "")
	case storage.KindArray:
		w.token('[', strconv.Itoa(v.Doc.Len(v.N)))
		for _, element := range v.Doc.Elements(v.N) {
			w.node(tree.Node{Doc: v.Doc, N: element})
		}
	case storage.KindObject:
		var entries []string
		for key, value := range v.Doc.Members(v.N) {
			var entry keyWriter
			entry.token('s', string(v.Doc.Text(key)))
			entry.node(tree.Node{Doc: v.Doc, N: value})
			entries = append(entries, entry.String())
		}
		w.unordered(entries)
	default:
		if scalar, _ := v.Doc.Scalar(v.N, storage.KindInvalid); scalar.Kind() == storage.KindNumber {
			w.number(scalar.Literal())
		} else {
			w.token(byte(scalar.Kind()), fmt.Sprint(scalar.Kind() == storage.KindBool && scalar.Bool(), scalar.Time().UTC(), string(scalar.Text())))
		}
	}
}
