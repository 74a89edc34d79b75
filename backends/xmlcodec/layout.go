package xmlcodec

import (
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage/target"
)

// A layout says which field of a struct or union takes each part of an element.
type layout struct {
	owner *plan
	all   []*slot
	byKey map[string]*slot
	// The slots for what is neither a child nor an attribute. Each may be nil.
	name, text, comment, inner, anyElement, anyAttribute *slot
	// hasXMLTags means that the type was written with XML in mind.
	hasXMLTags bool
	// needsKeys means that an empty element is not a value of the type.
	needsKeys bool

	// The routes that have been found, by local name.
	childRoutes, attributeRoutes map[string]*namedRoute
	routeCount                   int
}

// A slot is a field.
type slot struct {
	target.Field
	hasXMLTag bool
	plan      *plan // nil until it is needed
}

// A route says where a child or an attribute goes.
type route struct {
	key  string
	plan *plan
	// slot is nil if no field has the name.
	slot *slot
}

// A namedRoute is one of a list of routes for names with the same local part.
type namedRoute struct {
	name
	route
	next *namedRoute
}

// maxRoutes bounds what a layout remembers, since the input chooses the names.
const maxRoutes = 256

// fields returns the layout, which is empty for a target without fields.
func (p *plan) fields() *layout {
	if p.layout != nil {
		return p.layout
	}
	l := &layout{owner: p, byKey: map[string]*slot{}}
	for _, f := range p.shape.Fields() {
		s := &slot{Field: f}
		_, s.hasXMLTag = f.StructTag().Lookup("xml")
		l.all, l.byKey[f.Key] = append(l.all, s), s
		l.hasXMLTags = l.hasXMLTags || s.hasXMLTag
		if part := l.partFor(s); part != nil {
			*part = s
		} else if !f.Optional && f.Shape.Kind() != target.List && f.Shape.Type() != nil {
			l.needsKeys = true
		}
	}
	if p.layout = l; p.kind == target.Union && !everyCaseHasXMLName(p) {
		l.name = nil // it would be an unknown key to the others
	}
	return l
}

func everyCaseHasXMLName(union *plan) bool {
	for _, c := range union.shape.Cases() {
		if f, ok := c.Shape.Member(shape.XMLName); !ok || f.GoName() == "" {
			return false
		}
	}
	return true
}

// partFor returns the field of l that is to hold s, or nil if s is a child or an attribute.
func (l *layout) partFor(s *slot) **slot {
	if _, ok := shape.XMLNameIn(s.Key); ok {
		return &l.name
	}
	switch s.Key {
	case shape.XMLText, shape.XMLCharData, shape.XMLCData:
		return &l.text
	case shape.XMLComment:
		return &l.comment
	case shape.XMLInner:
		return &l.inner
	case shape.XMLAny:
		return &l.anyElement
	case shape.XMLAnyAttr:
		return &l.anyAttribute
	}
	return nil
}

func (l *layout) planOf(s *slot) *plan {
	if s.plan == nil {
		s.plan = l.owner.part(s.Shape)
	}
	return s.plan
}

// atIndex returns the plan of an element of a tuple.
func (l *layout) atIndex(i int) *plan {
	s := l.byKey[strconv.Itoa(i)] // as a path has it
	if l.owner.shape.Type() != nil && i < len(l.all) {
		s = l.all[i]
	}
	if s == nil {
		return &l.owner.set.unknown
	}
	return l.planOf(s)
}

// shorthand returns the field that a scalar in place of the struct is for, or nil.
func (l *layout) shorthand() *slot {
	for _, s := range l.all {
		if s.Shorthand {
			return s
		}
	}
	return nil
}

// find returns the field that the engine gives a key to, or nil.
func (l *layout) find(key string) *slot {
	if s := l.byKey[key]; s != nil || len(l.all) == 0 {
		return s
	}
	if f, ok := l.owner.shape.Member(key); ok {
		return l.byKey[f.Key]
	}
	return nil
}

