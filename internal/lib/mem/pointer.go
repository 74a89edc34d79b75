// Package mem is all of the engine's use of package unsafe.
//
// Its one invariant: a Ptr points at a live value of the type that the caller
// names, and Add stays inside that value. Plans keep it by taking every type
// and offset from package reflect.
package mem

import (
	"iter"
	"reflect"
	"unsafe"
)

// A Ptr is the address of a value whose type a plan knows.
type Ptr = unsafe.Pointer

// Of returns p as a Ptr.
func Of[T any](p *T) Ptr { return Ptr(p) }

// At returns p as a pointer to T, which has the layout of the value there.
func At[T any](p Ptr) *T { return (*T)(p) }

// Add returns the address of a field or element of the value at p.
func Add(p Ptr, offset uintptr) Ptr { return unsafe.Add(p, offset) }

// Next returns the address of the element after the one at p, which must not be the last.
func Next[T any](p *T) *T { return (*T)(unsafe.Add(Ptr(p), unsafe.Sizeof(*p))) }

// End returns the address of the spare capacity of buf, which must have some.
func End(buf []byte) Ptr { return unsafe.Add(Ptr(unsafe.SliceData(buf)), len(buf)) }

// A Slice has the layout of every slice.
type Slice struct {
	Data     Ptr
	Len, Cap int
}

// A TypeID is the same for all values of one dynamic type, and differs for
// the rest.
type TypeID struct{ p Ptr }

// IDOf returns the TypeID that values of t have.
func IDOf(t reflect.Type) TypeID { return TypeID{reflect.ValueOf(t).UnsafePointer()} }

// Key returns the TypeID as the key of a [Map].
func (id TypeID) Key() Ptr { return id.p }

// An empty interface is two words: the type, and the value's address or, for a
// value that is just a pointer, the value itself.
type emptyInterface struct {
	id   TypeID
	data Ptr
}

// Unpack returns the two words of v. See [Type.IsDirect].
func Unpack(v any) (TypeID, Ptr) {
	e := At[emptyInterface](Of(&v))
	return e.id, e.data
}

// DynamicID returns the TypeID of what v holds.
func DynamicID(v any) TypeID { return At[emptyInterface](Of(&v)).id }

// A Type reaches values of one type by address, without the look-ups that
// reflect.NewAt repeats.
type Type struct {
	// This field is not embedded. That would give Type a method named Method, which
	// stops the linker from dropping any unused method of the user's program.
	reflected     reflect.Type
	size          uintptr
	id, pointerID TypeID
	pointerFree   bool
	isString      bool
	direct        bool
}

// TypeOf returns the Type for t.
func TypeOf(t reflect.Type) Type {
	typ := Type{reflected: t, size: t.Size(), id: IDOf(t), pointerID: IDOf(reflect.PointerTo(t)), pointerFree: pointerFree(t), isString: t.Kind() == reflect.String}
	if t.Size() == unsafe.Sizeof(Ptr(nil)) {
		_, word := Unpack(reflect.Zero(t).Interface())
		typ.direct = word == nil
	}
	return typ
}

// Size returns the size of a value in bytes.
func (t *Type) Size() uintptr { return t.size }

// IsDirect reports whether an interface holds a value of t itself, rather than
// its address.
func (t *Type) IsDirect() bool { return t.direct }

func pointerFree(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return pointerFree(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !pointerFree(field.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// Pointer returns p as a *T, where T is t.
func (t *Type) Pointer(p Ptr) (v any) {
	*At[emptyInterface](Of(&v)) = emptyInterface{t.pointerID, p}
	return v
}

// Value returns the value at p, settable.
func (t *Type) Value(p Ptr) reflect.Value { return reflect.ValueOf(t.Pointer(p)).Elem() }

// Element returns the address of element i of the array of t at p.
func (t *Type) Element(p Ptr, i int) Ptr { return Add(p, uintptr(i)*t.size) }

// New returns the address of a new zero value.
func (t *Type) New() Ptr { return reflect.New(t.reflected).UnsafePointer() }

// Clear sets the value at p to zero.
func (t *Type) Clear(p Ptr) { t.Value(p).SetZero() }

// IsZero reports whether all the bytes of the value at p are zero. It is much quicker
// than reflect's test, and differs only for values such as an empty part of a string.
func (t *Type) IsZero(p Ptr) bool {
	for rest := unsafe.Slice(At[byte](p), t.size); len(rest) > 0; {
		size := min(len(rest), len(zeros))
		if string(rest[:size]) != string(zeros[:size]) {
			return false
		}
		rest = rest[size:]
	}
	return true
}

var zeros [256]byte

// SameBytes reports whether two addressable values of one type are the same bit for bit.
func SameBytes(a, b reflect.Value) bool {
	size := a.Type().Size()
	return unsafe.String(At[byte](a.Addr().UnsafePointer()), size) == unsafe.String(At[byte](b.Addr().UnsafePointer()), size)
}

// AddressableCopy returns a copy of v that has an address.
func AddressableCopy(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// View returns text as a string that shares its bytes. The string must not be
// kept.
func View(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Bytes returns the bytes of s, which must not be changed.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Interface returns the value at p as an interface, which takes the memory over:
// it must not be written again. t is not an interface type.
func (t *Type) Interface(p Ptr) (v any) {
	if t.direct {
		p = *At[Ptr](p)
	}
	*At[emptyInterface](Of(&v)) = emptyInterface{t.id, p}
	return v
}

// A Converter stores values of one type in variables of one interface type,
// without the look-up that a type assertion repeats.
type Converter struct {
	firstWord TypeID // of such a variable
}

// NewConverter returns the Converter from a concrete type to an interface type.
func NewConverter(from, to reflect.Type) Converter {
	variable := reflect.New(to)
	variable.Elem().Set(reflect.Zero(from))
	return Converter{At[emptyInterface](variable.UnsafePointer()).id}
}

// Store stores v, which is of the concrete type, in the variable at dst.
func (c Converter) Store(dst Ptr, v any) {
	_, data := Unpack(v)
	*At[emptyInterface](dst) = emptyInterface{c.firstWord, data}
}

// IsNil reports whether the pointer, interface, slice or map at p is nil. The
// first word of each tells.
func IsNil(p Ptr) bool { return *At[Ptr](p) == nil }

// HasPointers reports whether the garbage collector must see the values of t.
func (t *Type) HasPointers() bool { return !t.pointerFree }

// CopyBytes copies memory that has no pointers.
func CopyBytes(to, from Ptr, size int) {
	copy(unsafe.Slice(At[byte](to), size), unsafe.Slice(At[byte](from), size))
}

// Entries yields the keys and values of a map. The method Seq2 would do, but it also serves
// functions, and so links reflect's calls into every program.
func Entries(m reflect.Value) iter.Seq2[reflect.Value, reflect.Value] {
	return func(yield func(key, value reflect.Value) bool) {
		for entry := m.MapRange(); entry.Next(); {
			if !yield(entry.Key(), entry.Value()) {
				return
			}
		}
	}
}
