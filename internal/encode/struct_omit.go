package encode

import (
	"math/bits"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// An omission is a model.Omission, compiled for the type of one field.
type omission struct {
	// emptyTest is the test of omitempty, where that is a single comparison.
	emptyTest  emptyTest
	wordOffset uintptr // for wordIs0
	// isOmitted has all other tests. It is nil if there are none.
	isOmitted func(p mem.Ptr) bool
}

type emptyTest uint8

const (
	noEmptyTest  emptyTest = iota
	wordIs0                // a nil pointer, interface or map, an integer of that size, or a length
	byteIs0                // false, or an integer of one byte
	fourBytesIs0           // an integer of that size
	float64Is0
)

// isPlainlyEmpty is kept small enough to be inlined into the loop over fields.
func (o *omission) isPlainlyEmpty(p mem.Ptr) bool {
	switch o.emptyTest {
	case wordIs0:
		return *mem.At[uintptr](mem.Add(p, o.wordOffset)) == 0
	case byteIs0:
		return *mem.At[byte](p) == 0
	case fourBytesIs0:
		return *mem.At[uint32](p) == 0
	}
	return o.emptyTest == float64Is0 && *mem.At[float64](p) == 0
}

func (o *omission) omits(p mem.Ptr) bool {
	return o.isPlainlyEmpty(p) || o.isOmitted != nil && o.isOmitted(p)
}

func compileOmission(omit model.Omission, pl *plan, library *model.Library) (o omission) {
	if omit&model.OmitAlways != 0 {
		o.add(func(mem.Ptr) bool { return true })
	}
	if omit&model.OmitIfAbsent != 0 {
		o.add(pl.isAbsent)
	}
	switch {
	case omit&model.OmitIfEmpty == 0:
	case library != nil && library.IsEmpty != nil:
		o.add(func(p mem.Ptr) bool { return library.IsEmpty(pl.Type, p) })
	default:
		o.addEmptiness(pl)
	}
	if omit&model.OmitIfZero != 0 {
		o.add(zeroTest(pl))
	}
	if omit&model.OmitIfZeroValue != 0 {
		o.add(pl.isZeroValue)
	}
	return o
}

func (o *omission) add(test func(p mem.Ptr) bool) {
	if earlier := o.isOmitted; earlier != nil {
		o.isOmitted = func(p mem.Ptr) bool { return earlier(p) || test(p) }
	} else {
		o.isOmitted = test
	}
}

func (pl *plan) isZeroValue(p mem.Ptr) bool { return pl.memory.Value(p).IsZero() }

// addEmptiness adds the test of omitempty, as encoding/json has it.
func (o *omission) addEmptiness(pl *plan) {
	zero, size := reflect.Zero(pl.GoType), pl.GoType.Size()
	isInteger := zero.CanInt() || zero.CanUint()
	switch kind := pl.GoType.Kind(); {
	case kind == reflect.Struct: // which is never empty
	case kind == reflect.Pointer || kind == reflect.Interface || isInteger && size == bits.UintSize/8:
		o.emptyTest = wordIs0
	case kind == reflect.String || kind == reflect.Slice:
		o.emptyTest, o.wordOffset = wordIs0, bits.UintSize/8 // both have their length as the second word
	case kind == reflect.Bool || isInteger && size == 1:
		o.emptyTest = byteIs0
	case isInteger && size == 4:
		o.emptyTest = fourBytesIs0
	case kind == reflect.Float64:
		o.emptyTest = float64Is0
	case kind == reflect.Map:
		o.emptyTest = wordIs0
		fallthrough
	case kind == reflect.Array:
		o.add(func(p mem.Ptr) bool { return pl.memory.Value(p).Len() == 0 })
	default:
		o.add(pl.isZeroValue)
	}
}

// zeroTest returns the test of omitzero, which asks the type's IsZero if it has one.
func zeroTest(pl *plan) func(p mem.Ptr) bool {
	type zeroer interface{ IsZero() bool }
	switch iface := reflect.TypeFor[zeroer](); {
	case reflect.PointerTo(pl.GoType).Implements(iface):
		return func(p mem.Ptr) bool { return pl.memory.Pointer(p).(zeroer).IsZero() }
	case pl.GoType.Implements(iface): // a pointer or an interface
		return func(p mem.Ptr) bool {
			v := pl.memory.Value(p)
			holdsNilPointer := v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil()
			return v.IsNil() || holdsNilPointer || v.Interface().(zeroer).IsZero()
		}
	case pl.canBeNil:
		return mem.IsNil
	}
	return pl.isZeroValue
}
