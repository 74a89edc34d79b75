package config

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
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

func (m *merger) mergeLayer() {
	if doc := m.layer.doc; !doc.IsBlank(0) && !doc.Is(0, storage.KindNull) {
		m.merge(m.root, 0, shapes{m.layer.shape, m.shape})
	}
}

// merge lays value n of the layer over a node, which need not be set.
func (m *merger) merge(into *node, n int, s shapes) {
	doc := m.layer.doc
	m.spendFor(n)
	if doc.Kind(n) < storage.KindArray && !isObject(into) { // most values, which need no look at their type
		m.setScalar(into, n, s.merged)
		return
	}
	if content := placeOf(s.merged).Content(); content != nil && content.Foreign.ServesInline && !m.inYAMLNode {
		m.inYAMLNode = true
		defer func() { m.inYAMLNode = false }()
	}
	switch f, hasShorthand := shorthandOf(s.merged); {
	case m.isElementAssignment(n):
		m.mergeElements(into, n, s)
	case doc.Is(n, storage.KindObject) && !doc.IsBlank(n):
		m.mergeObject(into, n, s)
	case hasShorthand && isObject(into) && isSection(s.merged) && takesAsShorthand(f, doc.Kind(n)):
		own, _ := shorthandOf(s.layer)
		member := m.put(into, f.Key)
		member.Data.kind = storage.KindInvalid
		m.merge(member, n, shapes{own.Shape, f.Shape})
	case doc.Is(n, storage.KindArray):
		if !m.layer.appends || into.Data.kind != storage.KindArray {
			become(into, origin{}, storage.KindArray, s.merged)
		}
		into.Origin = origin{m.layer, n}
		for i, element := range doc.Elements(n) {
			if m.budget.Left() < 0 {
				return
			}
			m.merge(m.Append(into), element, s.ofElement(i))
		}
	default:
		m.setScalar(into, n, s.merged)
	}
}

// spendFor counts what the tree has grown by, and what value n will take beside its node. The
// loops over elements and members stop once too much is spent.
func (m *merger) spendFor(n int) {
	const containerBytes = 160 // for its shape and its holder
	if m.budget.Spend(m.Growth()); m.layer.doc.Kind(n) >= storage.KindArray {
		m.budget.Spend(containerBytes)
	}
}

func (s shapes) ofElement(i int) shapes {
	return shapes{elementOf(s.layer, i).Shape, elementOf(s.merged, i).Shape}
}

func takesAsShorthand(f target.Field, kind storage.Kind) bool {
	return kind != storage.KindNull && kind != storage.KindObject && (kind != storage.KindArray || f.Shape.Kind() == target.List)
}

func (m *merger) setScalar(into *node, n int, s target.Shape) {
	doc, here := m.layer.doc, origin{m.layer, n}
	switch become(into, here, doc.Kind(n), s); {
	case doc.IsBlank(n):
		become(into, here, storage.KindNull, s)
	case len(m.layer.unexpanded) > 0 && m.layer.unexpanded[here.variable()] != nil:
		into.Data.replacement = &replacement{fault: here.fault(errors.ErrInvalidValue, m.layer.unexpanded[here.variable()].Error())}
	case m.expander != nil && m.layer.kind == fileLayer && doc.Is(n, storage.KindString):
		into.Data.replacement = m.expander.expandValue(here)
	}
}

func (m *merger) mergeObject(object *node, n int, s shapes) {
	here := origin{m.layer, n}
	if isObject(object) {
		m.dropChangedCases(object, n, s)
	} else {
		m.makeObject(object, here, s.merged)
	}
	// An object with a tag keeps its origin, so that decoding still sees the tag.
	if last := object.Origin.layer; last == nil || last.kind != fileLayer || m.layer.kind == fileLayer && last.doc.CustomTag(object.Origin.n) == "" {
		object.Origin = here
	}
	m.reportMisspeltKeys(n, s.layer)
	s, _ = m.chosenCase(object, n, s, model.InternalTag)
	*object.Data.shape = s.merged
	m.mergeMembers(object, n, s)
}

// makeObject replaces a value that is no object. If that is the shorthand of one, it stays as its member.
func (m *merger) makeObject(n *node, from origin, s target.Shape) {
	delete(m.lastFit, n)
	hasValue := isSet(n) && n.Data.kind != storage.KindNull
	switch f, hasShorthand := shorthandOf(s); {
	case hasValue && hasShorthand && isSection(s) && takesAsShorthand(f, n.Data.kind):
		m.wrap(n, f.Key, from, storage.KindObject, s)
		return
	case hasValue && (isSection(s) || s.Kind() == target.Map):
		// Without a fault, all that the earlier layer meant to say there would be lost in silence.
		fault := n.Origin.fault(nil, "")
		fault.Kind, fault.Expected, fault.Found = errors.ErrTypeMismatch, "object", n.Data.kind.String()
		n.Origin.layer.faults = append(n.Origin.layer.faults, fault)
	}
	become(n, from, storage.KindObject, s)
}

