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
// or names the keys that are missing. [Stream] reads several documents, and [Document]
// picks one. To write several, put "---\n" between the results of [Marshal].
//
// Input that ends inside quotes or brackets is [codable.ErrSyntax], and also matches
// io.ErrUnexpectedEOF. Block style has no closing marks, so a file that is cut off
// elsewhere can be valid.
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
//	48e7213 (too large for a float)   string       json.Number, math/big
//	010                               error        string
//
// 010 is eight in YAML 1.1 and ten in 1.2, so as a number it is
// [codable.ErrInvalidValue], unless the call has [OctalLeadingZero]. 007 and 019
// have one reading each, and are numbers.
//
// A key without a value is null. Where files have those, as under the volumes of
// a Compose file, decode into pointers: map[string]*Volume.
//
// An unquoted {{ name }}, as a template leaves behind, is a mapping to YAML. An any
// gets it as one. For a target that it does not fit, the message names the cause.
//
// # Tags
//
// The tags !!str, !!null, !!bool, !!int, !!float, !!binary, !!timestamp, !!seq
// and !!map fix a value's type, and a value that does not fit its tag is an
// error. Any other tag, such as !secret or !Ref, is a fault if its value is read
// and the tag would be lost. There are three ways to take one:
//
//   - [TagFunc] replaces the values that have the tag.
//   - A [codable.Value] keeps it, a DecodeFrom method can ask its [codable.Decoder]
//     for it, and an UnmarshalYAML finds it in its Node or text.
//   - [codable.IgnoreTags] drops it, so that !Ref name is the string "name".
//
// A tag is given as !Ref or !!str is typed. One with a handle of a %TAG directive
// is given in full, as in "tag:example.com,2000:app".
//
// Once it is taken, a local tag without a value, as in zones: !GetAZs, is the empty
// string in an any. For a string it stays [codable.ErrInvalidValue], since
// password: !abc is more likely a password that lacks its quotes.
//
// # Keys, anchors and merges
//
// A key is its text as typed, so 1 and "1" are the same key. For a map with integer
// keys it reads as a value does, so 0x0A is 10. A sequence or mapping used as a key
// is its text in flow style, such as "[a, b]".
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
// they are given a format. A [codable.Value] keeps its tags, and its unquoted keys
// and scalars as they were typed, but no comments or anchors.
//
// # Types that were written for go-yaml
//
// Fields of type yaml.Node are filled, and these methods are called. [LikeGoYAML]
// also follows go.yaml.in/yaml/v3 in its other rules.
//
//	UnmarshalYAML(unmarshal func(any) error) error  // go-yaml v2 and later
//	UnmarshalYAML(node *yaml.Node) error            // go-yaml v3 and v4
//	UnmarshalYAML(text []byte) error                // goccy/go-yaml
//	MarshalYAML() (any, error)
//	MarshalYAML() ([]byte, error)                   // goccy/go-yaml
//
// The function unmarshal decodes with the options of the call, and returns a
// [codable.ErrorList]. A Node has its aliases and merges expanded, and no comments.
// Its Decode method is go-yaml's. The mismatches which that finds become faults at
// their own paths, and the constraints in codable tags are checked afterwards.
//
// # Limits
//
// A document may have 64 MiB unless [codable.MaxSize] says otherwise. Beside the
// result, reading takes 28 bytes for each key and value and a copy of the text:
// about 4 times an ordinary file, and 16 times [1,1,1,...].
//
// What an alias stands for counts in full towards [codable.MaxMemory]. An alias inside
// its own anchor is a [codable.ErrLimit].
//
// # Differences from the specification
//
// The parser follows YAML 1.2.2. It also accepts:
//
//   - a flow collection or quoted string that goes on in a line that is not indented
//   - *name: value, where the colon ends a key unless an anchor is named "name:"
//   - a key of more than 1024 characters without a "?"
//   - a | or > that is indented no further than its key
//   - a comment that is indented less than the empty lines of a block scalar before it
//   - a lone ? in brackets, as a string
//   - an entry such as ": a: b", which has no key and a block collection on its line
//   - the characters U+007F to U+009F without escapes
//   - a tag such as !<Dog>, which is neither local nor a URI; the number !<0> is read as !0
//
// It refuses an unquoted key or value that starts a line with a no-break space,
// since that only looks indented.
package yamlcodec
