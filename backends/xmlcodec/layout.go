package xmlcodec

import (
	"encoding/xml"
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage/target"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// A layout says how the elements of one target are read and written: for a struct or a union,
// which field takes each part. Every element of a document asks the same of its target, so the
// layout also keeps the shape's answers.
type layout struct {
	shape target.Shape
	cache *layoutCache
	// kind is the shape's, or if isGuess that of its structure: its own code may read another.
	// An array of bytes is a list of numbers, which is also read from base64.
	kind    target.Kind
	isGuess bool
	// hasXMLMethods means that the type is read by UnmarshalXML or UnmarshalXMLAttr.
	hasXMLMethods bool
	// isValue means that the type is codable.Value.
	isValue bool
	// isName and isAttr mean that it is xml.Name or xml.Attr.
	isName, isAttr bool
	// hasInlineMethod means that a field which shares the struct's element has UnmarshalXML.
	hasInlineMethod bool
	// refusesPadding means that no value of the type has white space around it.
	refusesPadding bool
	// isRawBytes means that the type is a []byte that holds the text itself.
	isRawBytes bool
	// caseTags has those of a union.
	caseTags map[string]bool
	// elem is the layout of the elements of a list, or nil until it is needed.
	elem *layout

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

// A layoutCache belongs to one reader or writer at a time, so its layouts need no lock.
type layoutCache struct {
	byID map[any]*layout
	// unknown is the layout of data that has no target.
	unknown layout
}

// maxLayouts bounds a cache, as a program may make a new key strategy for every call.
const maxLayouts = 4096

func (c *layoutCache) of(s target.Shape) *layout {
	if known := c.byID[s.ID()]; known != nil {
		return known
	}
	l := &layout{
		shape: s, cache: c, kind: s.Kind(), byKey: map[string]*slot{},
		hasXMLMethods: s.IsReadByFormatMethod(), isValue: s.Kind() == target.Any && s.Type() == reflect.TypeFor[codable.Value](),
	}
	if l.isGuess = l.kind == target.Unknown && s.Type() != nil; l.isGuess {
		l.kind = s.UnderlyingKind()
	} else if s.IsByteArray() {
		l.kind = target.List
	}
	if l.kind == target.Struct && !l.isGuess {
		l.isName, l.isAttr = s.Type() == reflect.TypeFor[xml.Name](), s.Type() == reflect.TypeFor[xml.Attr]()
		l.hasInlineMethod = s.SharesKeysWithMethods() && slices.ContainsFunc(reflect.VisibleFields(s.Type()), unmarshalsXML)
	}
	l.isRawBytes = l.kind == target.Text && s.Type().Kind() == reflect.Slice && !s.HasMethods() && !s.IsJSONText()
	l.refusesPadding, l.caseTags = s.RefusesPadding(), map[string]bool{}
	for _, c := range s.Cases() {
		l.caseTags[c.Tag] = c.Tag != ""
	}
	l.addSlots()
	if c.byID == nil || len(c.byID) >= maxLayouts {
		c.byID, c.unknown.cache = map[any]*layout{}, c
	}
	if s.ID() != nil {
		c.byID[s.ID()] = l
	}
	return l
}

func (l *layout) addSlots() {
	for _, f := range l.shape.Fields() {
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
	if slices.ContainsFunc(l.shape.Cases(), lacksXMLName) {
		l.name = nil // it would be an unknown key to the others
	}
}

// element returns the layout of element i of a list or tuple, or of a map's values.
func (l *layout) element(i int) *layout {
	switch l.kind {
	case target.Tuple:
		return l.atIndex(i)
	case target.List, target.Map:
		if l.elem == nil {
			l.elem = l.cache.of(l.shape.Elem())
		}
		return l.elem
	case target.Any, target.Union:
		return l
	}
	return &l.cache.unknown
}

func (l *layout) isList() bool { return l.kind == target.List || l.kind == target.Tuple }

func (l *layout) isByteArray() bool { return l.kind == target.List && l.shape.IsByteArray() }

// isPathStep reports whether l is that of an element which a path such as a>b leads through.
func (l *layout) isPathStep() bool { return l.kind == target.Struct && l.shape.Type() == nil }

// isOpen reports whether the data decides if the value is a list, and not the type.
func (l *layout) isOpen() bool {
	return l.isGuess || l.kind == target.Unknown || l.kind == target.Any || l.kind == target.Union
}

// isInterface reports whether the target is an interface type that is not a union.
func (l *layout) isInterface() bool {
	return l.kind != target.Union && l.shape.Type() != nil && l.shape.Type().Kind() == reflect.Interface
}

// A slot is a field.
type slot struct {
	target.Field
	hasXMLTag bool
	layout    *layout // nil until it is needed
}

func lacksXMLName(c target.Case) bool {
	f, ok := c.Shape.Member(xmlkey.Name)
	return !ok || f.GoName() == ""
}

// partFor returns the field of l that is to hold s, or nil if s is a child or an attribute.
func (l *layout) partFor(s *slot) **slot {
	if _, ok := xmlkey.NameIn(s.Key); ok {
		return &l.name
	}
	switch s.Key {
	case xmlkey.Text, xmlkey.CharData, xmlkey.CData:
		return &l.text
	case xmlkey.Comment:
		return &l.comment
	case xmlkey.Inner:
		return &l.inner
	case xmlkey.Any:
		return &l.anyElement
	case xmlkey.AnyAttr:
		return &l.anyAttribute
	}
	return nil
}

func (l *layout) layoutOf(s *slot) *layout {
	if s.layout == nil {
		s.layout = l.cache.of(s.Shape)
	}
	return s.layout
}

// atIndex returns the layout of an element of a tuple.
func (l *layout) atIndex(i int) *layout {
	s := l.byKey[strconv.Itoa(i)] // as a path has it
	if l.shape.Type() != nil && i < len(l.all) {
		s = l.all[i]
	}
	if s == nil {
		return &l.cache.unknown
	}
	return l.layoutOf(s)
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
	if f, ok := l.shape.Member(key); ok {
		return l.byKey[f.Key]
	}
	return nil
}

// layoutFor returns the layout of the value under a key.
func (l *layout) layoutFor(key string) *layout {
	if s := l.find(key); s != nil {
		return l.layoutOf(s)
	}
	if l.kind == target.Map || l.kind == target.Any {
		return l.element(0)
	} else if f, ok := l.shape.Member(key); ok { // a rest field takes it
		return l.cache.of(f.Shape)
	}
	return &l.cache.unknown
}
