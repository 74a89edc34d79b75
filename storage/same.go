package storage

import (
	"bytes"
	"reflect"
	"slices"
)

// Same reports whether value n is held exactly as value m of another Document is, apart
// from their positions. It is a quick test for equal data, but data may be equal without
// being held alike, as 1 and 1.0 are, or members in another order.
func (d *Document) Same(n int, other *Document, m int) bool {
	count := d.Next(n) - n
	if other.Next(m)-m != count {
		return false
	}
	const formAndAux = 0xFFFF
	const fewNotes = 8 // as a document without tags has
	hasTag := func(each note) bool { return each.tag != "" }
	mayHaveTags := len(d.notes)+len(other.notes) > fewNotes || slices.ContainsFunc(d.notes, hasTag) || slices.ContainsFunc(other.notes, hasTag)
	theirs := other.nodes[m : m+count]
	for i, a := range d.nodes[n : n+count] {
		b := theirs[i]
		switch {
		case (a.head^b.head)&formAndAux != 0, mayHaveTags && d.Tag(n+i) != other.Tag(m+i):
			return false
		case a.hasText():
			if !bytes.Equal(d.textOf(a), other.textOf(b)) {
				return false
			}
		case a.hasRef():
			if !reflect.DeepEqual(d.refs[a.bits], other.refs[b.bits]) {
				return false
			}
		case a.bits != b.bits, a.form() == formScaled && a.exponent() != b.exponent():
			return false
		}
	}
	return true
}