// planFor returns the plan of the value under a key.
func (l *layout) planFor(key string) *plan {
	if s := l.find(key); s != nil {
		return l.planOf(s)
	}
	if p := l.owner; p.kind == target.Map || p.kind == target.Any {
		return p.element(0)
	} else if f, ok := p.shape.Member(key); ok { // a rest field takes it
		return p.part(f.Shape)
	}
	return &l.owner.set.unknown
}

func (l *layout) routeOf(n *name, isAttr bool) route {
	if len(l.all) == 0 {
		return route{key: n.local, plan: l.planFor(n.local)}
	}
	routes := &l.childRoutes
	if isAttr {
		routes = &l.attributeRoutes
	}
	first := (*routes)[n.local]
	for known := first; known != nil; known = known.next {
		if known.prefix == n.prefix && known.space == n.space {
			return known.route
		}
	}
	r := l.findRoute(n, isAttr)
	if l.routeCount < maxRoutes {
		if *routes == nil {
			*routes = map[string]*namedRoute{}
		}
		(*routes)[n.local], l.routeCount = &namedRoute{*n, r, first}, l.routeCount+1
	}
	return r
}

// findRoute tries the ways in which a tag can name n, from the most particular one.
func (l *layout) findRoute(n *name, isAttr bool) route {
	var candidates []shape.XMLKey
	if n.space != "" {
		candidates = append(candidates, shape.XMLKey{IsAttr: isAttr, Space: n.space, Local: n.local})
	}
	if n.prefix != "" {
		candidates = append(candidates, shape.XMLKey{IsAttr: isAttr, Local: n.prefix + ":" + n.local})
	}
	bare := l.find(n.local)
	for _, want := range append(candidates, shape.XMLKey{IsAttr: isAttr, Local: n.local}) {
		key := want.String()
		s := l.find(key)
		if s == nil || !s.liesAt(want) {
			continue
		}
		// The bare name makes the better path for a fault. It is also the key that a
		// DecodeFrom asks for, and the tag of a union.
		if isUnionTag := bare != nil && l.owner.kind == target.Union && bare == l.all[0]; bare == s || isUnionTag {
			key = n.local
		}
		return route{key, l.planOf(s), s}
	}
	switch {
	case bare == nil:
		return route{key: n.local, plan: l.planFor(n.local)}
	case isAttr && bare.takesAttribute() && !n.isDeclaration():
		return route{n.local, l.planOf(bare), bare}
	}
	// The field of this name is for another namespace or place, so the key must differ.
	key := n.distinctKey(isAttr)
	if l.find(key) != nil { // the engine ignores letter case, which counts in a namespace
		key += " (in another namespace)"
	}
	return route{key: key, plan: &l.owner.set.unknown}
}

// liesAt reports whether s is in the place and the namespace of a key.
func (s *slot) liesAt(k shape.XMLKey) bool {
	own := shape.ParseXMLKey(s.Key)
	return own.IsAttr == k.IsAttr && own.Space == k.Space
}

// takesAttribute reports whether s, which is not tagged attr, reads one all the same.
func (s *slot) takesAttribute() bool {
	kind := s.Shape.Kind()
	isObject := kind == target.Struct && (s.Shape.Type() == nil || !hasShorthand(s.Shape)) || kind == target.Map
	return !s.hasXMLTag && !isObject && !strings.HasPrefix(s.Key, "{")
}

func hasShorthand(s target.Shape) bool {
	for _, f := range s.Fields() {
		if f.Shorthand {
			return true
		}
	}
	return false
}

// distinctKey returns a key for n that is not its bare name.
func (n *name) distinctKey(isAttr bool) string {
	if !isAttr && n.space == "" {
		return "{}" + n.local
	}
	return shape.XMLKey{IsAttr: isAttr, Space: n.space, Local: n.local}.String()
}
