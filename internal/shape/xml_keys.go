package shape

import "strings"

// Under Rules.XMLTags a field's key also says where in an element its value lies. So
// an attribute and a child can share a name, and the writer knows the place of a value
// whose type it cannot see, such as one in an interface.
//
//	name        a child element
//	{uri}name   a child element in a namespace
//	@name       an attribute, and likewise @{uri}name
//
// The other parts of an element have the keys below. No XML name starts as they do.
const (
	// XMLText is the text of an element in data without a struct. A field that is
	// tagged chardata or cdata reads this key too.
	XMLText     = "#text"
	XMLCharData = "#chardata"
	XMLCData    = "#cdata"
	XMLComment  = "#comment"
	XMLInner    = "#innerxml"
	// XMLAny and XMLAnyAttr take the children and the attributes of no other field.
	XMLAny     = "#any"
	XMLAnyAttr = "#attrs"
	// XMLName is the key of the field XMLName. If its tag gives a name, an equals sign
	// and the key of such an element follow.
	XMLName = "#name"
)

// An XMLKey is the key of an element or an attribute, taken apart.
type XMLKey struct {
	IsAttr       bool
	Space, Local string
}

// ParseXMLKey is the inverse of [XMLKey.String].
func ParseXMLKey(key string) (k XMLKey) {
	k.Local, k.IsAttr = strings.CutPrefix(key, "@")
	if end := strings.LastIndexByte(k.Local, '}'); end > 1 && k.Local[0] == '{' {
		k.Space, k.Local = k.Local[1:end], k.Local[end+1:]
	}
	return k
}

func (k XMLKey) String() string {
	key := k.Local
	if k.Space != "" {
		key = "{" + k.Space + "}" + key
	}
	if k.IsAttr {
		key = "@" + key
	}
	return key
}

// XMLNameIn reports whether key is that of a field XMLName, and returns the name in its tag.
func XMLNameIn(key string) (tagged XMLKey, ok bool) {
	head, name, _ := strings.Cut(key, "=")
	if head != XMLName {
		return XMLKey{}, false
	}
	return ParseXMLKey(name), true
}
