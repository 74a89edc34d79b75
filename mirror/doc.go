// Package mirror looks inside types and values, by the keys and tags that decoding uses.
//
// [Describe] lists the fields of a type, and [Reflect] the children of a value. [Dump]
// prints them all as a tree, without the secrets. [Get] and [Set] reach one value by its
// key path, as a flag such as --set server.ports[0]=8080 needs.
//
// These functions read the codable and json tags. For a struct that has a format's own
// tags, use the methods of [Tag].
//
// # Paths
//
// A path is written as errors print it: server.ports[0], or labels["a.b"] for a key with
// punctuation. It leads through pointers, Optionals, interfaces, maps and Values.
//
// Keys match fields as in decoding, with aliases and other spellings. A field that no tag
// names goes by its Go name: a call's ExactKeys and key strategy do not apply to the path,
// but a key strategy in a type's own CodingOptions does.
package mirror
