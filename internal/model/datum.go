package model

import (
	"reflect"

	"github.com/gocodable/gocodable/storage"
)

// A Datum is the content of a codable.Value: a part of a document, with the options
// that were in force there. The public type has it as its only field, so the engine
// reads and writes it in place.
type Datum struct {
	Doc   *storage.Document
	Node  int
	Scope Scope
	// Err is the error of the look-up or edit that gave this Value.
	Err error
	// Calls is how many of the user's methods were at work on the value when it was
	// taken. Decoding it goes on from that count, so that a method that decodes
	// itself through a Value is stopped like any other endless recursion.
	Calls int
	// FilledInterface is the interface whose DecodeFunc took the value to fill a variable of that
	// type, or nil. That function is not called again for the types that the value is decoded into.
	FilledInterface reflect.Type
}
