// Package yamlcodec reads and writes YAML 1.2 with package codable.
//
//	config, err := yamlcodec.Decode[Config](data)
//	data, err = yamlcodec.Marshal(config)
//
// A field's key comes from its codable tag, else its yaml tag, else its json tag.
// A UTF-8 or UTF-16 byte-order mark is honoured, and lines may end with CRLF.
//
// # Documents
//
// [Decode] and [Unmarshal] read one document, and refuse a second unless it is
// empty. Input that is empty or holds only comments gives a struct its defaults,
// or names the keys that are missing. [Stream] reads several documents. To write
// several, put "---\n" between the results of [Marshal].
//
// # Scalars
//
// A quoted or block scalar is always a string. What an unquoted one means depends
// on the target. A string gets it as it was typed, so NO, 1.10 and 0042 survive.
// An any gets it by the core schema of YAML 1.2, and other targets also take what
// YAML 1.1 meant by it:
//
//	Unquoted                          In an any    Also fills
//	null  ~  (nothing)                nil
//	true  False                       bool         string
//	12  -1.5  1e3  0x1F  0o17  .inf   number       string
//	yes  no  on  off  y  n            string       bool
//	1_000  0b11  -0x1F                string       number
//	2001-12-14  2001-12-14 21:59:43   string       time.Time, in UTC if no zone is given
//	010                               error        string
//
// 010 is eight in YAML 1.1 and ten in 1.2, so as a number it is
// [codable.ErrInvalidValue], unless the call has [OctalLeadingZero]. 007 and 019
// have one reading each, and are numbers.
//
// The tags !!str, !!null, !!bool, !!int, !!float, !!binary, !!timestamp, !!seq
// and !!map fix a value's type, and a value that does not fit its tag is an
// error. Any other tag is ignored: !Ref name is the string "name". One without a
// value, as in password: !abc, is [codable.ErrInvalidValue] if it is read.
//
// A key without a value is null. Where files have those, as under the volumes of
// a Compose file, decode into pointers: map[string]*Volume.
//
// # Keys, anchors and merges
//
// A key is its text as typed, so 1 and "1" are the same key, and a map with
// integer keys takes decimal ones. A sequence or mapping used as a key is its text
// in flow style, such as "[a, b]".
//
// An alias is a copy of its anchor's value. The key << merges a mapping or a
// sequence of mappings; a mapping's own keys win over merged ones, and an earlier
// merge over a later. Two << in one mapping are [codable.ErrDuplicateKey], even
// with [codable.LastKeyWins]. A fault inside an aliased or merged collection has
// the path where it is used and the position where it is written.
//
// # Output
//
// [Marshal] writes block style, indented by two spaces or by the spaces of
// [codable.Indent], and folds no lines. A string is quoted if a reader of YAML 1.1
// or 1.2 could take it for anything else, and is a | block if it has several
// lines. Floats have a point, times are RFC 3339, and bytes are !!binary unless
// they are given a format. A [codable.Value] keeps its unquoted scalars as they
// were typed, but no comments, anchors or tags on values.
//
// # Limits
//
// A document may have 4 MiB unless [codable.MaxSize] says otherwise. The parser,
// go.yaml.in/yaml/v4, needs about 40 bytes of memory for each byte of an ordinary
// file, and up to 550 for a long flow collection inside a sequence. Lower the
// limit for input that you do not trust.
//
// Aliases may add about a million keys and values or 32 MiB of text, and more in
// a larger document. Beyond that, or for an alias inside its own anchor, the error
// is [codable.ErrLimit].
//
// An anchor's name must be ASCII and must not end with a colon. Against the
// specification, a flow collection or quoted string may go on in a line that is
// not indented. An unquoted key or value that starts a line with a no-break space
// is refused, since it only looks indented.
package yamlcodec
