package xmlcodec

import (
	"encoding/xml"
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// object writes the attributes, the text and the children of e as members. The
// children of any further elements are taken for its own, as the path a>b takes
// every b in every a. Under LikeEncodingXML so are their attributes, and the last has the text.
func (r *reader) object(e int, l *layout, named naming, further ...int) {
	g := gathering{reader: r, start: len(r.groups)}
	g.addChildren(e, l)
	for _, other := range further {
		g.addChildren(other, l)
	}
	if !r.likeEncodingXML {
		g.separateNamespaces(r.elements[e].space)
	}

	if problem := r.misnamed(e, l, named); problem != "" {
		r.refuse(problem)
	} else if !g.canReadText(e, l) {
		r.refuseMixedContent(e)
	} else if r.b.BeginObject() == nil {
		r.attributeMembers(e, l, &g)
		for i := 0; r.likeEncodingXML && i < len(further); i++ {
			e = further[i]
			r.attributeMembers(e, l, &g)
		}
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

// canReadText is false for mixed content that would be garbled. A field takes text beside children
// only if it is in one piece and there are fields for them too. Without such a field the text is
// an unknown key to a struct, and a list of pieces to an any.
func (g *gathering) canReadText(e int, l *layout) bool {
	if !g.hasText(e) || !g.hasChildren(e) || l.inner != nil || g.likeEncodingXML {
		return true
	}
	if l.text == nil {
		taker := l.layoutFor(xmlkey.Text)
		return taker.kind == target.Any || taker == &g.layouts.unknown && l.kind == target.Struct && !l.isGuess && l.shorthand() == nil
	}
	isUnknown := func(member group) bool { return member.slot == nil }
	return len(g.textPieces(e)) == 1 && !slices.ContainsFunc(g.groups[g.start:], isUnknown)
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
	if r.hasChildren(e) && l.text == nil && l.layoutFor(key).kind == target.Any {
		_ = r.b.BeginArray()
		for _, piece := range r.textPieces(e) {
			_ = r.b.PlainText(piece)
		}
		_ = r.b.EndArray()
		return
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

// partMembers fills the fields for the name, the comments and the inner XML.
func (r *reader) partMembers(e int, l *layout) {
	at := r.elements[e].whole.start
	if l.name != nil && l.name.Shape.Type() == reflect.TypeFor[xml.Name]() {
		r.key(xmlkey.Name, at)
		r.xmlName(&r.elements[e].name, l.layoutOf(l.name))
	}
	if l.hasInlineMethod && r.likeEncodingXML {
		r.key(wholeElement, at)
		_, _ = r.b.Box(rawElements{r.rawElement(e)})
	}
	if l.comment != nil && (r.comments[e] != nil || r.likeEncodingXML && l.comment.Shape.Type().Kind() == reflect.String) {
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
