package config

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/keys"
	"github.com/gocodable/gocodable/internal/wording"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A merger lays one layer over the tree of those before it.
type merger struct {
	*loader
	layer *layer
	// inYAMLNode is set inside a type whose UnmarshalYAML takes a yaml.Node. See spelling.
	inYAMLNode bool
	// earlierKeys has the keys that a map had before the layer added any, by their folded form.
	earlierKeys map[*node]map[string][]string
}

// shapes has the type of one value twice: in the layer's view, and in the merged one.
type shapes struct{ layer, merged target.Shape }

func (m *merger) mergeLayer(root *node) *node {
	doc := m.layer.doc
	if doc.IsBlank(0) || doc.Is(0, storage.KindNull) {
		return root
	}
	return m.merge(root, 0, shapes{m.layer.shape, m.shape})
}

// merge returns what value n of the layer makes of old, which may be nil.
func (m *merger) merge(old *node, n int, s shapes) *node {
	doc := m.layer.doc
	if _, _, content := descriptionOf(s.merged); content != nil && content.Foreign.ServesInline && !m.inYAMLNode {
		m.inYAMLNode = true
		defer func() { m.inYAMLNode = false }()
	}
	switch {
	case m.isElementAssignment(n):
		return m.mergeElement(old, n, s)
	case doc.Is(n, storage.KindObject) && !doc.IsBlank(n):
		return m.mergeObject(old, n, s)
	}
	if f, ok := shorthandOf(s.merged); ok && old.isObject() && isSection(s.merged) && takesAsShorthand(f, doc.Kind(n)) {
		own, _ := shorthandOf(s.layer)
		old.put(f.Key, m.merge(nil, n, shapes{own.Shape, f.Shape}))
		return old
	}
	if !doc.Is(n, storage.KindArray) {
		return m.scalar(n, s.merged)
	}
	list := &node{origin: origin{m.layer, n}, kind: storage.KindArray, shape: s.merged}
	if m.layer.appends && old != nil {
		list.elements = old.elements
	}
	for i, element := range doc.Elements(n) {
		list.elements = append(list.elements, m.merge(nil, element, s.ofElement(i)))
	}
	return list
}

func (s shapes) ofElement(i int) shapes {
	return shapes{elementOf(s.layer, i).Shape, elementOf(s.merged, i).Shape}
}

func takesAsShorthand(f target.Field, kind storage.Kind) bool {
	return kind != storage.KindNull && kind != storage.KindObject && (kind != storage.KindArray || f.Shape.Kind() == target.List)
}

func (m *merger) scalar(n int, s target.Shape) *node {
	doc := m.layer.doc
	value := &node{origin: origin{m.layer, n}, kind: doc.Kind(n), shape: s, doc: doc, n: n}
	switch {
	case doc.IsBlank(n):
		value.replace((*storage.Builder).Null)
	case len(m.layer.unexpanded) > 0 && m.layer.unexpanded[value.origin.variable()] != nil:
		value.fault = value.origin.fault(errors.ErrInvalidValue, m.layer.unexpanded[value.origin.variable()].Error())
	case m.expander != nil && m.layer.kind == fileLayer && doc.Is(n, storage.KindString):
		m.expander.expandNode(value)
	}
	return value
}

// replace gives a scalar another content.
func (o *node) replace(write func(*storage.Builder) error) {
	settings := storage.DefaultSettings()
	doc, err := storage.Build(&settings, func(w storage.Writer) error {
		b := w.(*storage.Builder)
		if tag := o.doc.Tag(o.n); tag != "" {
			_ = b.Tag(tag) // a Builder's first error sticks
		}
		return write(b)
	})
	if err != nil {
		o.fault = o.origin.fault(errors.ErrInvalidValue, "the value of a variable is not valid UTF-8")
		return
	}
	o.doc, o.n, o.kind = doc, 0, doc.Kind(0)
}

