// Package undo remembers what memory held before it was written, so that a change
// which fails halfway can be taken back in place. Pointers and maps keep their
// identity, and so everything that shares them sees the old content again.
package undo

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A Log holds old values in the order in which they were saved. The zero Log is empty.
type Log struct {
	entries []entry
	// visited has what SaveReachable has saved since the last Mark or Restore. It need
	// not be saved again, as the older copy is the one that Restore would leave.
	visited map[reference]bool
}

// An entry is the old content of a variable, of a map, or of one key of a map.
type entry struct {
	kind             entryKind
	target, key, old reflect.Value
}

type entryKind uint8

const (
	variable entryKind = iota
	mapKey             // old is the zero Value if the map lacked the key
	wholeMap
	sliceElements
)

// A Mark is a point that a Log can go back to.
type Mark int

// Mark returns the present point.
func (l *Log) Mark() Mark {
	l.visited = nil
	return Mark(len(l.entries))
}

// Save remembers the addressable value v, but not what it points to. Locks in it are
// left out, since other goroutines may be waiting on them.
func (l *Log) Save(v reflect.Value) {
	switch t := v.Type(); {
	case !containsLock(t):
		l.entries = append(l.entries, entry{kind: variable, target: v, old: mem.AddressableCopy(v)})
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			l.Save(v.Index(i))
		}
	case !isLock(t):
		for i := range v.NumField() {
			l.Save(settableField(v, i))
		}
	}
}

// SaveKey remembers what map m has under a key, or that it has nothing.
func (l *Log) SaveKey(m, key reflect.Value) {
	// Both are copied, as the caller's variables may be set to something else later.
	l.entries = append(l.entries, entry{mapKey, mem.AddressableCopy(m), mem.AddressableCopy(key), m.MapIndex(key)})
}

// Restore puts back all that was saved since the mark, latest first.
func (l *Log) Restore(to Mark) {
	for _, e := range slices.Backward(l.entries[to:]) {
		e.restore()
	}
	l.entries, l.visited = l.entries[:to], nil
}

// restore writes only to memory that has changed. The rest may be read-only, or be
// read by other goroutines.
func (e *entry) restore() {
	switch e.kind {
	case variable:
		restoreVariable(e.target, e.old)
	case mapKey:
		e.target.SetMapIndex(e.key, e.old)
	case sliceElements:
		for i := range e.old.Len() {
			restoreVariable(e.target.Index(i), e.old.Index(i))
		}
	case wholeMap:
		if !sameEntries(e.target, e.old) {
			e.target.Clear()
			copyEntries(e.target, e.old)
		}
	}
}

func restoreVariable(target, old reflect.Value) {
	if !mem.SameBytes(target, old) {
		target.Set(old)
	}
}

func sameEntries(a, b reflect.Value) bool {
	for key, inA := range mem.Entries(a) {
		if inB := b.MapIndex(key); !inB.IsValid() || !mem.SameBytes(mem.AddressableCopy(inA), mem.AddressableCopy(inB)) {
			return false
		}
	}
	return a.Len() == b.Len()
}

func copyEntries(to, from reflect.Value) {
	for key, element := range mem.Entries(from) {
		to.SetMapIndex(key, element)
	}
}

// settableField returns field i of an addressable struct, even if it is unexported.
func settableField(v reflect.Value, i int) reflect.Value {
	field := v.Field(i)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func isLock(t reflect.Type) bool { return t.PkgPath() == "sync" }

// containsLock reports whether a lock lies in the memory of a value of type t.
func containsLock(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return containsLock(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if containsLock(t.Field(i).Type) {
				return true
			}
		}
		return isLock(t)
	}
	return false
}