// reportMisspeltKeys is for a key such as Type beside a union's tag "type". Its own format would not
// read it, but the merged layers are decoded with loose keys, for the sake of variables.
func (m *merger) reportMisspeltKeys(n int, s target.Shape) {
	if m.layer.hasVariables() || !s.MatchesLoosely() || s.Kind() != target.Struct && s.Kind() != target.Union {
		return
	}
	var fields []target.Field
	for key := range m.layer.doc.Members(n) {
		text := string(m.layer.doc.Text(key))
		if f, _ := fieldFor(s, text); f.Declared {
			continue
		}
		if fields == nil {
			fields = s.Fields()
		}
		for _, f := range fields {
			if isSameWord(text, f.Key) && m.layer.doc.Find(n, f.Key).First == 0 {
				fault := origin{m.layer, key}.fault(errors.ErrUnknownKey, "")
				fault.Suggestion = f.Key
				m.layer.faults = append(m.layer.faults, fault)
			}
		}
	}
}

func (m *merger) mergeMembers(object *node, n int, s shapes) {
	parent := &holder{n, s.layer}
	for key := range m.layer.doc.Members(n) {
		if !m.budget.Spend(m.Growth() + int64(len(m.layer.doc.Text(key)))) {
			return
		}
		m.mergeMember(object, parent, key, s)
	}
}