func (m *merger) mergeObject(old *node, n int, s shapes) *node {
	here, object := origin{m.layer, n}, old
	if old.isObject() {
		m.dropChangedCases(old, n, s)
	} else {
		object = newObject(here, s.merged)
	}
	if old != nil && !old.isObject() && old.kind != storage.KindNull {
		f, hasShorthand := shorthandOf(s.merged)
		switch {
		case hasShorthand && isSection(s.merged) && takesAsShorthand(f, old.kind):
			object.put(f.Key, old)
		case isSection(s.merged) || s.merged.Kind() == target.Map:
			old.reportNotObject()
		}
	}
	// An object with a tag keeps its origin, so that decoding still sees the tag.
	if last := object.origin.layer; last == nil || last.kind != fileLayer || m.layer.kind == fileLayer && last.doc.CustomTag(object.origin.n) == "" {
		object.origin = here
	}
	m.reportMisspeltKeys(n, s.layer)
	s = m.narrowToCase(object, n, s)
	object.shape = s.merged
	m.mergeMembers(object, n, s)
	return object
}

// reportNotObject is for a value that a later layer was to merge with. Without a fault, all that
// the earlier layer meant to say there would be lost in silence.
func (o *node) reportNotObject() {
	fault := o.origin.fault(nil, "")
	fault.Kind, fault.Expected, fault.Found = errors.ErrTypeMismatch, "object", o.kind.String()
	o.origin.layer.faults = append(o.origin.layer.faults, fault)
}

// reportMisspeltKeys is for a key such as Type beside a union's tag "type". Its own format would not
// read it, but the merged layers are decoded with loose keys, for the sake of variables.
func (m *merger) reportMisspeltKeys(n int, s target.Shape) {
	if m.layer.hasVariables() || !s.MatchesLoosely() || s.Kind() != target.Struct && s.Kind() != target.Union {
		return
	}
	for key := range m.layer.doc.Members(n) {
		text := string(m.layer.doc.Text(key))
		if f, _ := fieldFor(s, text); f.Declared {
			continue
		}
		for _, f := range s.Fields() {
			if isSameWord(text, f.Key) && m.layer.doc.Find(n, f.Key).First == 0 {
				fault := origin{m.layer, key}.fault(errors.ErrUnknownKey, "")
				fault.Suggestion = f.Key
				m.layer.faults = append(m.layer.faults, fault)
			}
		}
	}
}

func (m *merger) mergeMembers(object *node, n int, s shapes) {
	for key := range m.layer.doc.Members(n) {
		m.mergeMember(object, n, key, s)
	}
}

// mergeMember finds the field that a key is for, first in the layer's view and then in
// the merged one.
func (m *merger) mergeMember(object *node, parent, key int, s shapes) {
	text := string(m.layer.doc.Text(key))
	if m.layer.hasVariables() && s.merged.Kind() == target.Map && !m.layer.tree.IsInJSON(m.layer.doc.Path(key)) {
		text = m.earlierSpelling(object, key)
	}
	own, isKnown := fieldFor(s.layer, text)
	field, hasCounterpart, isTaken := own, true, false
	if own.Declared {
		field, hasCounterpart = counterpart(own, s.merged)
	} else if field, isTaken = s.merged.Member(text); field.Declared || isTaken && !isKnown {
		// It is a key only in another format, but decoding the tree would not know that.
		fault := origin{m.layer, key}.fault(errors.ErrUnknownKey, "")
		fault.Suggestion = closestKey(text, s.layer)
		m.reportUnknown(fault)
		return
	}
	if !hasCounterpart {
		m.mergeAcrossLayouts(object, parent, key, own, s)
		return
	}
	if !isKnown {
		field = target.Field{Key: text}
	}
	if _, _, content := descriptionOf(s.merged); content != nil && content.Key != nil && m.layer.doc.IsIntKey(key) {
		field.Key, _ = m.layer.doc.IntKeyText(key) // decoding reports a bad one
	}
	if content, ok := m.contentOfCase(object, parent, s); ok && text == unionOf(s.merged).ContentKey {
		own.Shape, field.Shape = content.layer, content.merged
	}
	next := member{key: m.spelling(text, field, s.merged), keyOrigin: origin{m.layer, key}, parent: parent, siblings: s.layer}
	m.set(object, next, field, own.Shape, isKnown)
}

// spelling returns the key by which a field is decoded from the tree. If it can, it keeps the
// key as it was typed, since hand-written code may ask for just that spelling.
func (m *merger) spelling(typed string, field target.Field, object target.Shape) string {
	if m.inYAMLNode && field.GoName() != "" {
		// The Decode method of a Node is go-yaml's, which passes over any other spelling in silence.
		if key, _, _ := strings.Cut(field.StructTag().Get("yaml"), ","); key != "" {
			return key
		}
		if m.layer.config.Rules.Tag != "yaml" {
			return strings.ToLower(field.GoName())
		}
	}
	if read, _ := object.Member(typed); field.Declared && (read.Key != field.Key || !read.Declared) {
		return field.Key
	}
	return typed
}

