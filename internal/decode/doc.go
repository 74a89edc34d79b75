// Package decode is the engine that fills Go values from a storage.Document.
//
// It compiles each model.Shape into a plan, which is a function for that type,
// and runs the plan with a [State]. A plan does not return errors. It adds
// faults to the State and goes on, so that one call finds them all.
//
// Hand-written code sees the same State through a [Frame], which package codable
// presents as a Decoder and its containers. So plans and methods nest freely,
// and follow the same rules.
//
// To read the package, start with state.go and plan.go. Then:
//
//	scalar.go to interface.go   one kind of type each, by their names
//	struct*.go, field*.go       matching keys to fields, and the rules for one field
//	union*.go                   the Union option
//	untyped*.go                 the rules for formats that have only text
//	faults.go, result.go        recording faults, and the error of the call
//	trial.go                    decoding that may fail without failing the call
//	undo.go                     taking back what was written to the target
//	refusal.go                  keeping a value that a check refuses out of the target
//	null.go                     refusing a null that the type could hold
//	patch.go                    amending a value, under Patch
//	rejection.go                faults that a backend finds in a whole document
//	partial.go                  documents that are still arriving
//	keylog*.go                  which keys were read, and so which are unknown
//	user_*.go, frame*.go        calling the user's code, and what it can call
//	declarations.go, audit.go   finding the mistakes in a type
//	fields_call.go              decoding for the body of an UnmarshalJSON
//	library.go                  calling the methods of another library, for a dialect
package decode
