// Codablegen writes the DecodeFrom and EncodeTo methods of Go types. docs/generator.md
// shows what they look like, and when to use them.
//
//	go tool codablegen -type Animal,Mood [flags] [folder]
//
// It works on the package in the folder, by default the current one, and so suits
// a go:generate line. The flags are:
//
//	-type names   the types, with commas between them; they are declared at the
//	              top level of the package, outside its test files
//	-output file  the file to write in the folder; by default animal_codable.go,
//	              after the first type
//	-unexported   code the structs' own unexported fields too, but for those
//	              that are tagged codable:"-"
//	-docs         write no coding methods, but one that gives the types' doc comments
//	              to package schema; by default to animal_docs.go
//	-tags list    build tags, with commas between them; the output gets the go:build
//	              lines of the types' files
//	-check        write nothing, and exit with status 1 if the output is missing or stale
//
// # Methods that are not written
//
// A hand-written DecodeFrom or EncodeTo is left alone. A type with UnmarshalJSON,
// UnmarshalJSONFrom or UnmarshalText gets no DecodeFrom, which would outrank them. One with
// MarshalJSON, MarshalJSONTo, MarshalText or AppendText gets no EncodeTo. The generator
// prints a note for each.
//
// A struct that is empty, only embeds one type, or is defined as another package's, as by
// "type Stamp time.Time", gets methods that call DecodeFields and EncodeFields.
//
// # What is refused
//
// A failure names the file and line, and leaves the old output in place. Tags are checked as
// the library checks them, also those of embedded structs in the same package. How much can be
// checked depends on the field's type, seen through pointers, Optionals and collections:
//
//   - For any type: a bad tag, two fields with one key, and a codable tag on an unexported
//     field without -unexported.
//   - For a basic type: a format or constraint that cannot apply, and a default or enum value
//     that does not fit.
//   - For a named basic type, time, duration, URL or big number: a format or constraint that
//     cannot apply, and a default that breaks a constraint.
//   - For a struct, an interface, or a scalar with coding methods: a constraint that cannot apply.
//
// The rest is checked when the type is first decoded, since methods or a DecodeFunc may give
// it a meaning.
//
// Generating must not change how a type is read or written, so these uses of an enum are
// refused in its own package. The generator cannot see those in other packages.
//
//   - A field with the string option, which would no longer apply.
//   - A struct's only, embedded field, which would stand for the struct, without a key.
//   - A slice or array of a uint8 enum, which would be a list of numbers and not bytes.
//
// # The output file
//
// The output depends only on the source, and starts with the usual line about generated code.
// No file without that line is overwritten, except an empty one. The old output and the
// package's type errors are ignored, so a stale or broken file never blocks a new one.
package main
