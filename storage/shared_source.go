package storage

import (
	"slices"
	"unicode/utf8"
	"unsafe"
)

// ShareSource is for a parser whose strings mostly stand in the input as they are.
// It copies the source into the Document in one piece, and makes room for that many
// keys and values, and for that many bytes of other text. A string or key that
// shares its memory with the source then needs no copy and no check of its own.
//
// Call it once [Builder.Text] or [Builder.SetSource] has accepted the source, and
// before the first value.
func (b *Builder) ShareSource(nodes, otherText int) {
	d := &b.doc
	if len(d.nodes) > 0 {
		_ = b.fail(misuse("ShareSource comes after a value"))
		return
	}
	if nodes > b.Budget().Nodes() {
		_ = b.fail(b.TooLarge(0))
		return
	}
	d.nodes = slices.Grow(d.nodes, nodes)
	d.text = append(slices.Grow(d.text[:0], len(d.source)+otherText+Padding), d.source...)
	b.shared = d.source
}

// sharedSpan returns where s lies in the Document's text, if s is whole characters
// of a source that is shared.
func (b *Builder) sharedSpan(s string) (span uint64, ok bool) {
	start := uintptr(unsafe.Pointer(unsafe.StringData(s))) - uintptr(unsafe.Pointer(unsafe.SliceData(b.shared)))
	if size := uintptr(len(b.shared)); start >= size || uintptr(len(s)) >= size-start {
		return 0, false
	}
	return uint64(start) | uint64(len(s))<<32, utf8.RuneStart(b.shared[start]) && utf8.RuneStart(b.shared[start+uintptr(len(s))])
}
