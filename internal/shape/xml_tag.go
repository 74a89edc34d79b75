package shape

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/storage/policy"
	"github.com/gocodable/gocodable/storage/xmlkey"
)

// An XMLReader reads the tags of encoding/xml. [XMLTags] is the only one.
type XMLReader interface {
	readTag(t *Tag, text string, isExact bool) error
	parseFieldTag(field GoField, rules Rules) (Tag, error)
	settle(l *Layout)
	addAliases(l *Layout, fields []keys.Field)
}

// XMLTags is the [Rules.XML] of the policy of that name.
type XMLTags struct{}

// An xmlTag is what a tag of encoding/xml says beyond a name.
type xmlTag struct {
	isGiven, gaveName bool
	isAttr            bool
	space             string
	// parents are the elements on the way to the field's own: a and b in a>b>c.
	parents []string
	// part is the key of a field that is neither a child nor an attribute, such as xmlkey.Comment.
	part string
}

var xmlParts = map[string]string{
	"chardata": xmlkey.CharData, "cdata": xmlkey.CData, "comment": xmlkey.Comment, "innerxml": xmlkey.Inner, "any": xmlkey.Any,
}

// readTag reads a tag of the form "namespace parent>name,option".
func (XMLTags) readTag(t *Tag, text string, isExact bool) error {
	name, options, _ := strings.Cut(text, ",")
	x := &t.xml
	if space, local, ok := strings.Cut(name, " "); ok {
		if x.space, name = space, local; name == "" {
			return stderrors.New("the xml tag has a namespace without a name")
		}
	}
	for word := range strings.SplitSeq(options, ",") {
		if part := xmlParts[word]; part != "" && x.part != "" {
			return stderrors.New("the xml tag gives the field two places")
		} else if part != "" {
			x.part = part
		}
		x.isAttr = x.isAttr || word == "attr"
	}
	if x.isAttr && x.part == xmlkey.Any {
		x.isAttr, x.part = false, xmlkey.AnyAttr
	}
	steps := strings.Split(name, ">")
	switch hasParents := len(steps) > 1; {
	case x.part != "" && (x.isAttr || name != ""):
		return stderrors.New("chardata, cdata, comment, innerxml and any take no name and no attr in an xml tag")
	case hasParents && (x.isAttr || slices.Contains(steps[1:], "")):
		return stderrors.New("a path in an xml tag must lead to an element, as a>b does")
	}
	x.isGiven, x.parents = true, steps[:len(steps)-1]
	if len(x.parents) > 0 && !t.Skip { // a key alone could not say where such a value lies
		t.Name = ""
	}
	x.gaveName = t.setName(steps[len(steps)-1], text == "-", keys.AnyCase)
	if isExact {
		t.OmitEmpty = t.OmitEmpty || slices.Contains(strings.Split(options, ","), "omitempty")
	} else {
		t.readForeignOptions(options, "xml", false, Rules{Types: policy.Types{IgnoresStringOption: true}})
	}
	return nil
}

// parseFieldTag is [ParseTag] with the rules of encoding/xml that depend on the field's
// name and type.
func (XMLTags) parseFieldTag(field GoField, rules Rules) (Tag, error) {
	isName := field.Name == "XMLName"
	if isName {
		rules.IgnoresJSONTag = true // which mostly hides the field
	}
	t, err := ParseTag(field.Tag, rules)
	x := &t.xml
	switch {
	case err != nil || t.Skip && (x.isGiven || isName) || t.Inline || t.Rest:
	case isName:
		t.placeInXML(xmlkey.Name)
		if x.gaveName {
			own, _ := taggedXMLName(field)
			t.Name += "=" + own.String()
		}
	case field.Embedded && embeddingOf(indirect(field.Type), rules) != asMember:
		if x.gaveName { // encoding/xml flattens an embedded struct whatever its tag says
			t.Name = ""
		}
	case x.part == xmlkey.AnyAttr && field.Type.String() != "[]xml.Attr":
		err = fmt.Errorf("any,attr needs a []xml.Attr, not %v", field.Type)
	case x.part != "":
		t.placeInXML(x.part)
		// Without constraints there is no difference between an empty text and none.
		takesEmpty := field.Type.Kind() == reflect.String || endsInByteSlice(field.Type, rules)
		hasRules := t.Required || t.Value != ValueOptions{} || rules.MethodsOf(field.Type).Has(Coding|ValidateDecoded)
		t.Optional = t.Optional || takesEmpty && !hasRules
	default:
		err = t.nameXMLElement(field, rules)
	}
	if (x.isGiven || rules.ExactXMLTags) && t.Value[optionFormat] == "" && t.Value[optionJSONText] == "" && endsInByteSlice(field.Type, rules) {
		t.Value[optionFormat] = bytesAsText
	}
	return t, err
}

