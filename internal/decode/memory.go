package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// The engine spends from the call's storage.Budget for each slice, map, pointer and interface that
// it makes, since two bytes of input can ask for a kilobyte of those. A string costs nothing
// here: its text was counted with the document.

// What a 64-bit machine takes, in bytes.
const (
	stringBytes = 16
	// anyBytes is an interface, and the header of the string or slice in it.
	anyBytes = 16 + 20
	// faultBytes is a fault without its path, and stepBytes one step of a path.
	faultBytes, stepBytes = 320, 32
)

// mapBytes estimates the memory of a Go map with that many entries.
func mapBytes(entries int, keySize, elementSize int64) int64 {
	const header, smallest, largestInline, pointer = 48, 8, 128, 8
	if entries == 0 {
		return header
	}
	slots := int64(smallest)
	if entries > smallest { // a table is a power of two, and at most seven eighths full
		slots = 2 * int64(entries)
	}
	if elementSize > largestInline {
		return header + slots*(1+keySize+pointer) + int64(entries)*elementSize
	}
	return header + slots*(1+keySize+elementSize)
}

// size returns the bytes of one value of the plan's type, without what that points to.
func (pl *plan) size() int64 { return int64(pl.memory.Size()) }

// spend counts memory that value n is about to take. Past the limit it ends the call, and returns false.
func (r *reader) spend(n int, bytes int64) bool { return r.budget.Spend(bytes) || r.outOfMemory(n) }

func (r *reader) outOfMemory(n int) (ok bool) {
	if r.fatal == nil {
		r.corrupt(n, errors.ErrLimit, r.budget.Exceeded())
	}
	return false
}

// An expense marks the start of a trial, whose values are garbage if it is not accepted.
type expense struct {
	left       int64
	remembered int
}

func (s *State) beginExpense() expense { return expense{s.budget.Left(), s.untagged.count} }

// refund gives back what was spent since e, and returns the amount. It gives back nothing
// if the memo of untagged unions may be keeping those values alive.
func (s *State) refund(e expense) (bytes int64) {
	if s.fatal == nil && s.untagged.count == e.remembered {
		bytes = e.left - s.budget.Left()
		s.budget.Spend(-bytes)
	}
	return bytes
}

// keyString returns a key for a map.
func (r *reader) keyString(key int) string {
	text := r.doc.Text(key)
	if len(text) > stringBytes && r.doc.HasInternedKeys() {
		return r.sharedKey(text)
	}
	return r.arena.String(text)
}

// sharedKey gives all the rows of a table one copy of a column's name.
func (r *reader) sharedKey(text []byte) string {
	name, ok := r.sharedKeys[mem.Of(&text[0])]
	if !ok || len(name) != len(text) {
		if r.sharedKeys == nil {
			r.sharedKeys = map[mem.Ptr]string{}
		}
		name = string(text)
		r.sharedKeys[mem.Of(&text[0])] = name
	}
	return name
}
