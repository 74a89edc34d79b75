package model

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
)

// A Member is one member of an object, or one element of a tuple, as it lies in the data.
type Member struct {
	// Key is the member's name. For an element that a path leads to, it is the index.
	Key   string
	Place Place
	// Declared means that the type names the key. A map takes keys that it does not name.
	Declared bool
	// Optional means that the key may be absent, and Secret that a tag hides the value.
	Optional, Secret bool
	// Field is the Go field, or nil if there is none, as for a union's tag.
	Field *Field
	// Via lists the embedded and inline values that the Field lies in, and that are handed the
	// object of the struct around them. The outermost comes first.
	Via []*Field
}

// Members returns the members of an object, or the elements of a tuple, in declared order. They
// include the fields of embedded and inline values, and a field with the path a.b is an object
// "a" that has the member "b".
//
// For a union it returns the tag, and then as optional members those of all cases. A key for which
// two cases have different kinds is of [UnknownData].
func (p Place) Members() []Member { return p.collect().members }

// Member returns the member that reads a key, by the decoder's rules for aliases, letter case and
// separators. For a key of a map, or one that a rest field takes, it returns an optional Member
// with that key.
func (p Place) Member(key string) (m Member, ok bool) {
	switch p.UnderlyingKind() {
	case MapData, AnyData:
		if p.Union() == nil {
			return Member{Key: key, Place: p.Elem(), Optional: true}, true
		}
	case StructData:
		if m, ok = p.ownMember(key); ok || p.Struct() != nil && p.Struct().HasOnlyOwnKeys {
			return m, ok
		}
	}
	return p.collect().find(key)
}

// Rest returns the place of the values whose keys are not among the [Place.Members], if a map
// takes such keys.
func (p Place) Rest() (values Place, ok bool) {
	if rests := p.collect().rests; rests != nil {
		return rests[0].values, true
	}
	return Place{}, false
}

// SharesKeysWithMethods reports whether a struct has an embedded or inline value whose own
// code decides which keys it has. The [Place.Members] are then only a guess.
func (p Place) SharesKeysWithMethods() bool {
	if s := p.Struct(); s == nil || s.HasOnlyOwnKeys {
		return false
	}
	return slices.ContainsFunc(p.collect().structs, func(shared Place) bool { return shared.Kind() == UnknownData })
}

// ownMember finds a field that lies directly under a key of its own. It allocates nothing.
func (p Place) ownMember(key string) (m Member, ok bool) {
	s := p.Struct()
	if s == nil {
		return Member{}, false
	}
	match := s.Keys.Lookup(key)
	if match.Field < 0 || match.Tolerance > p.Content().Set.Tolerance {
		return Member{}, false
	}
	return s.Fields[match.Field].member(), true
}

func (f *Field) member() Member {
	return Member{Key: f.Key, Place: f.Type.Place(), Declared: true, Optional: f.IsOptional || f.Section != nil, Secret: f.Secret, Field: f}
}

// A collector gathers the members of all the types that share one object.
type collector struct {
	members []Member
	// structs lists the places that can match a key loosely.
	structs []Place
	rests   []rest
	// seen stops a type that is inline in itself.
	seen []reflect.Type
	// via is that of the members that are being added.
	via []*Field
}

// A rest is a map that takes the keys with a prefix.
type rest struct {
	prefix string
	values Place
	secret bool
}

func (p Place) collect() *collector {
	c := new(collector)
	c.add(p, false)
	return c
}

func (c *collector) inSecret() bool {
	return slices.ContainsFunc(c.via, func(f *Field) bool { return f.Secret })
}

func (c *collector) add(p Place, optional bool) {
	for _, path := range p.paths {
		c.addPath(path)
	}
	t := p.Content()
	if t == nil || slices.Contains(c.seen, t.GoType) {
		return
	}
	c.seen = append(c.seen, t.GoType)
	switch {
	case t.Union != nil:
		c.addUnion(t, optional)
	case t.Struct() != nil:
		c.structs = append(c.structs, p)
		c.addStruct(t.Struct(), optional)
	case t.Kind == Map:
		c.rests = append(c.rests, rest{values: p.Elem(), secret: c.inSecret()})
	}
}

