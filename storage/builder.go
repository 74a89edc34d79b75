package storage

import (
	"fmt"
	"math"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/utf8check"
)

// A Builder makes a [Document] from the calls of a [Writer]. A backend calls
// [Builder.At] before each key and value to say where it stood.
//
// The Builder enforces the limits on depth, digits and memory, and refuses
// invalid UTF-8. Its first error sticks and is returned by
// every later call, so a backend need only check where it might otherwise go
// on for long. Duplicate keys are left for the engine to judge.
type Builder struct {
	jsonReader JSONReader // or nil

	keepsTags bool // see KeepTags

	doc      Document
	settings *Settings
	top      container
	open     []container // those around top
	offset   int         // where the next node stands
	notes    noteWriter
	shared   []byte // the source, if the Document's text starts with a copy of it
	err      error
	idle     int // how many documents in a row have used little of the buffers

	ownBudget    Budget
	sharedBudget *Budget // if set, it is used instead
	paidWeight   int64   // how much of the Document has been spent for
}

// A container is an array or object that has not ended yet, or the document.
type container struct {
	node   int32
	length int32 // of the finished children
	key    int32 // the key that awaits its value, or 0
	// next is what may be written now, and afterValue what may follow a value.
	next, afterValue expectation
}

type expectation uint8

const (
	expectValue expectation = iota
	expectKey
	expectNothing // after the top value, or an error
)

// Build returns the Document that fill writes.
func Build(settings *Settings, fill func(Writer) error) (*Document, error) {
	b := new(Builder)
	b.Reset(settings, -1)
	if err := fill(b); err != nil {
		return nil, err
	}
	return b.Finish()
}

// Reset readies b for an input of the given size in bytes, or -1 if the source
// is not bytes. It ends the life of b's last Document.
func (b *Builder) Reset(settings *Settings, size int) {
	if b.settings != nil || len(b.doc.nodes) > 0 { // and not just back from a pool
		b.forgetDocument()
	}
	b.settings, b.keepsTags, b.jsonReader = settings, false, nil
	if b.ownBudget, b.sharedBudget, b.paidWeight = unlimited, nil, 0; size >= 0 {
		b.ownBudget = settings.Budget(size)
	}
	b.top, b.open, b.offset, b.err = container{afterValue: expectNothing}, b.open[:0], 0, nil
}

func (b *Builder) forgetDocument() {
	d := &b.doc
	b.trim()
	clear(d.refs)
	d.nodes, d.text, d.refs, d.places = d.nodes[:0], d.text[:0], d.refs[:0], nil
	d.origin, d.prefix, d.isNested, d.source, b.shared = Origin{}, nil, false, nil, nil
	d.open, d.target, d.takenEnd = nil, Target{}, 0
	d.binary, d.hasInternedKeys = nil, false
	d.resetTables()
	b.resetNotes()
}

// The bytes of a Node, of an entry in Document.places, and of a usual one in Document.refs.
const nodeSize, placeSize, refSize = 16, 24, 48

// trim drops buffers that one large document left behind.
func (b *Builder) trim() {
	const small, huge, patience = 1 << 20, 32 << 20, 32
	d := &b.doc
	held := int64(cap(d.nodes)+cap(d.refs))*nodeSize + int64(cap(d.text))
	if held <= small || len(d.nodes) == 0 && held <= huge {
		return
	}
	if b.idle++; b.weight() > held/4 {
		b.idle = 0
	}
	if held > huge || b.idle > patience {
		d.nodes, d.text, d.refs, b.idle = nil, nil, nil, 0
		d.lazyTables.Store(nil)
	}
}

func (b *Builder) weight() int64 {
	d := &b.doc
	return int64(len(d.nodes))*nodeSize + int64(len(d.text)) + int64(len(d.places))*placeSize + int64(len(d.refs))*refSize
}

// Settings returns the settings of the call.
func (b *Builder) Settings() *Settings { return b.settings }

// SetOrigin places the Document inside a stream. Call it first.
func (b *Builder) SetOrigin(o Origin) { b.doc.origin = o }

// At says at which byte of the input the next key or value stands, and returns b.
func (b *Builder) At(offset int) *Builder {
	b.offset = offset
	return b
}

// Finish returns the Document, once exactly one value has been written.
func (b *Builder) Finish() (*Document, error) {
	if b.err == nil && (len(b.open) > 0 || len(b.doc.nodes) == 0) {
		_ = b.fail(misuse("the value is missing or unfinished"))
	}
	if b.attachWaitingNote(); b.checkBudget() != nil {
		return nil, b.err
	}
	b.doc.text = slices.Grow(b.doc.text, Padding)
	return &b.doc, nil
}

func misuse(what string) error { return fmt.Errorf("storage: Builder misused: %s", what) }

