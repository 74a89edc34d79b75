package edit

import (
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

func elementsOf(v splice.Value) []splice.Value {
	elements := make([]splice.Value, 0, v.Len())
	for _, element := range v.Children() {
		elements = append(elements, element)
	}
	return elements
}

func (d *differ) array(text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	if before.Doc == nil || isPermutation(text, before) { // as a set is, whose encoding is sorted
		before = text
	}
	if text.Len() != before.Len() {
		return d.refuse(text, "the type does not keep every element of the list")
	}
	texts, olds, news := elementsOf(text), elementsOf(before), elementsOf(after)
	elem, match := s.Elem(), align(olds, news)
	if i, ok := match.doubt(texts, olds, func(v splice.Value) bool { return d.isTyped && hasUnknownKeys(v, elem) }); ok {
		return d.refuse(texts[i], "the element has keys that the type does not know, and those that it knows do not show what became of the element")
	}

	c := &splice.Change{Old: text}
	stays := make([]bool, len(olds))
	next := 0 // the old element after the last one that has stayed
	for j, value := range news {
		switch i := match.from[j]; {
		case i == unmatched:
			parent := d.newValue(codable.Path{}.Index(0), d.top, elem, splice.Value{}, value)
			c.Added = append(c.Added, splice.Addition{Value: parent.Last(), Before: next})
		case match.hasMoved[j]: // it takes its text along, and a further step changes that
			c.Added = append(c.Added, splice.Addition{Value: texts[i], Before: next, HasMoved: true, From: i})
		default:
			stays[i], next = true, i+1
			if !match.isSame[j] {
				note(c, d.value(texts[i], elem, olds[i], value))
			}
		}
	}
	for i, element := range texts {
		if !stays[i] {
			note(c, &splice.Change{Old: element, Removed: true})
		}
	}
	return orNil(c)
}

// tuple is array for elements that are known by their positions. The text may lack some at
// the end, and have others than those that a key's path leads to.
func (d *differ) tuple(text splice.Value, s target.Shape, before, after splice.Value) *splice.Change {
	if s.Type() == nil && after.Len() < before.Len() && !same(text, before) {
		return d.refuse(text, "the list has elements that the type does not know")
	}
	c, fields := &splice.Change{Old: text}, s.Fields()
	texts, olds, news := elementsOf(text), elementsOf(before), elementsOf(after)
	olds = append(olds, make([]splice.Value, len(news))...)
	end := len(news)
	for end > len(texts) && same(olds[end-1], news[end-1]) {
		end--
	}
	for i, value := range news[:end] {
		var elem target.Shape
		if i < len(fields) {
			elem = fields[i].Shape
		}
		if i >= len(texts) {
			parent := d.newValue(codable.Path{}.Index(0), d.top, elem, splice.Value{}, value)
			c.Added = append(c.Added, splice.Addition{Value: parent.Last(), Before: len(texts)})
		} else if s.Type() != nil || olds[i].Doc != nil || value.Kind() != storage.KindNull { // which only fills a gap before a path's index
			note(c, d.value(texts[i], elem, olds[i], value))
		}
	}
	for i := len(news); i < len(texts) && len(news) < before.Len(); i++ {
		note(c, &splice.Change{Old: texts[i], Removed: true})
	}
	return orNil(c)
}

// isPermutation reports whether two lists of scalars differ only in their order.
func isPermutation(x, y splice.Value) bool {
	return x.Len() == y.Len() && !x.Last().IsContainer() && !same(x, y) && slices.Equal(sortedHashes(x), sortedHashes(y))
}

func sortedHashes(list splice.Value) (hashes []uint64) {
	for _, element := range list.Children() {
		hashes = append(hashes, hash(element, nil))
	}
	slices.Sort(hashes)
	return hashes
}

// hasUnknownKeys reports whether a value of the text has a key that its type does not read.
func hasUnknownKeys(v splice.Value, s target.Shape) bool {
	if s.Kind() == target.Any {
		return false
	}
	for _, child := range v.Children() {
		field, isKnown := target.Field{Shape: s.Elem()}, true
		if v.Kind() == storage.KindObject {
			field, isKnown = s.Member(child.Key())
		}
		if !isKnown && s.Kind() != target.Unknown || hasUnknownKeys(child, field.Shape) {
			return true
		}
	}
	return false
}
