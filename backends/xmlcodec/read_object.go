package xmlcodec

import (
	"encoding/xml"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// object writes the attributes, the text and the children of e as members. The
// children of any further elements are taken for its own, as the path a>b takes
// every b in every a.
func (r *reader) object(e int, l *layout, named naming, further ...int) {
	g := gathering{reader: r, start: len(r.groups)}
	g.addChildren(e, l)
	for _, other := range further {
		g.addChildren(other, l)
	}
	g.separateNamespaces(r.elements[e].space)

	if problem := r.misnamed(e, l, named); problem != "" {
		r.refuse(problem)
	} else if !g.canReadText(e, l) {
		r.refuseMixedContent(e)
	} else if r.b.BeginObject() == nil {
		r.attributeMembers(e, l, &g)
		r.textMember(e, l)
		r.partMembers(e, l)
		r.emptyMembers(e, l)
		for i, end := g.start, len(r.groups); i < end; i++ {
			// What innerxml has read is not unknown.
			if member := r.groups[i]; member.slot != nil || l.inner == nil || l.isOpen() {
				r.member(member, e, l)
			}
		}
		_ = r.b.EndObject()
	}
	clear(r.groups[g.start:])
	r.groups = r.groups[:g.start]
}

// misnamed says how e differs from the tag of the target's XMLName, or returns "".
func (r *reader) misnamed(e int, l *layout, named naming) string {
	if l.name == nil || l.kind == target.Union {
		return ""
	}
	want, _ := xmlkey.NameIn(l.name.Key)
	switch got := &r.elements[e].name; {
	case named == namedByType && want.Local != "" && want.Local != got.local && want.Local != got.prefix+":"+got.local:
		return fmt.Sprintf("the element must be <%s>", want.Local)
	case want.Space != "" && want.Space != got.space:
		return "the element must be in the namespace " + want.Space
	}
	return ""
}

// canReadText is false for mixed content. Text beside children can be read only if it
// is in one piece and there are fields for it and for them, so that nothing is lost.
func (g *gathering) canReadText(e int, l *layout) bool {
	if !g.hasText(e) || !g.hasChildren(e) || l.inner != nil {
		return true
	}
	isUnknown := func(member group) bool { return member.slot == nil }
	return l.text != nil && !g.elements[e].isTextDivided && !slices.ContainsFunc(g.groups[g.start:], isUnknown)
}

func (r *reader) textMember(e int, l *layout) {
	key, p := xmlkey.Text, &r.layouts.unknown
	// Where the fields are those of several cases of a union, some would not know the key.
	isOneType := l.kind != target.Union && l.shape.Type() != nil
	isLayout := !r.hasText(e) && (r.hasChildren(e) || r.textOf(e) == "")
	switch {
	case l.text != nil && (isOneType || !isLayout):
		p = l.layoutOf(l.text)
	case !r.hasText(e) && (!r.hasPreservedSpace(e) || len(l.all) > 0 && l.shorthand() == nil) || l.inner != nil:
		return
	case l.shorthand() != nil:
		key, p = l.shorthand().Key, l.layoutOf(l.shorthand())
	}
	if at := int32(r.textOffset(e)); l.isValue {
		r.keyWithOrigin(key, at, e, origin{})
	} else {
		r.key(key, at)
	}
	r.scalar(r.textOf(e), r.textOffset(e), p)
}

// emptyMembers serves an element such as <failure/> that a pointer to a struct reads. The element
// says that the struct is there, and has "" for each string that the struct needs.
func (r *reader) emptyMembers(e int, l *layout) {
	if !l.needsKeys || l.kind != target.Struct || r.hasText(e) || r.hasMembers(e) || !l.shape.IsBehindPointer() {
		return
	}
	for _, s := range l.all {
		isWritten := l.partFor(s) != nil || s.Shorthand && r.hasPreservedSpace(e)
		if !isWritten && !s.Optional && !s.IsTaggedRequired() && s.Shape.TakesEmptyText() {
			r.key(s.Key, r.elements[e].whole.start)
			_ = r.b.PlainText("")
		}
	}
}

func (r *reader) attributeMembers(e int, l *layout, children *gathering) {
	attributes := r.attributesOf(e)
	var others []*attribute
	for i := range attributes {
		a := &attributes[i]
		to := l.routeOf(&a.name, true)
		isAskedFor := to.slot != nil && (a.isData() || xmlkey.Parse(to.slot.Key).IsAttr)
		switch {
		case !isAskedFor && l.anyAttribute != nil:
			others = append(others, a)
			continue
		case !isAskedFor && !a.isData():
			continue
		// Without a field to say which is meant, both a child and an attribute of one name are kept.
		case to.slot == nil && children.find(to.key) != nil, a.space != "" && to.key == a.local && hasUnprefixed(attributes, a.local):
			to.key = a.distinctKey(true)
		}
		if l.isValue {
			r.keyWithOrigin(to.key, a.at, e, origin{isAttr: true, space: a.space, prefix: a.prefix})
		} else {
			r.key(to.key, a.at)
		}
		if to.layout.hasXMLMethods {
			_, _ = r.b.At(int(a.valueAt)).Box(rawAttribute(a.token()))
		} else {
			r.scalar(a.value, int(a.valueAt), to.layout)
		}
	}
	if others != nil {
		r.otherAttributes(others, l)
	}
}

// hasUnprefixed reports whether there is a lang beside an xml:lang, say. It looks at so
// few attributes that it cannot take quadratic time. Beyond them the two are duplicates.
func hasUnprefixed(attributes []attribute, local string) bool {
	const maxSearched = 64
	return slices.ContainsFunc(attributes[:min(len(attributes), maxSearched)], func(a attribute) bool { return a.prefix == "" && a.local == local })
}

// otherAttributes fills a []xml.Attr.
func (r *reader) otherAttributes(others []*attribute, l *layout) {
	attr := l.layoutOf(l.anyAttribute).element(0)
	r.key(xmlkey.AnyAttr, others[0].at)
	_ = r.b.BeginArray()
	for _, a := range others {
		_ = r.b.At(int(a.at)).BeginObject()
		_ = r.b.Key(attr.all[0].Key)
		r.xmlName(&a.name, attr.layoutOf(attr.all[0]))
		_ = r.b.Key(attr.all[1].Key)
		_ = r.b.String(a.value)
		_ = r.b.EndObject()
	}
	_ = r.b.EndArray()
}

// partMembers fills the fields for the name, the comments and the inner XML.
func (r *reader) partMembers(e int, l *layout) {
	at := r.elements[e].whole.start
	if l.name != nil && l.name.Shape.Type() == reflect.TypeFor[xml.Name]() {
		r.key(xmlkey.Name, at)
		r.xmlName(&r.elements[e].name, l.layoutOf(l.name))
	}
	if l.comment != nil && r.comments[e] != nil {
		r.key(xmlkey.Comment, at)
		_ = r.b.String(mem.View(r.comments[e]))
	}
	if inner := r.elements[e].inner; l.inner != nil {
		r.key(xmlkey.Inner, inner.start)
		_ = r.b.String(mem.View(r.source[inner.start:inner.end]))
	}
}

// xmlName fills an xml.Name. A key strategy may have renamed its two fields.
func (r *reader) xmlName(n *name, p *layout) {
	fields := p.all
	_ = r.b.BeginObject()
	_ = r.b.Key(fields[0].Key)
	_ = r.b.String(n.space)
	_ = r.b.Key(fields[1].Key)
	_ = r.b.String(n.local)
	_ = r.b.EndObject()
}
