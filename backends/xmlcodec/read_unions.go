package xmlcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/internal/xmltext"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// This file reads the two ways in which XML names the case of a union: by the name of the
// element, which is an ExternalTag, and by xsi:type.

// listsChoices reports whether l is a list of a union with an ExternalTag.
func (l *layout) listsChoices() bool {
	return l.kind == target.List && !l.isGuess && l.element(0).shape.HasExternalTag()
}

// slotForChoice returns the field that lists elements of a name, although no tag says so, or nil.
func (l *layout) slotForChoice(local string) *slot {
	for _, s := range l.all {
		if !s.hasXMLTag && l.layoutOf(s).listsChoices() && s.layout.element(0).caseTags[local] {
			return s
		}
	}
	return nil
}

// item writes an element that no key has named, as a value of a list.
func (r *reader) item(e int, l *layout) {
	if l.shape.HasExternalTag() && r.namesCase(e, l) {
		r.choice(e, l)
	} else {
		r.value(e, l, namedByType)
	}
}

// namesCase tells <circle/> from <Shape><circle/></Shape>, which is how a list at the root is written.
func (r *reader) namesCase(e int, union *layout) bool {
	local := r.elements[e].local
	isTag, hasTypeName := union.caseTags[local], strings.EqualFold(local, typeTag(union, "item").Local)
	holdsTag := r.hasChildren(e) && union.caseTags[r.elements[e+1].local] || union.caseTags[strings.Trim(r.textOf(e), xmltext.Space)]
	if isTag {
		return !hasTypeName || !holdsTag
	}
	return !hasTypeName && !holdsTag && !r.isNil(e)
}

// choice writes e as an object whose only key is the name of e.
func (r *reader) choice(e int, union *layout) {
	n, at := &r.elements[e].name, r.elements[e].whole.start
	if r.b.At(int(at)).BeginObject() == nil {
		r.elements[e].nextInGroup = 0
		r.member(group{union.routeOf(n, false), e, e}, e, union)
		_ = r.b.EndObject()
	}
}

// choices writes the elements under the key of a list. Each is a case, or holds any number of them.
func (r *reader) choices(g group, union *layout) {
	if r.b.BeginArray() != nil {
		return
	}
	for _, e := range slices.Collect(r.group(g.first)) {
		switch local := r.elements[e].local; {
		case g.key == xmlkey.Any:
			r.item(e, union)
		case union.caseTags[local] && !strings.EqualFold(local, xmlkey.Parse(g.key).Local):
			r.choice(e, union)
		case r.holdsChoices(e, union):
			for child := range r.children(e) {
				r.choice(child, union)
			}
		default:
			r.value(e, union, namedByKey)
		}
	}
	_ = r.b.EndArray()
}

// holdsChoices is false if all that e holds may be one value, such as a case that is a list.
func (r *reader) holdsChoices(e int, union *layout) bool {
	if r.hasText(e) || r.isNil(e) {
		return false
	}
	for child := range r.children(e) {
		n := &r.elements[child].name
		content := union.routeOf(n, false).layout
		mayRepeat := content.isList() || content.kind == target.Any || content.kind == target.Unknown || content.kind == target.Union
		if union.caseTags[n.local] && (!mayRepeat || n.local != r.elements[e+1].local) {
			return true
		}
	}
	return !r.hasMembers(e)
}

// typeName returns the value of xsi:type. Each document chooses its own prefixes, so a
// union's tag need not have one.
func (l *layout) typeName(value string) string {
	if _, local, _ := strings.Cut(value, ":"); l.caseTags[local] && !l.caseTags[value] {
		return local
	}
	return value
}
