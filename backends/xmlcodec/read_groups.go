package xmlcodec

import (
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// A group is the children of an element that go under one key, wherever they stand.
// They are linked through element.nextInGroup.
type group struct {
	route
	first, last int
}

// A gathering sorts the children of one element into groups.
type gathering struct {
	*reader
	start int // in reader.groups
	// indexes finds a group by its key, once there are too many to search.
	indexes map[string]int
}

const maxSearchedGroups = 16

func (g *gathering) find(key string) *group {
	if g.indexes != nil {
		if i, ok := g.indexes[key]; ok {
			return &g.groups[i]
		}
		return nil
	}
	for i := len(g.groups) - 1; i >= g.start; i-- {
		if g.groups[i].key == key {
			return &g.groups[i]
		}
	}
	return nil
}

func (g *gathering) add(child int, to route) {
	g.elements[child].nextInGroup = 0
	if known := g.find(to.key); known != nil {
		g.elements[known.last].nextInGroup, known.last = int32(child), child
		return
	}
	g.groups = append(g.groups, group{to, child, child})
	if len(g.groups)-g.start > maxSearchedGroups {
		if g.indexes == nil {
			g.indexes = map[string]int{}
		}
		for i := g.start + len(g.indexes); i < len(g.groups); i++ {
			g.indexes[g.groups[i].key] = i
		}
	}
}

// addChildren gathers those of e.
func (g *gathering) addChildren(e int, l *layout) {
	for child := range g.children(e) {
		to := l.routeOf(&g.elements[child].name, false)
		if to.slot == nil && l.anyElement != nil {
			to = route{xmlkey.Any, l.layoutOf(l.anyElement), l.anyElement}
		}
		g.add(child, to)
	}
}

// separateNamespaces is for names that stand for one value but occur in several
// namespaces, as <link> and <atom:link> do in a feed. The elements in the parent's own
// namespace keep the key, and the others get one with their namespace in it.
func (g *gathering) separateNamespaces(own string) {
	for i, end := g.start, len(g.groups); i < end; i++ {
		mixed := g.groups[i]
		if mixed.first == mixed.last || mixed.key == xmlkey.Any || mixed.slot != nil && mixed.layout.isList() || !g.mixesNamespaces(mixed.first, own) {
			continue
		}
		members := slices.Collect(g.group(mixed.first))
		first := slices.IndexFunc(members, func(e int) bool { return g.elements[e].space == own })
		g.groups[i].first, g.groups[i].last = members[first], members[first]
		g.elements[members[first]].nextInGroup = 0
		for j, e := range members {
			if n := &g.elements[e].name; n.space != own {
				g.add(e, g.routeAside(n, mixed.route))
			} else if j != first {
				g.add(e, mixed.route)
			}
		}
	}
}

func (g *gathering) routeAside(n *name, from route) route {
	if from.slot != nil {
		from.layout = &g.layouts.unknown
	}
	return route{key: n.distinctKey(false), layout: from.layout}
}

// mixesNamespaces reports whether a group has elements both in a namespace and outside it.
func (t *tree) mixesNamespaces(first int, space string) bool {
	inside, outside := false, false
	for e := range t.group(first) {
		inside, outside = inside || t.elements[e].space == space, outside || t.elements[e].space != space
	}
	return inside && outside
}

// member writes a group of the children of an element, with its key. If the owner is open, its
// fields are only a guess at what it reads.
func (r *reader) member(g group, parent int, owner *layout) {
	l, isSingle := g.layout, g.first == g.last
	named := naming(g.key == xmlkey.Any)
	switch at := r.elements[g.first].whole.start; {
	case owner.isValue:
		r.keyWithOrigin(g.key, at, parent, origin{space: r.elements[g.first].space})
	case owner.isOpen() && r.mayBeList(parent, g):
		_ = r.b.At(int(at)).UnquotedKey(storage.Unquoted{Text: g.key, Default: storage.KindString, Resolver: storage.ItemsKey{}})
	default:
		r.key(g.key, at)
	}
	switch {
	case l.hasXMLMethods && !r.isNil(g.first) && (l.isList() || l.kind == target.Map || r.likeEncodingXML):
		var all rawElements // the method is called for each, and may append
		for e := range r.group(g.first) {
			all = append(all, r.rawElement(e))
		}
		_, _ = r.b.Box(all)
	case l.listsChoices():
		r.choices(g, l.element(0))
	case l.isList() && !l.isGuess && (!isSingle || !r.isWholeList(g.first, l)):
		r.list(g.first, l.element, named)
	case isSingle:
		r.single(g.first, l, named)
	case l.isPathStep(), r.likeEncodingXML && l.kind == target.Struct && !l.isGuess && !l.isName:
		r.object(g.first, l, named, slices.Collect(r.group(g.first))[1:]...)
	case l.isList() && l.element(0).kind == target.Struct:
		r.list(g.first, l.element, named)
	case l.isOpen() && !l.kind.IsScalar() && !l.hasXMLMethods && !r.lastWins(g), owner.isOpen() && !r.lastWins(g):
		r.list(g.first, func(int) *layout { return l }, named)
	default: // the engine refuses the repeated key, or applies LastKeyWins
		for e := range r.group(g.first) {
			if e != g.first {
				r.key(g.key, r.elements[e].whole.start)
			}
			r.value(e, l, named)
		}
	}
}

// mayBeList reports whether e would be a list of the children in g, if the code that reads it
// asked for one. Elsewhere than at the root or in a list, a list repeats its key instead.
func (r *reader) mayBeList(e int, g group) bool {
	return r.elements[e].isItem && g.slot == nil && g.first == e+1
}

// lastWins reports whether LastKeyWins is to choose among the values of a field.
func (r *reader) lastWins(g group) bool {
	return g.slot != nil && r.options.LastKeyWins && (g.layout.kind.IsScalar() || g.layout.kind == target.Struct)
}

// isWholeList reports whether the only element under a list's key stands for more than
// an item. A nil one does, unless the items can be null. So does an object in place of a
// scalar, which is a mismatch unless the owner's own code reads it.
func (r *reader) isWholeList(e int, list *layout) bool {
	item := list.element(0)
	if list.isByteArray() && !r.isNil(e) {
		_, err := strconv.ParseUint(withoutSpace(r.textOf(e)), 10, 8)
		return err != nil || list.shape.Type().Len() != 1
	}
	return r.isNil(e) && !item.shape.Nullable() || item.kind.IsScalar() && !item.hasXMLMethods && r.isObject(e, item)
}

// single writes an element that is alone under its key, and not as an item of a list.
func (r *reader) single(e int, l *layout, named naming) {
	if l.isList() && !l.isGuess && !l.isByteArray() {
		l = &r.layouts.unknown
	}
	r.value(e, l, named)
}

// list writes a group as an array.
func (r *reader) list(first int, layoutAt func(int) *layout, named naming) {
	if r.b.BeginArray() != nil {
		return
	}
	i := 0
	for e := range r.group(first) {
		r.elements[e].isItem = true
		r.value(e, layoutAt(i), named)
		i++
	}
	_ = r.b.EndArray()
}

func (r *reader) key(key string, at int32) { _ = r.b.At(int(at)).Key(key) }