func (m *merger) reportUnknown(fault *errors.DecodingError) {
	if m.rejectsUnknownKeys() && !m.layer.hasVariables() {
		m.layer.faults = append(m.layer.faults, fault)
	} else {
		m.layer.warnings = append(m.layer.warnings, fault)
	}
}

// mergeAcrossLayouts deals with a struct that the tag of one format makes inline, while
// that of another gives it a key.
func (m *merger) mergeAcrossLayouts(object *node, parent, key int, own target.Field, s shapes) {
	if outer, ok := sectionWith(own, s, nil); ok {
		if !object.get(outer.Key).isObject() {
			object.put(outer.Key, newObject(origin{m.layer, parent}, outer.Shape))
		}
		m.mergeMember(object.get(outer.Key), parent, key, shapes{s.layer, outer.Shape})
		return
	}
	switch doc := m.layer.doc; {
	case doc.IsBlank(key + 1):
	case doc.Is(key+1, storage.KindObject) && own.Shape.UnderlyingKind() == target.Struct:
		m.mergeMembers(object, key+1, shapes{own.Shape, s.merged})
	default:
		m.layer.faults = append(m.layer.faults, origin{m.layer, key}.fault(errors.ErrInvalidValue,
			"the field's tags for different formats disagree on where its value lies; give it a codable tag"))
	}
}

// sectionWith returns the struct that holds f in the merged view, and is inline in the layer's.
func sectionWith(f target.Field, s shapes, enclosing []reflect.Type) (target.Field, bool) {
	for _, section := range s.merged.Fields() {
		if _, hasKey := counterpart(section, s.layer); hasKey || slices.Contains(enclosing, section.Shape.Type()) {
			continue
		}
		_, isDirect := counterpart(f, section.Shape)
		if _, isDeeper := sectionWith(f, shapes{s.layer, section.Shape}, append(enclosing, section.Shape.Type())); isDirect || isDeeper {
			return section, true
		}
	}
	return target.Field{}, false
}

// set merges the value of the layer's member into the object's member for a field.
func (m *merger) set(object *node, next member, field target.Field, layerShape target.Shape, isKnown bool) {
	doc, n := m.layer.doc, next.keyOrigin.n+1
	current := m.memberFor(object, field)
	var old *node
	if current != nil && !current.isRemoved {
		old = current.value
	}
	if m.isRepeated(current, next) {
		fault := next.keyOrigin.fault(errors.ErrDuplicateKey, "")
		fault.Previous = current.keyOrigin.position()
		m.layer.faults = append(m.layer.faults, fault)
	}
	isEmptyVariable := m.layer.hasVariables() && doc.IsEmptyUnquoted(n) && isKnown && !field.Shape.TakesEmptyText()
	switch {
	case isEmptyVariable, doc.IsBlank(n) && (field.Declared || old != nil):
		return
	case doc.IsBlank(n) && isSection(field.Shape) && !field.Shape.Nullable():
		next.value = newObject(origin{m.layer, n}, field.Shape)
	case doc.Is(n, storage.KindNull) && (doc.CustomTag(n) == "" || m.config.IgnoreTags):
		// The null of an unknown key stays, to be reported.
		// So does one that hand-written code may read before a rest field does.
		isUnknown := !isKnown && (old == nil || object.shape.Kind() != target.Unknown) ||
			!field.Declared && old == nil && object.shape.SharesKeysWithMethods()
		next.value, next.isRemoved = m.scalar(n, field.Shape), !m.isNullAValue(field, old) && !isUnknown
	default:
		next.value = m.merge(old, n, shapes{layerShape, field.Shape})
	}
	if old == nil && field.Declared && field.Optional && m.saysNothing(next.value, n) {
		return
	}
	if current == nil {
		current = object.add(field.Key, new(member))
	} else if m.layer.hasVariables() {
		next.key = current.key // a variable has no spelling of its own
	}
	*current, object.byKey = next, nil
	if hasOwnKeys(object.shape) {
		object.rememberWord(current)
	}
}

