// Package onepass reads JSON from its text straight into a Go value, which is about half as much
// work as making a Document and decoding that.
//
// It handles only success, and so states no rule of its own. At a fault, a repeated key or any other
// doubt it puts the target back, and the engine starts again and gives the errors.
//
// No code of the user's runs during the pass, so that starting again cannot be seen. A value that such
// code decodes, or that has options which only the engine knows, is left for the engine: the pass makes
// a Document that has only those values and the containers around them. Their paths and positions are
// then those of the whole input, and [Reader.Finish] hands them over.
package onepass

import (
	"sync"

	"github.com/gocodable/gocodable/internal/json/jsonindex"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// An Engine does what the pass leaves to package decode.
type Engine interface {
	// ApplyDefault gives field i of a struct its default. The field lies at p. It returns the
	// memory that this took, and leaves it to the pass to spend that.
	ApplyDefault(fields *model.Struct, i int, p mem.Ptr) (bytes int)
	// DecodeNode decodes node n into the value at p, which lies in the given field, or in none.
	// It reports whether decoding is to go on.
	DecodeNode(t *model.Type, in *model.Field, n int, p mem.Ptr) bool
	// ReportOverwritten ends the call, as the user's code has changed a value of type t that
	// still had parts to be decoded.
	ReportOverwritten(t *model.Type)
}

// A Reader holds the memory that passes reuse. The zero Reader is ready.
type Reader struct {
	jsonindex.Indexer
	engine Engine
	arena  *mem.Arena
	// budget is a copy of the call's, so that a pass which fails has spent nothing.
	budget storage.Budget
	// reserve is the part of the budget that the pass must leave.
	reserve int64

	// root is the plan of the target at rootAt, if the pass has succeeded. before is a copy of
	// what the target held, or nil if that was zero.
	root           *Plan
	rootAt, before mem.Ptr

	stringHeaders slab
	stacks
	// dice picks the wrong guesses that are learned from. See findField.
	dice uint16
}

// doubt is the offset that a function returns in place of that after its value, if the
// engine must start again.
const doubt = -1

// A lone is a Reader that works without the engine, and so has memory of its own.
type lone struct {
	Reader
	ownArena mem.Arena
	buffer   []byte
	nodes    []storage.Node
}

var lones = sync.Pool{New: func() any { return new(lone) }}

// ReadAlone is [Reader.Read] for a Plan that does not need the engine. Not to set that up saves a
// quarter of the time for a small message.
func ReadAlone(pl *Plan, p mem.Ptr, text []byte, mayGoOn bool, call *model.Call) (length int) {
	l, size := lones.Get().(*lone), jsonindex.BufferSize(len(text))
	if cap(l.buffer) < size+storage.Padding {
		l.buffer = make([]byte, size+storage.Padding)
	}
	l.arena, l.ownArena.OwnStrings, l.budget = &l.ownArena, call.CopyStrings, call.Budget(0)
	if !mayGoOn { // what follows a record must not raise its limit
		l.budget.AddInput(len(text))
	}
	if length = l.read(pl, p, text, mayGoOn, l.buffer[:size], l.nodes, &call.Settings); length > 0 {
		l.nodes = l.Nodes()
		l.Reset()
	}
	l.ownArena.Reset()
	const maxPooled = 32 << 20
	if cap(l.buffer)+16*cap(l.nodes) <= maxPooled {
		lones.Put(l)
	}
	return length
}

// Read reads text into the value at p, within the budget, and returns the length of what it has read.
// That is all of text, unless mayGoOn lets anything follow the first value. b then has the values that
// are left for the engine, if there are any. If the length is 0, nothing has changed.
func (r *Reader) Read(pl *Plan, p mem.Ptr, text []byte, mayGoOn bool, b *storage.Builder, engine Engine, arena *mem.Arena, budget *storage.Budget) (length int) {
	r.engine, r.arena, r.budget = engine, arena, *budget
	buffer, nodes := b.Lend(jsonindex.BufferSize(len(text)))
	if length = r.read(pl, p, text, mayGoOn, buffer, nodes, b.Settings()); length > 0 {
		b.Adopt(r.Nodes())
		*budget = r.budget
	}
	return length
}

func (r *Reader) read(pl *Plan, p mem.Ptr, text []byte, mayGoOn bool, buffer []byte, nodes []storage.Node, settings *storage.Settings) (length int) {
	const bytesPerByte = 3 // for the copy of the text, its bitmaps, and the strings of the result
	// The pass takes several times what it counts, as its stacks grow, and if it gives up the
	// engine starts with the whole budget. So it may count only a share.
	const share = 8
	r.reserve = r.budget.Left() - r.budget.Left()/share
	if !r.budget.Spend(bytesPerByte * int64(len(text))) {
		return 0
	}
	isASCII := r.Begin(text, buffer, nodes, settings)
	r.root, r.rootAt = pl, p
	// The pass writes through no pointer or map that the target already has, so a shallow copy is enough.
	if !pl.memory.IsZero(p) {
		r.before = mem.AddressableCopy(pl.memory.Value(p)).Addr().UnsafePointer()
	}
	r.arena.Expect(len(text))
	end := r.value(pl, r.SkipSpace(0), p)
	if end != doubt && !mayGoOn {
		end = r.SkipSpace(end)
	}
	if end == doubt || !mayGoOn && end != len(text) || !isASCII && !utf8check.Valid(text[:end]) {
		r.Undo()
		return 0
	}
	return end
}

// HasRead reports whether the last [Reader.Read] has succeeded.
func (r *Reader) HasRead() bool { return r.root != nil }

// LeftValues reports whether the engine has values to decode after a pass.
func (r *Reader) LeftValues() bool { return r.root.leavesValues }

// Undo puts the target back as it was.
func (r *Reader) Undo() {
	if target := r.root.memory.Value(r.rootAt); r.before == nil {
		target.SetZero()
	} else {
		target.Set(r.root.memory.Value(r.before))
	}
	r.words = nil // which must be zero, and may hold half a list
	r.Reset()
}

// Reset lets go of all that belongs to the last call.
func (r *Reader) Reset() {
	r.Indexer, r.stringHeaders = jsonindex.Indexer{}, slab{}
	r.root, r.rootAt, r.before = nil, nil, nil
	r.trimStacks()
}

func (r *Reader) spend(bytes int) bool {
	return r.budget.Spend(int64(bytes)) && r.budget.Left() >= r.reserve
}

// enter steps into the container whose bracket should be at offset i. It returns the offset of the
// first thing in it.
func (r *Reader) enter(i int, bracket byte) int {
	if r.ByteAt(i) != bracket || r.Depth >= r.MaxDepth {
		return doubt
	}
	r.Depth++
	return r.SkipSpace(i + 1)
}

// afterValue steps over the comma or the closing bracket that follows a value. It returns the
// offset of the next thing, and whether that is in the container.
func (r *Reader) afterValue(i int, closing byte) (next int, more bool) {
	if i == doubt {
		return doubt, false
	}
	switch i = r.SkipSpace(i); r.ByteAt(i) {
	case ',':
		return r.SkipSpace(i + 1), true
	case closing:
		r.Depth--
		return i + 1, false
	}
	return doubt, false
}

// first is afterValue for the start of a container, where i is what enter has returned.
func (r *Reader) first(i int, closing byte) (next int, more bool) {
	if i != doubt && r.ByteAt(i) == closing {
		r.Depth--
		return i + 1, false
	}
	return i, i != doubt
}

// index makes the nodes of a value, which also checks its syntax.
func (r *Reader) index(i int) int {
	if verdict, end := r.Value(i); verdict == jsonindex.Accepted {
		return end
	}
	return doubt
}

// skip passes over the value of an unknown key.
func (r *Reader) skip(i int) int {
	if r.ByteAt(i) == '"' {
		_, end := r.String(i)
		return end
	}
	count := r.Count
	end := r.index(i)
	r.Count = count
	return end
}
