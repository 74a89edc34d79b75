package xmlcodec

import (
	"slices"

	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

func (r *reader) attributeMembers(e int, l *layout, children *gathering) {
	attributes := r.attributesOf(e)
	var others []*attribute
	var listed []*slot
	for i := range attributes {
		a := &attributes[i]
		to := l.routeOf(&a.name, true)
		isTaggedAttr := to.slot != nil && xmlkey.Parse(to.slot.Key).IsAttr
		if r.likeEncodingXML && to.slot != nil && !isTaggedAttr && l.kind == target.Struct {
			to = route{key: a.distinctKey(true), layout: &r.layouts.unknown}
		}
		isAskedFor := isTaggedAttr || to.slot != nil && a.isData()
		switch {
		case !isAskedFor && l.anyAttribute != nil:
			others = append(others, a)
			continue
		case !isAskedFor && !a.isData(), slices.Contains(listed, to.slot):
			continue
		case isTaggedAttr && r.likeEncodingXML:
		// Without a field to say which is meant, both a child and an attribute of one name are kept.
		case to.slot == nil && children.find(to.key) != nil, a.space != "" && to.key == a.local && hasUnprefixed(attributes, a.local):
			to.key = a.distinctKey(true)
		}
		if l.isValue {
			r.keyWithOrigin(to.key, a.at, e, origin{isAttr: true, space: a.space, prefix: a.prefix})
		} else {
			r.key(to.key, a.at)
		}
		switch {
		case isTaggedAttr && to.layout.kind == target.List && !to.layout.isGuess && (r.likeEncodingXML || to.layout.element(0).isAttr):
			listed = append(listed, to.slot)
			r.attributeList(attributes[i:], l, to)
		case a.local == "type" && a.space == instanceSpace && l.kind == target.Union:
			r.scalar(l.typeName(a.value), int(a.valueAt), to.layout)
		default:
			r.attributeValue(a, to.layout)
		}
	}
	if others != nil {
		r.key(xmlkey.AnyAttr, others[0].at)
		_ = r.b.BeginArray()
		for _, a := range others {
			r.attributeValue(a, l.layoutOf(l.anyAttribute).element(0))
		}
		_ = r.b.EndArray()
	}
}

// hasUnprefixed reports whether there is a lang beside an xml:lang, say. It looks at so
// few attributes that it cannot take quadratic time. Beyond them the two are duplicates.
func hasUnprefixed(attributes []attribute, local string) bool {
	const maxSearched = 64
	return slices.ContainsFunc(attributes[:min(len(attributes), maxSearched)], func(a attribute) bool { return a.prefix == "" && a.local == local })
}

// attributeList writes all the attributes that go to one field.
func (r *reader) attributeList(attributes []attribute, owner *layout, to route) {
	_ = r.b.BeginArray()
	for i := range attributes {
		if a := &attributes[i]; owner.routeOf(&a.name, true).slot == to.slot {
			r.attributeValue(a, to.layout.element(0))
		}
	}
	_ = r.b.EndArray()
}

func (r *reader) attributeValue(a *attribute, l *layout) {
	switch {
	case l.hasXMLMethods:
		_, _ = r.b.At(int(a.valueAt)).Box(rawAttribute(a.token()))
	case l.isAttr:
		_ = r.b.At(int(a.at)).BeginObject()
		_ = r.b.Key(l.all[0].Key)
		r.xmlName(&a.name, l.layoutOf(l.all[0]))
		_ = r.b.Key(l.all[1].Key)
		_ = r.b.String(a.value)
		_ = r.b.EndObject()
	default:
		r.scalar(a.value, int(a.valueAt), l)
	}
}
