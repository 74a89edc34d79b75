// Package shape describes what a Go type's data looks like: its kind, its
// fields and their keys, its defaults and constraints, and the methods by which
// it codes itself. The decoder, the encoder and every tool read this one
// description, and none of them inspects a type or a tag by itself.
//
// A [Set] makes and caches the [Shape] of each type under one choice of
// [Rules]. A shape is plain data, and must not be changed.
//
// The files follow the steps from a type to its shape:
//
//	tag_options.go  the table of tag options
//	tag.go          parsing the tags of one field
//	methods.go      the methods that count, and telling them from promoted ones
//	library.go      the methods of other libraries, which a dialect supplies
//	layout.go       which fields a struct has, once embedded ones are flattened in
//	xml_*.go        the tags of encoding/xml, and the keys that they give
//	set.go          building shapes, and passing value options down to elements
//	struct.go       what follows from a field's tag and its shape together
//
// The generator has no reflect.Type. It shares the first five through [GoType].
package shape
