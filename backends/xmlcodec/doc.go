// Package xmlcodec reads and writes XML with package codable. Its struct tag is xml, and
// is read as encoding/xml reads it.
//
// # Fields
//
//	Tag                 The field is
//	none, or codable    a child element or an attribute, and is written as a child
//	xml:"name"          a child element
//	xml:"name,attr"     an attribute
//	xml:"a>b"           every b in every a
//	xml:"uri name"      a child or an attribute in that namespace, whatever its prefix
//	xml:",chardata"     the element's own text; with cdata it is written as CDATA
//	xml:",comment"      the comments directly in the element, joined
//	xml:",innerxml"     the element's content as it was written
//	xml:",any"          the children that no other field takes
//	xml:",any,attr"     the attributes that no other field takes, in a []xml.Attr
//
// A field XMLName names the element, and gets its name if it is an xml.Name. Any other xml.Name
// gets that of its child, and an xml.Attr that is tagged attr gets the whole attribute. A codable
// tag beside an xml tag adds its options, and its key comes before any name but a>b. A json
// tag counts only for a field without an xml tag.
//
// A name without a namespace matches any. But where one value is wanted and a name occurs
// in several namespaces, the element in its parent's namespace is taken. So <atom:link>
// does not disturb the <link> of a feed.
//
// # Values
//
// Every value is text, and the target gives it a type: 010 is ten in an int and 010 in
// a string, and yes, on and 1 fill a bool. A time without an offset is in UTC, and floats have
// INF, -INF and NaN. White space around a value is dropped, but for a string without a format or
// an enum, and for an UnmarshalText that accepts it.
// A []byte is the text itself if its field has an xml tag and no format, and else base64.
//
// Elements of one name gather into a slice, even with others between them. One is a list of
// one, and none is a nil slice. A list at the root or inside another list has an element of
// its own, and all its children are the items.
//
// A list of a union with an ExternalTag reads <circle/><box/> in order: at the root, in a field that
// is tagged any or has no xml tag, and from the children of its field's element. The tag of
// InternalTag("@type") is also read from xsi:type, whose prefix it need not have.
//
// An element with xsi:nil="true" is null. An empty one is "" to a string, and is a map or
// a struct that needs no keys. A pointer to a struct is not nil for it: as for <failure/>, the
// strings that the struct needs are then "", and its other required keys are missing. To any
// other type an empty element is absent, or null in a list.
//
// To a map, an any, a codable.Value or a DecodeFrom, an element is its text if that is all it
// has. Otherwise it is an object of its attributes and children by their local names, with
// its text under "#text". A repeated name is an array, and so are the pieces of text that is mixed
// with children, which cannot be written back. Where names would clash, an attribute
// is "@name" and an element of another namespace is "{uri}name". Namespace declarations and
// the attributes of xsi, but for xsi:type, are left out. White space alone beside attributes is
// text only under xml:space="preserve". A Value also keeps the root's name, the namespaces, and
// which keys were attributes, and is written with them.
//
// Those keys also say where a value is written. So an EncodeTo writes an attribute with
// the key "@id", and InternalTag("@type") puts a union's tag in one. An object with
// "#text" has all its other keys as attributes.
//
// UnmarshalXML, UnmarshalXMLAttr, MarshalXML and MarshalXMLAttr are called, unless the
// type has DecodeFrom or EncodeTo. It is an error if one cannot be, as for an embedded
// struct beside other fields, or for an element with children that a DecodeFrom asks for by a
// key which is not that of a field.
//
// # Differences from encoding/xml
//
// [LikeEncodingXML] removes all of these.
//
//   - A field is required unless it is a pointer or a slice, or is tagged optional or
//     omitempty. [codable.AllowMissing] lifts that.
//   - An empty element is absent to a number or a bool, not zero.
//   - Two elements for one value are a fault. [codable.LastKeyWins] takes the last.
//   - A name also matches in another letter case. [codable.ExactKeys] turns that off.
//   - Text that is mixed with elements is a fault for a string. A chardata field takes it only if it
//     is in one piece and there are fields for the elements. A field tagged innerxml takes all.
//   - An attribute that is given twice is a fault.
//   - The XML method of an embedded field does not code a struct that has other fields, as
//     they would be lost.
//   - A time.Duration is text such as 1m30s, as in every backend. DurationFormat("ns") is
//     the number that encoding/xml has.
//
// # Input
//
// The document must be well-formed XML 1.0, with one root. It may declare version 1.1, and may have
// space or comments before its declaration. A prefix that is not declared is its own namespace, and
// line breaks in an attribute are kept, as by encoding/xml.
//
// Of a DOCTYPE only the entities count, and not the defaults of attributes. Their text counts towards
// [codable.MaxMemory]. It is a fault to use one that holds elements or is external: nothing is fetched.
//
// The encoding is that of the byte-order mark, else the declared one, else UTF-8. The names
// of encodings are those that browsers know. Offsets count in the text as UTF-8.
//
// [codable.MaxDepth] counts elements, and lists too. A namespace has at most 1,000 bytes.
//
// # Output
//
// Output is UTF-8 without a declaration, on one line unless the call has [codable.Indent].
// The root element is named by [Root], else by XMLName, else after the value's type, and
// else "root". A struct in a field of an interface type is named by its XMLName, if it has one.
// A nil pointer and an empty slice are left out of a struct. Any other null is written with xsi:nil.
//
// These are a [codable.ErrUnsupported]: a key that is not an XML name, such as 12 or "a b"; a
// control character; a null, an object or several items in an attribute; inner XML that is
// malformed; an empty list or text that would be read as null or as a default; and a case of a
// union that would be read as another. To find that out, a value with a union is read back,
// which calls its decoding methods.
package xmlcodec