// Fault returns the error for input that is corrupt at offset, with the path
// of the value being built. The cause is usually ErrSyntax or ErrLimit. The
// detail names the mistake, and must not quote a value.
func (b *Builder) Fault(offset int, cause error, detail string) *errors.DecodingError {
	path := b.doc.Path(0)
	for _, c := range append(slices.Clip(b.open), b.top) {
		if c.afterValue == expectValue {
			path = append(path, errors.CodingKey{Index: int(c.length), IsIndex: true})
		} else if c.key != 0 {
			path = append(path, errors.CodingKey{Name: string(b.doc.Text(int(c.key)))})
		}
	}
	fault := &errors.DecodingError{
		Kind:     errors.ErrDataCorrupted,
		Path:     path,
		Position: b.doc.positionAt(offset),
		Err:      cause,
		Detail:   detail,
		Record:   b.doc.origin.Record,
	}
	if source := b.doc.origin.Source; source != nil {
		fault.Source = source(path)
	}
	return fault
}

// TooDeep returns the [Builder.Fault] for nesting beyond Settings.MaxDepth.
func (b *Builder) TooDeep(offset int) *errors.DecodingError {
	return b.Fault(offset, errors.ErrLimit, fmt.Sprintf("nested deeper than %d levels", b.settings.MaxDepth))
}

// TooLong returns the [Builder.Fault] for a number beyond Settings.MaxDigits.
func (b *Builder) TooLong(offset int) *errors.DecodingError {
	return b.Fault(offset, errors.ErrLimit, fmt.Sprintf("a number is longer than %d characters", b.settings.MaxDigits))
}

// TooLarge returns the [Builder.Fault] for input that takes more than the [Builder.Budget] has.
func (b *Builder) TooLarge(offset int) *errors.DecodingError {
	return b.Fault(offset, errors.ErrLimit, b.Budget().Exceeded())
}

func (b *Builder) fail(err error) error {
	if b.top.next = expectNothing; b.err == nil {
		b.err = err
	}
	return b.err
}

// checkBudget is called before a buffer grows, and once more at the end.
func (b *Builder) checkBudget() error {
	if len(b.doc.nodes) > math.MaxInt32/2 {
		return b.overflow()
	}
	// A Document counts twice: its buffers leave garbage as they grow, and its text is copied into the result.
	grown := b.weight() - b.paidWeight
	b.paidWeight += grown
	return b.Spend(b.offset, 2*grown)
}

// overflow fails a document whose nodes or text could not be numbered in 32 bits.
func (b *Builder) overflow() error {
	return b.fail(b.Fault(b.offset, errors.ErrLimit, "the document has more than a billion values or 2 GiB of text"))
}

// admit fails unless the given kind of node is what may be added now.
func (b *Builder) admit(t expectation) error {
	switch {
	case b.top.next == t:
		if b.checkBudget() == nil {
			b.growNodes()
		}
		return b.err
	case t == expectKey:
		return b.fail(misuse("a key stands where a value belongs"))
	case b.top.next == expectKey:
		return b.fail(misuse("a member has no key"))
	}
	return b.fail(misuse("a document has one top value"))
}

// growNodes doubles a long buffer that is full, as far as the budget goes. append would add only
// a quarter, and leave four times the final size as garbage.
func (b *Builder) growNodes() {
	const long = 256
	if nodes := b.doc.nodes; len(nodes) == cap(nodes) && len(nodes) >= long {
		more := min(len(nodes), b.Budget().Nodes()+1)
		b.doc.nodes = append(make([]Node, 0, len(nodes)+more), nodes...)
	}
}

// isReady is the inlined test that saves most nodes the call of admit.
func (b *Builder) isReady(t expectation) bool {
	return b.top.next == t && len(b.doc.nodes) < cap(b.doc.nodes)
}

// done counts a finished value in its container.
func (b *Builder) done() { b.top.length, b.top.key, b.top.next = b.top.length+1, 0, b.top.afterValue }

func (b *Builder) scalar(f form, aux uint8, bits uint64) error {
	if !b.isReady(expectValue) && b.admit(expectValue) != nil {
		return b.err
	}
	b.doc.nodes = append(b.doc.nodes, newNode(f, aux, b.offset, bits))
	b.done()
	return nil
}

func store[T string | []byte](b *Builder, text T) (span uint64) {
	d := &b.doc
	if len(text) > cap(d.text)-len(d.text) {
		if b.checkBudget() == nil && int64(len(text)) > b.Budget().Left() {
			_ = b.fail(b.TooLarge(b.offset))
		}
		if len(text) > math.MaxInt32-Padding-len(d.text) {
			_ = b.overflow()
		}
		if b.err != nil {
			return 0
		}
	}
	span = pair(len(d.text), len(text))
	d.text = append(d.text, text...)
	return span
}

func (b *Builder) storeString(s string) (span uint64) {
	if !utf8check.ValidString(s) {
		_ = b.fail(b.Fault(b.offset, errors.ErrSyntax, invalidUTF8))
	}
	return store(b, s)
}

func (b *Builder) storeRef(v any) (index uint64) {
	b.doc.refs = append(b.doc.refs, v)
	return uint64(len(b.doc.refs) - 1)
}
