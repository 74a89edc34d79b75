package xmlcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// A route says where a child or an attribute goes.
type route struct {
	key    string
	layout *layout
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

func (l *layout) routeOf(n *name, isAttr bool) route {
	if len(l.all) == 0 {
		return route{key: n.local, layout: l.layoutFor(n.local)}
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
	var candidates []xmlkey.Key
	if n.space != "" {
		candidates = append(candidates, xmlkey.Key{IsAttr: isAttr, Space: n.space, Local: n.local})
	}
	if n.prefix != "" {
		candidates = append(candidates, xmlkey.Key{IsAttr: isAttr, Local: n.prefix + ":" + n.local})
	}
	bare := l.find(n.local)
	for _, want := range append(candidates, xmlkey.Key{IsAttr: isAttr, Local: n.local}) {
		key := want.String()
		s := l.find(key)
		if s == nil || !s.liesAt(want) {
			continue
		}
		// The bare name makes the better path for a fault. It is also the key that a
		// DecodeFrom asks for, and the tag of a union.
		if isUnionTag := bare != nil && l.kind == target.Union && bare == l.all[0]; bare == s || isUnionTag {
			key = n.local
		}
		return route{key, l.layoutOf(s), s}
	}
	switch prefixed := l.byKey[n.prefix+":"+n.local]; {
	case isAttr && prefixed != nil && prefixed.takesAttribute(): // as for InternalTag("xsi:type")
		return route{prefixed.Key, l.layoutOf(prefixed), prefixed}
	case bare == nil:
		if s := l.slotForChoice(n.local); s != nil && !isAttr && l.layoutFor(n.local) == &l.cache.unknown {
			return route{s.Key, s.layout, s}
		}
		return route{key: n.local, layout: l.layoutFor(n.local)}
	case isAttr && bare.takesAttribute() && !n.isDeclaration():
		return route{n.local, l.layoutOf(bare), bare}
	}
	// The field of this name is for another namespace or place, so the key must differ.
	key := n.distinctKey(isAttr)
	if l.find(key) != nil { // the engine ignores letter case, which counts in a namespace
		key += " (in another namespace)"
	}
	return route{key: key, layout: &l.cache.unknown}
}

// liesAt reports whether s is in the place and the namespace of a key.
func (s *slot) liesAt(k xmlkey.Key) bool {
	own := xmlkey.Parse(s.Key)
	return own.IsAttr == k.IsAttr && own.Space == k.Space
}

// takesAttribute reports whether s, which is not tagged attr, reads one all the same.
func (s *slot) takesAttribute() bool {
	kind, isShorthand := s.Shape.Kind(), func(f target.Field) bool { return f.Shorthand }
	isObject := kind == target.Struct && (s.Shape.Type() == nil || !slices.ContainsFunc(s.Shape.Fields(), isShorthand)) || kind == target.Map
	return !s.hasXMLTag && !isObject && !strings.HasPrefix(s.Key, "{")
}

// distinctKey returns a key for n that is not its bare name.
func (n *name) distinctKey(isAttr bool) string {
	if !isAttr && n.space == "" {
		return "{}" + n.local
	}
	return xmlkey.Key{IsAttr: isAttr, Space: n.space, Local: n.local}.String()
}
