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
	// Source, if set, names the variable or file that the value at a path comes from, or
	// would have come from. A fault has that name as its Source.
	Source func(errors.Path) string
	// NearMiss, if set, returns a remark on what the input has in place of the missing value
	// at a path, or "". The fault has that as its Detail.
	NearMiss func(errors.Path) string
	// SourceWithin, if set, returns a Source for only the value at a path and its parts. A copy of
	// that value gets it, so that it does not keep all the input alive.
	SourceWithin func(errors.Path) func(errors.Path) string
}

// Origin returns what [Builder.SetOrigin] was given. For a copy of part of another
// Document, its Path leads to that part.
// Only the engine uses it.
func (d *Document) Origin() Origin {
	origin := d.origin
	if d.prefix != nil {
		origin.Path = d.Path(0)
	}
	return origin
}

// A pathLink is the last step of a path. Copies of many values that lie deep in one
// container share the links to it, where each would otherwise hold a whole path.
type pathLink struct {
	parent *pathLink
	key    errors.CodingKey
	depth  int
}

func (l *pathLink) length() int {
	if l == nil {
		return 0
	}
	return l.depth
}

// linkTo returns the steps from origin.Path to n.
func (d *Document) linkTo(n int) *pathLink {
	if n == 0 {
		return d.prefix
	}
	lineage := d.lineage()
	// Making a few links again is quicker than remembering them for every container.
	const maxUnshared = 4
	if a := lineage[n]; a.depth > maxUnshared {
		parent := d.linkToContainer(int(a.parent))
		return &pathLink{parent, d.codingKey(a), parent.length() + 1}
	}
	links := make([]pathLink, lineage[n].depth)
	for i := len(links) - 1; i >= 0; i, n = i-1, int(lineage[n].parent) {
		links[i] = pathLink{d.prefix, d.codingKey(lineage[n]), d.prefix.length() + i + 1}
		if i > 0 {
			links[i].parent = &links[i-1]
		}
	}
	return &links[len(links)-1]
}

func (d *Document) linkToContainer(n int) *pathLink {
	t := d.tables()
	t.mu.Lock()
	link, known := t.links[n]
	t.mu.Unlock()
	if known {
		return link
	}
	link = d.linkTo(n)
	return memoize(&t.mu, &t.links, n, func() *pathLink { return link })
}

// InheritPath gives the Document the path of value n of another one, whose copy it is
// to be. Call it first.
// Only the engine uses it.
func (b *Builder) InheritPath(from *Document, n int) {
	if b.inheritPath(from, n); from.origin.SourceWithin != nil {
		b.doc.origin.Source = from.origin.SourceWithin(from.Path(n))
	}
}

func (b *Builder) inheritPath(from *Document, n int) {
	b.doc.origin = Origin{Path: slices.Clone(from.origin.Path), Record: from.origin.Record, Source: from.origin.Source}
	b.doc.prefix = from.linkTo(n)
}

// InheritPathAndPosition is [Builder.InheritPath] for a Document that scalar n holds
// as text. All its values get the position of n.
// Only the engine uses it.
func (b *Builder) InheritPathAndPosition(from *Document, n int) {
	b.inheritPath(from, n)
	b.doc.origin.SourceWithin = from.origin.SourceWithin
	b.doc.origin.Position, b.doc.isNested = from.Position(n), true
}

// ancestry links a node to its container.
type ancestry struct {
	parent int32
	step   int32 // the index in an array, or the key's node in an object
	depth  int32
}

func (d *Document) lineage() []ancestry {
	t := d.tables()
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
		t := d.tables()
		return errors.CodingKey{Name: memoize(&t.mu, &t.names, key, name)}
	}
	return errors.CodingKey{Name: name()}
}

// Depth returns the length of the [Document.Path] of n.
func (d *Document) Depth(n int) int {
	depth := len(d.origin.Path) + d.prefix.length()
	if n != 0 {
		depth += int(d.lineage()[n].depth)
	}
	return depth
}

// Path returns the coding path of n. A key has the path of its value.
func (d *Document) Path(n int) errors.Path {
	if n == 0 && d.prefix == nil {
		return slices.Clone(d.origin.Path)
	}
	path := make(errors.Path, d.Depth(n))
	copy(path, d.origin.Path)
	i := len(path) - 1
	if n != 0 {
		for lineage := d.lineage(); n != 0; i, n = i-1, int(lineage[n].parent) {
			path[i] = d.codingKey(lineage[n])
		}
	}
	for link := d.prefix; link != nil; i, link = i-1, link.parent {
		path[i] = link.key
	}
	return path
}
