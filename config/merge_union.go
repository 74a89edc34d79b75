package config

import (
	"slices"

	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// unionOf returns the union that an option has made of a type, or nil.
func unionOf(s target.Shape) *model.Union { return placeOf(s).Union() }

// dropChangedCases removes what the earlier layers have said about a case of a union, if
// object n of the layer is of another case. The union may be the whole object, or inline in it.
func (m *merger) dropChangedCases(object *node, n int, s shapes) {
	if u := unionOf(s.merged); u != nil && m.changesCase(object, n, u, s) {
		become(object, origin{}, storage.KindObject, s.merged)
	}
	own := placeOf(s.merged).Struct()
	for i := 0; own != nil && i < len(own.Fields); i++ {
		f := &own.Fields[i]
		if f.Role != model.SharedRole {
			continue
		}
		inline := target.Of(f.Type.Place().Target())
		if u := unionOf(inline); u == nil || u.Style == model.Untagged || !m.changesCase(object, n, u, s) {
			continue
		}
		for old := range m.Children(object) {
			isOwn := own.Keys.Lookup(old.Key).Field >= 0
			if _, isOfUnion := inline.Member(old.Key); isOfUnion && !isOwn {
				old.Data.isRemoved = true
			}
		}
	}
}

func (m *merger) changesCase(object *node, n int, u *model.Union, s shapes) bool {
	if u.Style == model.Untagged {
		return !m.findFit(object, n, u, s)
	}
	oldTag, hadTag := m.tagOfObject(object, u)
	newTag, hasTag := m.tagInLayer(n, u)
	if !hadTag && u.ForMissingTag != nil { // the earlier layers have chosen that case
		newCase := u.Find([]byte(newTag))
		return hasTag && (newCase == nil || newCase.GoType != u.ForMissingTag.GoType)
	}
	return hadTag && hasTag && oldTag != newTag
}

func (s shapes) ofCase(c *model.Case) shapes {
	return shapes{s.layer.For(c.GoType), s.merged.For(c.GoType)}
}

// findFit reports whether a case reads all the keys of the object and of value n. It remembers
// that case, so that each of many layers need not go through all the keys before it.
func (m *merger) findFit(object *node, n int, u *model.Union, s shapes) bool {
	if c := m.lastFit[object]; c != nil && m.fitsLayer(n, s.ofCase(c)) {
		return true
	}
	delete(m.lastFit, object)
	for i := range u.Cases {
		if c := &u.Cases[i]; m.fitsLayer(n, s.ofCase(c)) && m.fitsObject(object, s.ofCase(c)) {
			m.lastFit[object] = c
			return true
		}
	}
	return false
}

func (m *merger) fitsLayer(n int, s shapes) bool {
	for key := range m.layer.doc.Members(n) {
		if _, ok := fieldFor(s.layer, string(m.layer.doc.Text(key))); !ok {
			return false
		}
	}
	return true
}

func (m *merger) fitsObject(object *node, s shapes) bool {
	return !m.hasPart(object, func(old *node) bool {
		_, ok := s.merged.Member(old.Data.spelling)
		return !ok
	})
}

func (m *merger) tagOfObject(object *node, u *model.Union) (tag string, ok bool) {
	if u.Style == model.ExternalTag {
		return firstTag(u, func(tag string) bool { return m.get(object, tag) != nil })
	}
	return tagOf(m.get(object, u.TagKey), u)
}

// firstTag returns the first of the union's tags that passes the test.
func firstTag(u *model.Union, test func(tag string) bool) (tag string, ok bool) {
	if i := slices.IndexFunc(u.Tags, test); i >= 0 {
		return u.Tags[i], true
	}
	return "", false
}

func (m *merger) tagInLayer(n int, u *model.Union) (tag string, ok bool) {
	doc := m.layer.doc
	if u.Style == model.ExternalTag {
		return firstTag(u, func(tag string) bool {
			key := doc.Find(n, tag).Last
			return key != 0 && !doc.Is(key+1, storage.KindNull) // a null removes one case, and so does not choose it
		})
	}
	if key := doc.Find(n, u.TagKey).Last; key != 0 && doc.Kind(key+1) < storage.KindArray {
		var value node
		m.setScalar(&value, key+1, target.Shape{})
		return tagOf(&value, u)
	}
	return "", false
}

// tagOf returns a tag as the union spells it, or else as it was typed.
func tagOf(value *node, u *model.Union) (tag string, ok bool) {
	if value == nil || value.Data.kind >= storage.KindArray || value.Data.kind == storage.KindNull {
		return "", false
	}
	doc, n := contentOf(value)
	if doc.IsEmptyUnquoted(n) {
		return "", false
	}
	scalar, err := doc.Scalar(n, u.TagKind)
	if tag, ok := firstTag(u, func(tag string) bool { return enum.Has([]string{tag}, scalar) }); ok {
		return tag, true
	}
	return string(scalar.Text()), err == nil
}

// caseOf returns the case that the layer, or else the earlier ones, have chosen by a tag.
func (m *merger) caseOf(object *node, n int, u *model.Union) *model.Case {
	tag, ok := m.tagInLayer(n, u)
	if !ok {
		tag, ok = m.tagOfObject(object, u)
	}
	if !ok {
		return u.ForMissingTag
	}
	return u.Find([]byte(tag))
}

// chosenCase returns the shapes of the case, if the object is a union of the style and its tag is
// known, and otherwise s. Two cases may have different types under one key, which the union cannot describe.
func (m *merger) chosenCase(object *node, n int, s shapes, style model.TagStyle) (chosen shapes, ok bool) {
	if u := unionOf(s.merged); u != nil && u.Style == style {
		if c := m.caseOf(object, n, u); c != nil {
			return s.ofCase(c), true
		}
	}
	return s, false
}
