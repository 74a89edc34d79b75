// Package mem is all of the engine's use of package unsafe.
//
// Its one invariant: a Ptr points at a live value of the type that the caller
// names, and Add stays inside that value. Plans keep it by taking every type
// and offset from package reflect.
package mem

import (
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

// Hash spreads TypeIDs over a table.
func (id TypeID) Hash() uint { return uint(uint64(uintptr(id.p)) * 0x9e3779b97f4a7c15 >> 40) }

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

// A Type reaches values of one type by address, without the look-ups that
// reflect.NewAt repeats.
type Type struct {
	reflect.Type
	size          uintptr
	id, pointerID TypeID
	pointerFree   bool
	isString      bool
	direct        bool
}

// TypeOf returns the Type for t.
func TypeOf(t reflect.Type) Type {
	typ := Type{Type: t, size: t.Size(), id: IDOf(t), pointerID: IDOf(reflect.PointerTo(t)), pointerFree: pointerFree(t), isString: t.Kind() == reflect.String}
	if t.Size() == unsafe.Sizeof(Ptr(nil)) {
		_, word := Unpack(reflect.Zero(t).Interface())
		typ.direct = word == nil
	}
	return typ
}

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
func (t *Type) New() Ptr { return reflect.New(t.Type).UnsafePointer() }

// Clear sets the value at p to zero.
func (t *Type) Clear(p Ptr) { t.Value(p).SetZero() }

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
	from TypeID
	to   TypeID // the first word of such a variable
}

// NewConverter takes an example, and the address of a variable that holds it.
func NewConverter(example any, variable Ptr) Converter {
	from, _ := Unpack(example)
	return Converter{from, At[emptyInterface](variable).id}
}

// Store stores v in the variable at dst, if v is of the example's type.
func (c Converter) Store(dst Ptr, v any) (ok bool) {
	id, data := Unpack(v)
	if ok = id == c.from; ok {
		*At[emptyInterface](dst) = emptyInterface{c.to, data}
	}
	return ok
}
