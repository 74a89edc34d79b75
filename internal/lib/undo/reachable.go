package undo

import (
	"reflect"
	"slices"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// SaveReachable remembers the addressable value v and all the data that it reaches,
// through unexported fields too. It is for code whose writes cannot be watched.
//
// A value may also point to things that are not its data, such as a logger or a
// connection pool, which other goroutines are using. To read their maps could crash
// the program. They are told by their locks: of a struct that has one, other than v
// itself, only the exported fields are saved.
func (l *Log) SaveReachable(v reflect.Value) {
	if l.visited == nil {
		l.visited = map[reference]bool{}
	}
	(&walker{log: l, visited: l.visited}).walk(v)
}

// SaveOneLevel is SaveReachable for a recursive type. It stops at other values of v's
// type, which the caller must save as it comes to them.
func (l *Log) SaveOneLevel(v reflect.Value) {
	(&walker{log: l, visited: map[reference]bool{}, stopAt: v.Type()}).walk(v)
}

func (w *walker) walk(v reflect.Value) {
	w.log.Save(v)
	w.followReferences(v, true)
	for len(w.pending) > 0 { // a loop, since a linked list may be of any length
		last := len(w.pending) - 1
		next := w.pending[last]
		w.pending = w.pending[:last]
		w.followReferences(next, false)
	}
}

// A reference identifies what a pointer, a slice or a map refers to.
type reference struct {
	t        reflect.Type
	address  mem.Ptr
	capacity int
}

type walker struct {
	log     *Log
	visited map[reference]bool
	stopAt  reflect.Type // or nil
	// pending has addressable values that are saved, while what they refer to is not yet.
	pending []reflect.Value
}

// isOpaque reports whether t is a struct that holds constants or the state of the process.
func isOpaque(t reflect.Type) bool {
	return t == reflect.TypeFor[time.Location]() ||
		t.Kind() == reflect.Struct && slices.Contains([]string{"sync", "reflect", "os", "unique"}, t.PkgPath())
}

// followReferences saves what v refers to. isReceiver says that v lies in the value
// that SaveReachable was given.
func (w *walker) followReferences(v reflect.Value, isReceiver bool) {
	if !isReceiver && v.Type() == w.stopAt {
		return
	}
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		if isOpaque(t) {
			return
		}
		isGuarded := !isReceiver && hasLockField(t)
		for i := range t.NumField() {
			if !isGuarded || isPublic(t.Field(i)) {
				w.followReferences(settableField(v, i), isReceiver)
			}
		}
	case reflect.Array:
		for i := 0; i < v.Len() && mayRefer(t.Elem()); i++ {
			w.followReferences(v.Index(i), isReceiver)
		}
	case reflect.Interface:
		if !v.IsNil() {
			w.pending = append(w.pending, mem.AddressableCopy(v.Elem()))
		}
	case reflect.Pointer:
		if !isOpaque(t.Elem()) {
			w.savePointee(v)
		}
	case reflect.Slice:
		w.saveElements(v)
	case reflect.Map:
		w.saveMap(v)
	}
}

// isFirstVisit is false for nil, and for what has been saved already.
func (w *walker) isFirstVisit(v reflect.Value, capacity int) bool {
	ref := reference{v.Type(), v.UnsafePointer(), capacity}
	if v.IsNil() || w.visited[ref] {
		return false
	}
	w.visited[ref] = true
	return true
}

func (w *walker) savePointee(pointer reflect.Value) {
	if !w.isFirstVisit(pointer, 0) {
		return
	}
	v := pointer.Elem()
	w.pending = append(w.pending, v)
	if !hasLockField(v.Type()) {
		w.log.Save(v)
		return
	}
	for i := range v.NumField() {
		if isPublic(v.Type().Field(i)) {
			w.log.Save(settableField(v, i))
		}
	}
}

// isPublic reports whether a field is exported, or may promote fields that are.
func isPublic(f reflect.StructField) bool { return f.IsExported() || f.Anonymous }

// saveElements includes the spare capacity, which append writes to.
func (w *walker) saveElements(slice reflect.Value) {
	if !w.isFirstVisit(slice, slice.Cap()) {
		return
	}
	all := slice.Slice(0, slice.Cap())
	old := reflect.MakeSlice(all.Type(), all.Len(), all.Len())
	reflect.Copy(old, all)
	w.log.entries = append(w.log.entries, entry{kind: sliceElements, target: all, old: old})
	for i := 0; i < all.Len() && mayRefer(all.Type().Elem()); i++ {
		w.pending = append(w.pending, all.Index(i))
	}
}

func (w *walker) saveMap(m reflect.Value) {
	if !w.isFirstVisit(m, 0) {
		return
	}
	old := reflect.MakeMapWithSize(m.Type(), m.Len())
	copyEntries(old, m)
	w.log.entries = append(w.log.entries, entry{kind: wholeMap, target: mem.AddressableCopy(m), old: old})
	if mayRefer(m.Type().Elem()) {
		for _, element := range mem.Entries(m) {
			w.pending = append(w.pending, mem.AddressableCopy(element))
		}
	}
}

// mayRefer is false for bools, numbers and strings, which lead to nothing that can change.
func mayRefer(t reflect.Type) bool {
	return t.Kind() > reflect.Complex128 && t.Kind() != reflect.String
}

// hasLockField reports whether t is a struct with a lock, or a pointer to one, as a field.
func hasLockField(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if field := t.Field(i).Type; isLock(field) || field.Kind() == reflect.Pointer && isLock(field.Elem()) {
			return true
		}
	}
	return false
}
