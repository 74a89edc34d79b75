// Package mirror looks inside types and values, by the keys and tags that
// decoding uses.
//
// [Describe] lists the fields of a type, and [Reflect] the children of a value.
// [Dump] prints them all as a tree, without the secrets. [Get] and [Set] reach
// one value by its key path, as a flag such as --set server.ports[0]=8080 needs.
//
// These functions read the codable and json tags. For a struct that has a
// format's own tags, use the methods of [Tag]. A field that no tag names goes by
// its Go name, whatever key strategy a call has. A type's own CodingOptions do apply.
package mirror