func (c *collector) addStruct(s *Struct, optional bool) {
	for i := range s.Fields {
		f := &s.Fields[i]
		m := f.member()
		m.Via, m.Optional = c.via, m.Optional || optional
		switch {
		case s.Tuple:
			c.members = append(c.members, m)
		case f.Role == SharedRole:
			c.via = append(slices.Clip(m.Via), f)
			c.add(m.Place, m.Optional)
			c.via = m.Via
		case f.Role == RestRole:
			c.rests = append(c.rests, rest{f.RestPrefix, m.Place.Elem(), c.inSecret() || f.Secret})
		case f.Path != nil:
			c.addPath(pathTo{f.Path, m})
		default:
			c.addMember(m)
		}
	}
}

func (c *collector) addUnion(t *Type, optional bool) {
	u := t.Union
	if u.Style == InternalTag || u.Style == AdjacentTag {
		c.addMember(Member{Key: u.TagKey, Place: t.For(reflect.TypeFor[string]()).Place(), Optional: optional || u.ForMissingTag != nil})
	}
	for i, each := range u.Cases {
		switch content := t.Cases()[i].Place(); {
		case u.Style == Untagged || u.Style == InternalTag || each.Role == FallbackCase:
			if content.UnderlyingKind() != TupleData {
				c.add(content, true)
			}
		case u.Style == AdjacentTag:
			c.addMember(Member{Key: u.ContentKey, Place: content, Optional: true})
		default:
			c.addMember(Member{Key: each.Tag, Place: content, Optional: true})
		}
	}
}

// addPath adds the first step of a path, as a member that holds the other steps.
func (c *collector) addPath(path pathTo) {
	m := path.member
	if len(path.steps) > 1 {
		m = Member{Place: Place{paths: []pathTo{{path.steps[1:], m}}}, Optional: m.Optional}
	}
	if m.Key = path.steps[0].Name; path.steps[0].IsIndex {
		m.Key = strconv.Itoa(path.steps[0].Index)
	}
	c.addMember(m)
}

// addMember adds m, or merges it with the member that has its key.
func (c *collector) addMember(m Member) {
	m.Declared, m.Secret = true, m.Secret || c.inSecret()
	i := c.index(m.Key)
	if i < 0 {
		c.members = append(c.members, m)
		return
	}
	known := &c.members[i]
	known.Optional, known.Secret = known.Optional && m.Optional, known.Secret || m.Secret
	known.Place = either(known.Place, m.Place)
}

// either returns the place of a key that two cases or two paths share.
func either(a, b Place) Place {
	isSameType := a.declared != nil && b.declared != nil && a.Content().GoType == b.Content().GoType
	switch {
	case a.Kind() == NumberData && b.Kind() == NumberData && a.isInteger() && !b.isInteger():
		return b // so that a backend takes the member for an integer only if every case does
	case a.Kind() == TextData && b.Kind() == TextData && b.UnderlyingKind() == TextData:
		return b // so that a backend leaves the text as it is if any case is a string
	case isSameType, a.Kind() == b.Kind() && a.Kind().IsScalar():
		return a
	case a.UnderlyingKind() == StructData && b.UnderlyingKind() == StructData || a.paths != nil && b.paths != nil:
		return Place{paths: slices.Concat(a.asPaths(), b.asPaths())}
	}
	return Place{}
}

func (p Place) isInteger() bool { return p.Content().Kind == Int || p.Content().Kind == Uint }

// asPaths returns the members of p as paths, which can be joined with those of another Place.
func (p Place) asPaths() (paths []pathTo) {
	if p.paths != nil {
		return p.paths
	}
	for _, m := range p.Members() {
		m.Optional = true
		paths = append(paths, pathTo{errors.Path{{Name: m.Key}}, m})
	}
	return paths
}

func (c *collector) index(key string) int {
	return slices.IndexFunc(c.members, func(m Member) bool { return m.Key == key })
}

func (c *collector) find(key string) (m Member, ok bool) {
	if i := c.index(key); i >= 0 {
		return c.members[i], true
	}
	for _, p := range c.structs {
		if own, found := p.ownMember(key); found && c.index(own.Key) >= 0 {
			return c.members[c.index(own.Key)], true
		}
	}
	longest := -1
	for _, r := range c.rests {
		if strings.HasPrefix(key, r.prefix) && len(r.prefix) > longest {
			m, longest = Member{Key: key, Place: r.values, Optional: true, Secret: r.secret}, len(r.prefix)
		}
	}
	return m, longest >= 0
}
