package storage

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
)

// An Origin places a Document inside something larger, such as a stream.
type Origin struct {
	// Position is where the source starts.
	Position errors.Position
	// Path leads to the Document's top value.
	Path errors.Path
	// Record counts the records of a stream from 1.
	Record int
}

// Origin returns what [Builder.SetOrigin] was given.
func (d *Document) Origin() Origin { return d.origin }

// ancestry links a node to its container.
type ancestry struct {
	parent int32
	step   int32 // the index in an array, or the key's node in an object
	depth  int32
}

func (d *Document) lineage() []ancestry {
	t := &d.tables
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.lineage) > 0 {
		return t.lineage
	}
	lineage := slices.Grow(t.lineage, len(d.nodes))[:len(d.nodes)]
	lineage[0] = ancestry{}
	for n, node := range d.nodes {
		switch node.form() {
		case formArray:
			for i, element := range d.Elements(n) {
				lineage[element] = ancestry{int32(n), int32(i), lineage[n].depth + 1}
			}
		case formObject:
			for key, value := range d.Members(n) {
				lineage[key] = ancestry{int32(n), int32(key), lineage[n].depth + 1}
				lineage[value] = lineage[key]
			}
		}
	}
	t.lineage = lineage
	return lineage
}

func (d *Document) codingKey(a ancestry) errors.CodingKey {
	if d.nodes[a.parent].form() == formArray {
		return errors.CodingKey{Index: int(a.step), IsIndex: true}
	}
	key := int(a.step)
	name := func() string { return string(d.Text(key)) }
	if len(d.Text(key)) > wide { // so that many faults under a huge key share it
		return errors.CodingKey{Name: memoize(&d.tables.mu, &d.tables.names, key, name)}
	}
	return errors.CodingKey{Name: name()}
}

// Path returns the coding path of n. A key has the path of its value.
func (d *Document) Path(n int) errors.Path {
	if n == 0 {
		return slices.Clone(d.origin.Path)
	}
	lineage := d.lineage()
	path := make(errors.Path, len(d.origin.Path)+int(lineage[n].depth))
	copy(path, d.origin.Path)
	for i := len(path) - 1; n != 0; i, n = i-1, int(lineage[n].parent) {
		path[i] = d.codingKey(lineage[n])
	}
	return path
}
