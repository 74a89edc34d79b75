package storage

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
)

// A note is what a format says about a key or value beyond its content. A
// Document holds each different note once, and a node holds the number of its
// note in bits that are otherwise spare. So notes cost no memory for each node,
// and a document without any pays nothing.
type note struct {
	tag      string
	hint     string
	resolver Resolver // set for an Unquoted
}

// isZero is quicker than comparing with the zero note.
func (n *note) isZero() bool { return n.tag == "" && n.hint == "" && n.resolver == nil }

const maxNotes = math.MaxUint16

// A noteWriter is the part of a Builder that gives nodes their notes.
type noteWriter struct {
	numbers map[note]int // of all the notes, once they are too many to search

	// Tag and Hint come before their node exists. The note waits here until the
	// next such call or Finish, so that adding a node need not look for one.
	waiting     note
	waitingNode int

	// The note of the latest Unquoted, which the next is likely to share.
	resolver       Resolver
	resolverNumber int
}

// A TagWriter is a [Writer] whose format can put a tag on a key or value, as
// YAML does with !Ref.
type TagWriter interface {
	// Tag gives the next key or value a tag.
	Tag(name string) error
}

// A TagFilter is a [TagWriter] that can write only some tags.
type TagFilter interface {
	TagWriter
	// KeepsTag reports whether Tag may be called with the name.
	KeepsTag(name string) bool
}

// KeepsTag reports whether w can write the tag.
func KeepsTag(w Writer, name string) bool {
	if filter, ok := w.(TagFilter); ok {
		return filter.KeepsTag(name)
	}
	_, ok := w.(TagWriter)
	return ok
}

// KeepTags says that whoever reads the Document will heed its tags. Until then, to encode
// a tagged codable.Value into the Builder is an error, as the tag would be lost.
func (b *Builder) KeepTags() { b.keepsTags = true }

// KeepsTag implements [TagFilter]. See [Builder.KeepTags].
func (b *Builder) KeepsTag(string) bool { return b.keepsTags }

// Tag implements [TagWriter]. A document may have about 65,000 different tags.
func (b *Builder) Tag(name string) error {
	b.nextNote().tag = b.kept(name)
	return b.err
}

// Hint gives the next value an explanation, for the fault of a target that wants
// another kind. It is for a mistake that the grammar cannot refuse, and must not
// quote the input.
func (b *Builder) Hint(detail string) error {
	b.nextNote().hint = detail
	return b.err
}

// Tag returns the tag of key or value n, or "".
func (d *Document) Tag(n int) string { return d.note(n).tag }

// CustomTag is [Document.Tag], but returns "" for a tag of YAML that only states the
// kind which n has, such as !!str. Nothing is lost with one of those.
func (d *Document) CustomTag(n int) string {
	if tag := d.Tag(n); isCustomTag(tag) {
		return tag
	}
	return ""
}

// HasCustomTags reports whether any node may have a [Document.CustomTag].
// Only the engine uses it.
func (d *Document) HasCustomTags() bool {
	return slices.ContainsFunc(d.notes, func(n note) bool { return isCustomTag(n.tag) })
}

func isCustomTag(tag string) bool {
	switch tag {
	case "", "!!str", "!!null", "!!bool", "!!int", "!!float", "!!binary", "!!timestamp", "!!seq", "!!map", "!!merge":
		return false
	}
	return true
}

// Hint returns what [Builder.Hint] said of value n, or "".
// Only the engine uses it.
func (d *Document) Hint(n int) string { return d.note(n).hint }

// emitTag sends the tag of n to w, if n has one and w takes tags.
func (d *Document) emitTag(n int, w Writer) error {
	if tag := d.Tag(n); tag != "" {
		if _, isBuilder := w.(*Builder); isBuilder || KeepsTag(w, tag) {
			return w.(TagWriter).Tag(tag)
		}
	}
	return nil
}

var noNote note

func (d *Document) note(n int) *note {
	if len(d.notes) == 0 || d.nodes[n].noteNumber() == 0 {
		return &noNote
	}
	return &d.notes[d.nodes[n].noteNumber()-1]
}

// kept returns a tag in memory that does not belong to the input.
func (b *Builder) kept(tag string) string {
	if number := b.findNote(note{tag: tag}); number != 0 {
		return b.doc.notes[number-1].tag
	}
	return strings.Clone(tag)
}

// nextNote returns the note of the node that will be added next.
func (b *Builder) nextNote() *note {
	b.attachWaitingNote()
	b.notes.waitingNode = len(b.doc.nodes)
	return &b.notes.waiting
}

func (b *Builder) attachWaitingNote() {
	w, d := &b.notes, &b.doc
	if w.waiting.isZero() || w.waitingNode >= len(d.nodes) {
		return
	}
	w.waiting.resolver = d.note(w.waitingNode).resolver
	d.nodes[w.waitingNode] = d.nodes[w.waitingNode].withNote(b.numberOf(w.waiting))
	w.waiting = note{}
}

// findNote returns the number of a note, which counts from 1, or 0.
func (b *Builder) findNote(n note) int {
	if b.notes.numbers != nil {
		return b.notes.numbers[n]
	}
	for i := range b.doc.notes {
		if other := &b.doc.notes[i]; other.tag == n.tag && other.hint == n.hint && other.resolver == n.resolver {
			return i + 1
		}
	}
	return 0
}

// numberOf returns the number of a note, and adds the note if it is new.
func (b *Builder) numberOf(n note) int {
	const maxSearched = 16
	w, d := &b.notes, &b.doc
	if number := b.findNote(n); number != 0 {
		return number
	}
	if len(d.notes) == maxNotes {
		_ = b.fail(b.Fault(b.offset, errors.ErrLimit, fmt.Sprintf("the document has more than %d different tags", maxNotes)))
		return 0
	}
	d.notes = append(d.notes, n)
	if len(d.notes) > maxSearched {
		if w.numbers == nil {
			w.numbers = map[note]int{}
		}
		for i := len(w.numbers); i < len(d.notes); i++ {
			w.numbers[d.notes[i]] = i + 1
		}
	}
	return len(d.notes)
}

// withNoteOf returns node with the note that n has in another Document.
func (b *Builder) withNoteOf(node Node, from *Document, n int) Node {
	if note := from.note(n); note != &noNote {
		return node.withNote(b.numberOf(*note))
	}
	return node
}

func (b *Builder) resetNotes() {
	if d := &b.doc; len(d.notes) > 0 || !b.notes.waiting.isZero() {
		clear(d.notes)
		d.notes, b.notes = d.notes[:0], noteWriter{}
	}
}
