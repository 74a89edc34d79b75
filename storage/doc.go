// Package storage is the meeting place of the backends and the engine. Only
// the author of a backend needs it.
//
// To decode, a backend parses its bytes into a [Builder]: one call for each
// scalar, key and bracket, in document order. The result is a [Document], a
// flat array of small nodes that know where they stood in the input. The
// engine reads that.
//
// A leaf of a Document is a [Scalar], which converts itself exactly to the
// type that is asked for. A format whose scalars mean different things to
// different targets, as YAML's 1.10 does, stores a [Box] and unboxes it itself.
// An [Unquoted] is such a Box that costs no allocation. A key or value may also
// have a tag; see [Builder.Tag]. A format that has only text calls
// [Builder.PlainText], and can ask for the [Target] while it parses.
//
// To encode, the engine sends the same calls to the backend's [Writer]. A
// Builder is a Writer, so a backend that needs the whole value before it can
// write calls [Build] and walks the Document.
//
// Most backends need no more than that. [Node] and [Builder.Lend] are for a parser
// that is fast enough to be slowed by a call for each value. A name whose comment ends
// with "Only the engine uses it" is exported because the engine lies in other packages.
// A backend has no need of it.
package storage