// isNullAValue reports whether a null is the field's value, as it is outside this package. Otherwise
// it takes back what the earlier layers have said, which leaves the field its default.
func (m *merger) isNullAValue(field target.Field, old *node) bool {
	switch {
	case !field.Shape.Nullable():
		return false
	case field.Declared && !field.Optional: // there is no default to return to
		return true
	case field.Declared && m.layer.kind == assignmentLayer:
		return false
	}
	return old == nil || field.Declared && old.kind == storage.KindNull
}

// saysNothing reports whether every key of object n was left empty, which must not bring an
// optional struct into being. But a file that leaves a required key empty is to be told so.
func (m *merger) saysNothing(object *node, n int) bool {
	if !object.isObject() || m.layer.doc.Len(n) == 0 || len(object.members) > 0 {
		return false
	}
	return m.layer.hasVariables() || !hasRequiredKey(object.shape)
}

func hasRequiredKey(s target.Shape) bool {
	return slices.ContainsFunc(s.Fields(), func(f target.Field) bool {
		return !f.Optional && (!isSection(f.Shape) || f.Shape.Nullable() || hasRequiredKey(f.Shape))
	})
}

// earlierSpelling returns the key of a map as an earlier layer has it, so that APP_LABELS_TEAM
// overrides a file's "team". Where several keys could be meant, it reports a fault.
func (m *merger) earlierSpelling(object *node, key int) string {
	text := string(m.layer.doc.Text(key))
	if object.get(text) != nil || strings.ContainsFunc(text, unicode.IsLower) {
		return text
	}
	if m.earlierKeys[object] == nil {
		m.earlierKeys[object] = map[string][]string{}
		for _, other := range object.members {
			if folded := keys.Fold(other.key); other.keyOrigin.layer != m.layer && !other.isRemoved {
				m.earlierKeys[object][folded] = append(m.earlierKeys[object][folded], other.key)
			}
		}
	}
	switch alike := m.earlierKeys[object][keys.Fold(text)]; {
	case len(alike) == 1:
		return alike[0]
	case len(alike) > 1:
		m.layer.faults = append(m.layer.faults, origin{m.layer, key}.fault(errors.ErrInvalidValue,
			"the map has this key in several spellings; write the one that is meant in the variable's name"))
	}
	return text
}

func (m *merger) isRepeated(current *member, next member) bool {
	return current != nil && current.keyOrigin.layer == m.layer && current.parent == next.parent && !m.config.LastKeyWins
}

// hasOwnKeys reports whether hand-written code decides which keys an object has.
func hasOwnKeys(s target.Shape) bool {
	return s.Kind() == target.Unknown && s.UnderlyingKind() != target.Map
}

// memberFor returns the object's member for a field, or nil. A key that only hand-written
// code knows has no field to go by, so a variable such as APP_DB_DSN meets it in any spelling.
func (m *merger) memberFor(object *node, field target.Field) *member {
	if current := object.byID[field.Key]; current != nil || field.Declared || !hasOwnKeys(object.shape) {
		return current
	}
	if alike := object.byWord[wordOf(field.Key)]; alike != nil && (m.layer.hasVariables() || alike.keyOrigin.layer.hasVariables()) {
		return alike
	}
	return nil
}

// isElementAssignment reports whether n stands for an index, as in ports[0]=80.
func (m *merger) isElementAssignment(n int) bool {
	doc := m.layer.doc
	return m.layer.kind == assignmentLayer && doc.Is(n, storage.KindObject) && doc.Len(n) == 1 && doc.IsIntKey(n+1)
}

// mergeElement changes one element of a list, or adds one at its end.
func (m *merger) mergeElement(old *node, n int, s shapes) *node {
	list := old
	if old == nil || old.kind != storage.KindArray {
		list = &node{origin: origin{m.layer, n}, kind: storage.KindArray, shape: s.merged}
		if old != nil && s.merged.TakesOneElement() {
			list.elements = []*node{old}
		}
	}
	switch i, _ := strconv.Atoi(string(m.layer.doc.Text(n + 1))); {
	case i < len(list.elements):
		list.elements[i] = m.merge(list.elements[i], n+2, s.ofElement(i))
	case i == len(list.elements):
		list.elements = append(list.elements, m.merge(nil, n+2, s.ofElement(i)))
	default:
		detail := fmt.Sprintf("the earlier layers give the list %s", wording.Count(len(list.elements), "element"))
		m.layer.faults = append(m.layer.faults, origin{m.layer, n}.fault(errors.ErrRange, detail))
	}
	return list
}