// mergeMember finds the field that a key is for, first in the layer's view and then in
// the merged one.
func (m *merger) mergeMember(object *node, parent *holder, key int, s shapes) {
	text := string(m.layer.doc.Text(key))
	if m.layer.hasVariables() && s.merged.Kind() == target.Map && !m.layer.tree.IsInJSON(m.layer.doc.Path(key)) {
		text = m.earlierSpelling(object, key)
	}
	own, isKnown := fieldFor(s.layer, text)
	if object == m.root && text == "$schema" && !own.Declared && own.Shape.Kind() != target.Any {
		return // it is for the user's editor
	}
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
	if m.layer.doc.IsIntKey(key) && s.merged.UnderlyingKind() == target.Map {
		field.Key, _ = m.layer.doc.IntKeyText(key) // decoding reports a bad one
	}
	if content, ok := m.chosenCase(object, parent.n, s, model.AdjacentTag); ok && text == unionOf(s.merged).ContentKey {
		own.Shape, field.Shape = content.layer, content.merged
	}
	m.set(object, layerKey{key, m.spelling(text, field, s.merged), parent, own.Shape, isKnown}, field)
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
func (m *merger) mergeAcrossLayouts(object *node, parent *holder, key int, own target.Field, s shapes) {
	if outer, ok := sectionWith(own, s, nil); ok {
		if !isObject(m.get(object, outer.Key)) {
			become(m.put(object, outer.Key), origin{m.layer, parent.n}, storage.KindObject, outer.Shape)
		}
		m.mergeMember(m.get(object, outer.Key), parent, key, shapes{s.layer, outer.Shape})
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

// A layerKey is the key of one member in the layer.
type layerKey struct {
	n        int
	spelling string
	holder   *holder
	// shape is that of the value in the layer's view, and isKnown says whether that view reads the key.
	shape   target.Shape
	isKnown bool
}

// set merges the value of the layer's member into the object's member for a field.
func (m *merger) set(object *node, key layerKey, field target.Field) {
	doc, n, member := m.layer.doc, key.n+1, m.memberFor(object, field)
	before, wasSet := *member, isSet(member)
	if member.Data.holder == key.holder && !m.config.LastKeyWins {
		fault := origin{m.layer, key.n}.fault(errors.ErrDuplicateKey, "")
		fault.Previous = member.KeyOrigin.position()
		m.layer.faults = append(m.layer.faults, fault)
	}

	if m.layer.kind == defaultsLayer && field.Declared {
		member.Data.fallback = &origin{m.layer, n}
	}
	isEmptyVariable := m.layer.hasVariables() && doc.IsEmptyUnquoted(n) && key.isKnown && !field.Shape.TakesEmptyText()
	switch {
	case isEmptyVariable, doc.IsBlank(n) && (field.Declared || wasSet):
		return
	case doc.IsBlank(n) && isSection(field.Shape) && !field.Shape.Nullable():
		become(member, origin{m.layer, n}, storage.KindObject, field.Shape)
	case doc.Is(n, storage.KindNull) && (doc.CustomTag(n) == "" || m.config.IgnoreTags):
		// The null of an unknown key stays, to be reported.
		// So does one that hand-written code may read before a rest field does.
		isUnknown := !key.isKnown && (!wasSet || shapeOf(object).Kind() != target.Unknown) ||
			!field.Declared && !wasSet && shapeOf(object).SharesKeysWithMethods()
		m.setScalar(member, n, field.Shape)
		member.Data.isRemoved = !m.isNullAValue(field, &before) && !isUnknown
		if fallback := member.Data.fallback; fallback != nil && member.Data.isRemoved {
			(&merger{loader: m.loader, layer: fallback.layer}).merge(member, fallback.n, shapes{field.Shape, field.Shape})
		}
	default:
		if !wasSet {
			member.Data.kind = storage.KindInvalid // what was removed is not merged with
		}
		m.merge(member, n, shapes{key.shape, field.Shape})
	}
	if !wasSet && field.Declared && field.Optional && m.saysNothing(member, n) {
		member.Clear()
		member.Origin, member.Data = before.Origin, before.Data
		return
	}

	if member.Data.spelling == "" || !m.layer.hasVariables() { // a variable has no spelling of its own
		member.Data.spelling = key.spelling
	}
	member.KeyOrigin, member.Data.holder = origin{m.layer, key.n}, key.holder
	if hasOwnKeys(shapeOf(object)) {
		const entryBytes = 96
		m.budget.Spend(entryBytes + int64(len(member.Data.spelling)))
		m.byWord[wordIn{object, wordOf(member.Data.spelling)}] = member
	}
}

// isNullAValue reports whether a null is the field's value, as it is outside this package. Otherwise
// it takes back what the earlier layers have said, which leaves the field its default.
func (m *merger) isNullAValue(field target.Field, old *node) bool {
	switch {
	case !field.Shape.Nullable():
		return false
	case field.Declared && !field.Optional && old.Data.fallback == nil: // there is no default to return to
		return true
	case field.Declared && m.layer.kind == assignmentLayer:
		return false
	}
	return !isSet(old) || field.Declared && (old.Data.kind == storage.KindNull || old.Origin.layer != nil && old.Origin.layer.kind == defaultsLayer)
}

// saysNothing reports whether every key of object n was left empty, which must not bring an
// optional struct into being. But a file that leaves a required key empty is to be told so.
func (m *merger) saysNothing(object *node, n int) bool {
	if !isObject(object) || m.layer.doc.Len(n) == 0 {
		return false
	}
	for member := range m.Children(object) {
		if member.Data.kind != storage.KindInvalid {
			return false
		}
	}
	return m.layer.hasVariables() || !hasRequiredKey(shapeOf(object))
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
	if m.get(object, text) != nil || strings.ContainsFunc(text, unicode.IsLower) {
		return text
	}
	if m.earlierKeys[object] == nil {
		m.earlierKeys[object] = map[string][]string{}
		for other := range m.Children(object) {
			if folded := foldKey(other.Key); other.KeyOrigin.layer != m.layer && isSet(other) {
				m.earlierKeys[object][folded] = append(m.earlierKeys[object][folded], other.Key)
			}
		}
	}
	switch alike := m.earlierKeys[object][foldKey(text)]; {
	case len(alike) == 1:
		return alike[0]
	case len(alike) > 1:
		m.layer.faults = append(m.layer.faults, origin{m.layer, key}.fault(errors.ErrInvalidValue,
			"the map has this key in several spellings; write the one that is meant in the variable's name"))
	}
	return text
}

// foldKey makes the key eu-west the same as EU_WEST, since a shell takes no other separator in a name.
func foldKey(key string) string { return toUnderscores.Replace(keys.Fold(key)) }

var toUnderscores = strings.NewReplacer("-", "_", ".", "_")

// hasOwnKeys reports whether hand-written code decides which keys an object has.
func hasOwnKeys(s target.Shape) bool {
	return s.Kind() == target.Unknown && s.UnderlyingKind() != target.Map
}

// memberFor returns the object's member for a field, which is not set if it is new. A key that only
// hand-written code knows has no field to go by, so a variable such as APP_DB_DSN meets it in any spelling.
func (m *merger) memberFor(object *node, field target.Field) *node {
	if member := m.Find(object, field.Key); member != nil {
		return member
	}
	if !field.Declared && hasOwnKeys(shapeOf(object)) {
		if alike := m.alike(object, field.Key); alike != nil && (m.layer.hasVariables() || alike.KeyOrigin.layer.hasVariables()) {
			return alike
		}
	}
	return m.Add(object, field.Key)
}

// isElementAssignment reports whether the keys of n are indexes, as in ports[0]=80 or PORTS_0=80.
func (m *merger) isElementAssignment(n int) bool {
	doc := m.layer.doc
	return (m.layer.kind == assignmentLayer || m.layer.hasVariables()) && doc.Is(n, storage.KindObject) && doc.Len(n) > 0 && doc.IsIntKey(n+1)
}

// mergeElements changes elements of a list, or adds them at its end.
func (m *merger) mergeElements(list *node, n int, s shapes) {
	switch here := (origin{m.layer, n}); {
	case list.Data.kind == storage.KindArray:
	case isSet(list) && s.merged.TakesOneElement():
		m.wrap(list, "", here, storage.KindArray, s.merged)
	default:
		become(list, here, storage.KindArray, s.merged)
	}
	for key, value := range m.layer.doc.Members(n) {
		switch i, _ := strconv.Atoi(string(m.layer.doc.Text(key))); {
		case i < list.Len():
			m.merge(m.Element(list, i), value, s.ofElement(i))
		case i == list.Len():
			m.merge(m.Append(list), value, s.ofElement(i))
		default:
			fault := origin{m.layer, value}.fault(errors.ErrRange, fmt.Sprintf("the earlier layers give the list %s", wording.Count(list.Len(), "element")))
			fault.Path = m.layer.doc.Path(n)
			m.layer.faults = append(m.layer.faults, fault)
		}
	}
}
