// Package formcodec reads and writes query strings, the bodies of HTML forms, and
// [net/url.Values] with package codable.
//
//	search, err := formcodec.Decode[Search]([]byte(r.URL.RawQuery))
//	signup, err := formcodec.DecodeValues[Signup](r.PostForm) // or r.MultipartForm.Value
//
// Its struct tag is form.
//
// # Keys
//
// A key is a path, in any of the styles that clients send:
//
//	page.size=20    page[size]=20                   a field, or an entry of a map
//	tag=a&tag=b     tag[]=a&tag[]=b                 a list, which may have one element
//	rows[0].name=a  rows[0][name]=a  rows.0.name=a  an element; indexes come in any order
//	labels[a.b]=c   labels["a[0]"]=c                a key with dots, or with anything
//
// The target leads: in a map, 0 is a key. A key that a top field has to the letter, such as
// hub.mode, is not split, and neither is any key of a top map of scalars or of lists of them.
//
// Two values for a scalar are a [codable.ErrDuplicateKey], unless [codable.LastKeyWins] takes the
// last. But a true and a false are true, as a checkbox and its hidden twin send them. A gap in the
// indexes is a fault, so a huge index allocates nothing. So is rows[].name, which does not say where
// one row ends.
//
// A list of numbers, bools or durations is also read from ids=4,9,12. Any other list is cut at
// commas only with the tag form:"tags,comma", or by gin's collection_format tag: csv, ssv, tsv or
// pipes. With such a tag it is written as one value too.
//
// # Values
//
// Values are text, and the target gives them their type, as [storage.PlainTextResolver] describes.
// A browser sends every input but an unchecked checkbox, and so:
//
//   - An absent bool is false, unless it is tagged required, has a default, or the call has
//     [codable.Patch].
//   - An empty value is "" for a string, and an empty list or map for those. Otherwise it is
//     absent, or null in a list. It is absent too for an optional string whose enum or
//     constraints would refuse "".
//   - A group of checkboxes sends no key if none is checked, so tag its slice optional.
//   - An input of the type datetime-local has no offset, and is read as UTC.
//
// A malformed percent escape, or text that is not UTF-8, is a [codable.ErrSyntax]. A leading
// byte-order mark or question mark and a final line break are ignored. Positions are offsets, and url.Values have
// none. A form may have 10 MiB unless [codable.MaxSize] says otherwise.
//
// # Writing
//
// Fields are joined with dots, and the keys of maps stand in brackets. A list of scalars
// repeats its key, and any other has indexes. An empty or nil slice or map is an empty value,
// which omitempty leaves out. There is no null, and a field that is null is left out, as is a
// key of url.Values that has no values. The numbers and bools in an any are
// read back as strings.
//
// These are a [codable.ErrUnsupported]: a top value that is not an object, NaN and infinity
// without a [codable.FloatFormat], a null in a map, an empty list in a top map, a null or an empty
// value that would be read back as another, such as a nil pointer with a default, and a case of a
// union that would be read as another. To find that out, a value with a union is read back, which
// calls its decoding methods.
package formcodec