// placeInXML gives the field the key of a part of its element. Only the text is
// something that an element can be required to have.
func (t *Tag) placeInXML(part string) {
	t.Name, t.Tolerance, t.Path, t.Aliases, t.xml.space, t.xml.part = part, keys.Exact, nil, nil, "", part
	t.Optional = t.Optional || !t.xml.isText() && !t.Required
}

func (x *xmlTag) isText() bool { return x.part == xmlkey.CharData || x.part == xmlkey.CData }

// nameXMLElement turns a>b into a path. It names a field that has no name of its own
// after the XMLName of its type.
func (t *Tag) nameXMLElement(field GoField, rules Rules) error {
	x := &t.xml
	if x.gaveName && len(x.parents) > 0 {
		if t.Aliases != nil {
			return stderrors.New("a field with a path cannot have a key or an alias too")
		}
		for _, parent := range x.parents {
			t.Path = append(t.Path, errors.CodingKey{Name: cmp.Or(parent, field.Name)})
		}
		t.Path, t.Name = append(t.Path, errors.CodingKey{Name: x.key(t.Name)}), ""
		return nil
	}
	rules.IgnoresJSONTag = true
	own, _ := ParseTag(field.Tag, rules) // it has been parsed before
	element := innermost(field.Type)
	if !own.Untagged() || t.Skip || x.isAttr || element.Kind() != reflect.Struct {
		return nil
	}
	for _, inner := range element.Fields() {
		if name, ok := taggedXMLName(inner); ok {
			t.Name, t.Tolerance, x.space = name.Local, keys.AnyCase, name.Space
		}
	}
	return nil
}

// taggedXMLName returns the name in the tag of a field XMLName.
func taggedXMLName(field GoField) (name xmlkey.Key, ok bool) {
	var t Tag
	err := XMLTags{}.readTag(&t, field.Tag.Get("xml"), false)
	return xmlkey.Key{Space: t.xml.space, Local: t.Name}, field.Name == "XMLName" && err == nil && t.Name != "" && !t.Skip
}

// innermost returns t without the pointers and slices around it.
func innermost(t GoType) GoType {
	for i := 0; i < MaxIndirections && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice); i++ {
		t = t.Elem()
	}
	return t
}

// endsInByteSlice reports whether t is a []byte, or points to or lists some, without
// any methods on the way.
func endsInByteSlice(t GoType, rules Rules) bool {
	for i := 0; i < MaxIndirections && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice); i++ {
		goType := reflectType(t)
		if (rules.MethodsOf(t) | rules.foreignCoding(reflected{goType}).Methods()).Has(Coding) {
			return false
		}
		if t.Kind() == reflect.Slice && holdsBytes(goType) {
			return rules.foreignCoding(reflected{goType.Elem()}).Methods() == 0
		}
		t = t.Elem()
	}
	return false
}

// key returns the key of a field with the given name.
func (x *xmlTag) key(name string) string {
	return xmlkey.Key{IsAttr: x.isAttr, Space: x.space, Local: name}.String()
}

// addAliases lets each field also read its bare name, such as id for @id, unless
// another field has that name too. Data has such keys where the backend cannot see
// the field's type, as inside a DecodeFrom.
func (XMLTags) addAliases(l *Layout, fields []keys.Field) {
	bareNames, uses := make([]string, len(fields)), map[string]int{}
	for i, f := range fields {
		switch x := &l.Fields[i].xml; {
		case x.isText():
			bareNames[i] = xmlkey.Text
		case x.part == xmlkey.Name:
			bareNames[i] = xmlkey.Name
		default:
			bareNames[i] = xmlkey.Parse(f.Key).Local
		}
		for _, name := range append([]string{bareNames[i]}, f.Aliases...) {
			uses[name]++
		}
	}
	for i, name := range bareNames {
		f, x := &fields[i], &l.Fields[i].xml
		f.Aliases = nil
		for _, alias := range l.Fields[i].Aliases {
			f.Aliases = append(f.Aliases, x.key(alias))
		}
		// Two fields for the text are a mistake, which the shared alias brings to light.
		if name != f.Key && (uses[name] == 1 || x.isText()) {
			f.Aliases = append(f.Aliases, name)
		}
	}
}

// settle keeps only the shallowest XMLName. It also lets an element that has
// nothing but text fill the field for the text, where the backend cannot see that field.
func (XMLTags) settle(l *Layout) {
	name := -1
	for i, p := range l.Fields {
		if p.xml.part == xmlkey.Name && (name < 0 || len(p.Index) < len(l.Fields[name].Index)) {
			name = i
		}
	}
	var kept []Placement
	hasShorthand := slices.ContainsFunc(l.Fields, func(p Placement) bool { return p.Shorthand })
	for i, p := range l.Fields {
		if p.xml.isText() && !hasShorthand {
			p.Shorthand, hasShorthand = true, true
		}
		if p.xml.part != xmlkey.Name || i == name {
			kept = append(kept, p)
		}
	}
	l.Fields = kept
}
