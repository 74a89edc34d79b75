// Package shape says what a Go type declares: its kind, its fields and their tags, its
// constraints, and the methods by which it codes itself. It is the only package that looks
// at tags and methods. Package model joins these facts with the options of a call, and is,
// with the generator, the only reader of this one.
//
// The files follow the steps from a type to its [Shape]:
//
//	tag_options.go  the table of tag options
//	tag.go          parsing the tags of one field
//	methods.go      the methods that count, and telling them from promoted ones
//	layout.go       which fields a struct has, once embedded ones are flattened in
//	xml_*.go        the tags of encoding/xml, and the keys that they give
//	validator_*.go  the tags of go-playground/validator; relation.go has its rules between fields
//	describe.go     making a Shape, and passing value options on to its elements
//
// The generator has no reflect.Type. It shares the first four through [GoType].
package shape
