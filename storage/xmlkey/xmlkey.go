// Package xmlkey spells the keys that fields have under policy.Types.XMLTags. A key then also
// says where in an element its value lies. So an attribute and a child can share a name, and a
// writer knows the place of a value whose type it cannot see, such as one in an interface.
//
//	name        a child element
//	{uri}name   a child element in a namespace
//	@name       an attribute, and likewise @{uri}name
package xmlkey

import "strings"

// The keys of the other parts of an element. No XML name starts as they do.
const (
	// Text is the text of an element in data without a struct. A field that is
	// tagged chardata or cdata reads this key too.
	Text     = "#text"
	CharData = "#chardata"
	CData    = "#cdata"
	Comment  = "#comment"
	Inner    = "#innerxml"
	// Any and AnyAttr take the children and the attributes of no other field.
	Any     = "#any"
	AnyAttr = "#attrs"
	// Name is the key of the field XMLName. If its tag gives a name, an equals sign
	// and the key of such an element follow.
	Name = "#name"
)

// A Key is the key of an element or an attribute, taken apart.
type Key struct {
	IsAttr       bool
	Space, Local string
}

// Parse is the inverse of [Key.String].
func Parse(key string) (k Key) {
	k.Local, k.IsAttr = strings.CutPrefix(key, "@")
	if !strings.HasPrefix(k.Local, "{") {
		return k
	}
	if end := strings.LastIndexByte(k.Local, '}'); end > 1 {
		k.Space, k.Local = k.Local[1:end], k.Local[end+1:]
	}
	return k
}

func (k Key) String() string {
	key := k.Local
	if k.Space != "" {
		key = "{" + k.Space + "}" + key
	}
	if k.IsAttr {
		key = "@" + key
	}
	return key
}

// NameIn reports whether key is that of a field XMLName, and returns the name in its tag.
func NameIn(key string) (tagged Key, ok bool) {
	name, ok := strings.CutPrefix(key, Name+"=")
	if !ok {
		return Key{}, key == Name
	}
	return Parse(name), true
}
