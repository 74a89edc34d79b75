// Package decode is the engine that fills Go values from a storage.Document.
//
// It compiles each model.Type into a plan, which is a function for that type, and runs the
// plan with a [State]. A plan does not return errors. It adds faults to the State and goes on,
// so that one call finds them all.
//
// Hand-written code sees the same State through a [Frame], which package codable presents as
// a Decoder and its containers. So plans and methods nest freely, and follow the same rules.
//
// To read the package, start with state.go, plan.go and coder.go. Then, by kind of type:
//
//	scalar.go, number*.go, time.go, list.go, map.go, pointer.go, interface.go, value.go
//	struct*.go, field*.go   matching keys to fields, and reading one field
//	union*.go               choosing a union's case
//	defaults.go             the values that tags spell
//	value_options.go        constraints, enums and the other options that go around a type
//	user_*.go, frame*.go    calling the user's code, and what it can call
//
// Each part of the State has a file of its own:
//
//	faults.go, result.go    recording faults, and the error of the call
//	trial.go                decoding that may fail without failing the call
//	keylog*.go              which keys were read, and so which are unknown
//	undo.go, refusal.go     taking back what was written to the target
//	patch.go                amending a value, under Patch
//	partial.go              documents that are still arriving
//	custom_tags.go          the tags of YAML and CBOR, which must not be lost
//	untyped*.go             formats that have only text
package decode
